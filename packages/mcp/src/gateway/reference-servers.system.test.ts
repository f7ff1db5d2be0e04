import { CreateTaskResultSchema, ResultSchema } from "@modelcontextprotocol/sdk/types.js";
import { expect, test } from "vitest";
import { allow, gatewayOf } from "../../test/many-servers.js";
import { eventually } from "../../test/session.js";

const ALL = { fs: ["fs"], memory: ["memory"], demo: ["everything"] };
const WRITER = allow(
  'Read, "Write(docs/**)", mcp__memory, mcp__demo',
  'deny: ["Read(.env)", "mcp__memory__delete_*", mcp__demo__get-env, "mcp__demo__gzip*"]',
);
const DOCUMENT = "demo://resource/static/document/architecture.md";

test.each([1, 2])(
  "one persona holds three servers, for client %i.x",
  async (version) => {
    const g = gatewayOf(ALL, WRITER, { prompt: (host) => `You have ${host.mcpServers}.` });
    const answer = async ({ method }) =>
      ({
        "roots/list": { roots: [{ uri: `file://${g.root}` }] },
        "elicitation/create": { action: "accept", content: { name: "Typed name" } },
        "sampling/createMessage": {
          role: "assistant",
          model: "m",
          content: { type: "text", text: "Sampled text" },
        },
      })[method];
    const capabilities = { roots: {}, sampling: {}, elicitation: {} };
    const { client, call, tools, heard } = await g.enter({ version, capabilities, answer });

    const names = await tools();
    expect(names).toEqual(expect.arrayContaining(["demo__echo", "fs__write_file"]));
    expect(names.filter((name) => /delete_|get-env|gzip/.test(name))).toEqual([]);
    await call("fs__write_file", { path: "docs/b.md", content: "B" });
    expect(await call("fs__write_file", { path: "src/a.ts", content: "B" })).toContain("Refused");
    expect([g.read("docs/b.md"), g.read("src/a.ts")]).toEqual(["B", "code"]);
    expect(await call("fs__read_text_file", { path: ".env" })).toContain("Read(.env)");
    const entities = [{ name: "Kept", entityType: "note", observations: [] }];
    await call("memory__create_entities", { entities });
    await call("memory__delete_entities", { entityNames: ["Kept"] });
    expect(g.read("memory.jsonl")).toContain("Kept");
    expect(g.read("memory.log")).not.toContain("delete_entities");

    expect(await call("demo__trigger-sampling-request", { prompt: "x" })).toContain("Sampled text");
    const elicited = await client.callTool({
      name: "demo__trigger-elicitation-request",
      arguments: {},
    });
    expect(JSON.stringify(elicited)).toContain("Typed name");
    expect(await call("demo__get-roots-list")).toContain(g.root);

    expect(client.getInstructions()).toMatch(/^You have demo,fs,memory\.\n\n# Server demo\n/);
    const prompts = (await client.listPrompts()).prompts.map(({ name }) => name);
    expect(prompts).toEqual(expect.arrayContaining(["persona", "demo__simple-prompt"]));
    const own = await client.getPrompt({ name: "persona" });
    expect(own.messages[0].content.text).toBe("You have demo,fs,memory.");
    const weather = await client.getPrompt({
      name: "demo__args-prompt",
      arguments: { city: "Oslo" },
    });
    expect(weather.messages[0].content.text).toContain("Oslo");
    const { completion } = await client.complete({
      ref: { type: "ref/prompt", name: "demo__completable-prompt" },
      argument: { name: "department", value: "Eng" },
    });
    expect(completion.values).toEqual(["Engineering"]);

    expect((await client.listResources()).resources.map(({ uri }) => uri)).toContain(DOCUMENT);
    for (const uri of [DOCUMENT, "demo://resource/dynamic/text/7"]) {
      expect((await client.readResource({ uri })).contents[0].uri).toBe(uri);
    }
    expect(g.read("memory.log")).not.toContain("demo://");
    await client.setLoggingLevel("debug");
    await client.subscribeResource({ uri: DOCUMENT });
    await call("demo__toggle-subscriber-updates");
    await eventually(() => expect(heard).toContain("notifications/resources/updated"));
    expect(heard).toContain("notifications/message");
    expect(g.warnings).toEqual([]);
  },
  60_000,
);

test("progress, cancellation and tasks reach the right server", async () => {
  const g = gatewayOf({ demo: ["everything"], notes: ["notes"] }, WRITER);
  const { client } = await g.enter();
  const stop = new AbortController();
  const slow = {
    name: "demo__trigger-long-running-operation",
    arguments: { duration: 9, steps: 90 },
  };
  const options = { signal: stop.signal, onprogress: ({ total }) => stop.abort(`of ${total}`) };
  await expect(client.callTool(slow, undefined, options)).rejects.toThrow("of 90");
  await eventually(() => expect(g.read("demo.log")).toContain("notifications/cancelled"));

  const params = { name: "demo__simulate-research-query", arguments: { topic: "x" }, task: {} };
  const { task } = await client.request({ method: "tools/call", params }, CreateTaskResultSchema);
  const get = { method: "tasks/get", params: { taskId: task.taskId } };
  expect((await client.request(get, ResultSchema)).taskId).toBe(task.taskId);
  expect(g.read("notes.log")).not.toMatch(/cancelled|tasks\/get/);
}, 60_000);
