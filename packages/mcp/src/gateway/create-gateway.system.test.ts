import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { allow, gatewayOf } from "../../test/many-servers.js";
import { eventually, isRunning, project, SERVERS } from "../../test/session.js";
import { auditLog } from "./audit-log.js";

vi.setConfig({ testTimeout: 60_000 });
const TWO = { notes: ["notes"], other: ["notes"] };
const CHANGED = "notifications/tools/list_changed";
const ASKS = allow("mcp__notes", "ask: [mcp__notes__echo]");

test("hidden tools are not callable, later pages count, and a changed list is filtered", async () => {
  const g = gatewayOf(TWO, allow('"mcp__notes__get_*", mcp__notes__grow'));
  const { call, tools, heard } = await g.enter();
  expect(await call("notes__purge")).toContain("Refused");
  expect(g.read("notes.log")).not.toContain("purge");
  expect(await call("notes__get_note")).toBe("note");
  await call("notes__grow");
  expect(heard).toContain(CHANGED);
  expect(await tools()).toEqual(["notes__grow", "notes__get_note", "notes__get_tags"]);
});

test("long names are shortened alike in any order, and rules match the originals", async () => {
  const [a, b] = ["a", "b"].map((end) => `${"n".repeat(29)}${end}`);
  const yaml = allow(`mcp__${a}__summarise_every_note_in_the_whole_folder`);
  const spec = ["notes", "--long"];
  const { tools, call } = await gatewayOf({ [a]: spec, [b]: spec }, yaml).enter();
  const [name, ...rest] = await tools();
  expect(rest).toEqual([]);
  expect(`mcp__personakit__${name}`).toMatch(/^[\w-]{1,64}$/);
  expect(await call(name)).toBe("summary");
  const report = await gatewayOf({ [b]: spec, [a]: spec }, yaml).gateway.tools();
  expect(report.tools.filter(({ access }) => access !== "hidden")).toMatchObject([
    { server: a, name },
  ]);
  expect(new Set(report.tools.map((tool) => tool.name)).size).toBe(report.tools.length);
});

test("a server with no allowed tools gives nothing else, and cannot sample", async () => {
  const specs = { notes: ["notes"], other: ["notes", "--instructions", "--sample"] };
  const g = gatewayOf(specs, allow("mcp__notes"));
  const answer = vi.fn();
  const { client } = await g.enter({ capabilities: { sampling: {} }, answer });
  await eventually(() => expect(g.read("sampling.txt")).toContain("no tools"));
  expect(answer).not.toHaveBeenCalled();
  expect(client.getInstructions()).toBeUndefined();
  expect((await client.listPrompts()).prompts).toEqual([{ name: "notes__summary" }]);
  await expect(client.getPrompt({ name: "other__summary" })).rejects.toThrow("no tools");
  await client.readResource({ uri: `file://${g.path("README.md")}` });
  expect(g.read("other.log")).not.toMatch(/resources\/|prompts\//);
});

test("two servers' requests with the same id each get their own answer", async () => {
  const { call } = await gatewayOf(TWO, "").enter({
    capabilities: { roots: {} },
    answer: async ({ id }) => ({ roots: [{ uri: `file:///${id}` }] }),
  });
  const uris = await Promise.all([call("notes__roots"), call("other__roots")]);
  expect(uris.sort()).toEqual(["file:///1", "file:///2"]);
});

test("ask is an elicitation, decided by the persona in force when it is answered", async () => {
  const g = gatewayOf(TWO, ASKS);
  const answer = vi.fn(async () => ({ action: "accept" }));
  const { call } = await g.enter({ capabilities: { elicitation: {} }, answer });
  expect(await call("notes__echo", { text: "yes\u202e" })).toBe("yes\u202e");
  expect(answer.mock.calls[0][0].params.message).toContain('text: "yes\\u{202e}"');
  answer.mockResolvedValueOnce({ action: "decline" });
  expect(await call("notes__echo", { text: "unsent" })).toContain("declined");
  answer.mockImplementationOnce(async () => {
    g.become(allow("mcp__other"));
    return { action: "accept" };
  });
  expect(await call("notes__echo", { text: "unsent" })).toContain("Refused");
  g.become(ASKS);
  expect(await (await g.enter()).call("notes__echo", { text: "unsent" })).toContain("Nobody");
  expect(g.read("notes.log")).not.toContain("unsent");
});

test("every client hears a switch of persona", async () => {
  const g = gatewayOf({ notes: ["notes"] }, allow("mcp__notes__purge"));
  const clients = await Promise.all([g.enter(), g.enter({ version: 2 })]);
  g.become(allow("mcp__notes__echo"), "Echo.");
  for (const { client, heard, tools, call } of clients) {
    expect(await tools()).toEqual(["echo"]);
    expect(heard).toContain(CHANGED);
    expect(await call("purge")).toContain("Refused");
    expect((await client.getPrompt({ name: "persona" })).messages[0].content.text).toBe("Echo.");
  }
});

test("a server that is missing, silent or crashing affects only its own calls", async () => {
  const specs = { ...TWO, slow: ["notes", "--slow"], gone: { command: "no-such-server" } };
  const g = gatewayOf(specs, "");
  const { call, tools, heard } = await g.enter();
  await expect(call("gone__echo")).rejects.toThrow("gone could not start");
  await expect(call("other__crash")).rejects.toThrow("other exited with code 3");
  expect(await call("notes__noise")).toBe("heard");
  expect((await tools()).filter((name) => /^(gone|slow)/.test(name))).toEqual([]);
  heard.length = 0;
  writeFileSync(g.path("go"), "");
  await eventually(() => expect(heard).toContain(CHANGED));
  expect(await call("slow__get_note")).toBe("note");
  const pid = Number(g.read("server.pid"));
  expect(isRunning(pid)).toBe(true);
  await g.gateway.close();
  expect(isRunning(pid)).toBe(false);
});

test("a server's environment follows the session's persona, and its own env wins", async () => {
  vi.stubEnv("GH_TOKEN", "inherited");
  onTestFinished(() => vi.unstubAllEnvs());
  const everything = {
    command: process.execPath,
    args: SERVERS.everything,
    env: { OWN: "entry" },
    personaEnv: ({ tokenScopes }) =>
      tokenScopes[0] ? {} : { GH_TOKEN: undefined, OWN: undefined },
  };
  const g = gatewayOf({ everything }, "");
  const seen = async () => {
    const { GH_TOKEN, OWN } = JSON.parse(await (await g.enter()).call("get-env"));
    return [GH_TOKEN, OWN];
  };
  expect(await seen()).toEqual([undefined, "entry"]);
  g.become('token_scopes: ["issues:read"]');
  expect(await seen()).toEqual(["inherited", "entry"]);
});

test("a filter's fallback stays shut while a server is missing", async () => {
  const yaml = 'toolFilter: { preset: all, include: ["mcp__gone__*"], fallback: all }';
  const g = gatewayOf({ notes: ["notes"], gone: { command: "no-such-server" } }, yaml);
  const { tools, errors } = await g.gateway.tools();
  expect(new Set(tools.map(({ access }) => access))).toEqual(new Set(["hidden"]));
  expect(errors).toMatchObject([{ server: "gone" }]);
});

test("the audit log has no values, and a call that cannot be logged does not run", async () => {
  const file = join(project(), "audit.jsonl");
  const onAudit = vi.fn(auditLog(file));
  const g = gatewayOf({ fs: ["fs"] }, allow("Read", 'deny: ["Read(*.md)"]'), { onAudit });
  const { call } = await g.enter();
  await call("read_text_file", { path: "src/a.ts" });
  await call("read_text_file", { path: "README.md" });
  const lines = readFileSync(file, "utf8").trim().split("\n");
  const entry = { time: expect.any(String), persona: "test", tool: "mcp__fs__read_text_file" };
  expect(lines.map((line) => JSON.parse(line))).toEqual([
    { ...entry, verdict: "allow", rule: "Read" },
    { ...entry, verdict: "deny", rule: "Read(*.md)" },
  ]);
  onAudit.mockImplementation(() => auditLog(join(file, "below")));
  await expect(call("read_text_file", { path: ".env" })).rejects.toThrow("audit log");
  expect(g.read("fs.log")).not.toContain(".env");
});
