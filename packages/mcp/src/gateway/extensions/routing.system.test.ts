import { EventsClientExtension } from "@modelcontextprotocol/client/ext/events";
import { TasksClientExtension } from "@modelcontextprotocol/client/ext/tasks";
import { expect, test } from "vitest";
import { MODERN, withExtensions } from "../../../test/extensions.js";
import { allow } from "../../../test/many-servers.js";

const WIRES = ["stdio", "HTTP"];
const declared = (client) => client.getServerCapabilities().extensions;

test("extensions are merged, and an unknown one is served if one server has it", async () => {
  const specs = {
    a: { view: "ui://a/page", skills: ["tidy"], plain: "files", tasks: true },
    b: { view: "ui://b/page", skills: ["review"], events: true, custom: "com.example/who" },
  };
  const { client, ask, become } = await withExtensions(specs, "", MODERN);
  expect(declared(client)).toEqual({
    "io.modelcontextprotocol/ui": { mimeTypes: ["text/a", "text/b"] },
    "io.modelcontextprotocol/skills": { directoryRead: true },
    "io.modelcontextprotocol/tasks": {},
    "io.modelcontextprotocol/events": {},
    "com.example/who": {},
  });
  expect(await ask("acme/who")).toMatchObject({ label: "b" });
  become(allow("mcp__a"));
  await expect(ask("acme/who")).rejects.toThrow("no tools from this server");
});

test("what cannot be routed is not declared", async () => {
  const spec = { custom: "com.example/who", tasks: true, events: true };
  const { client, ask } = await withExtensions({ a: spec, b: spec });
  expect(declared(client)).toBeUndefined();
  await expect(ask("acme/who")).rejects.toThrow("Method not found");
});

test("each app keeps its own page and tools, under the persona's rules", async () => {
  const spec = { view: "ui://app/page.html" };
  const yaml = allow('"*"', "deny: [mcp__a__refresh_a]");
  const { client, read, become } = await withExtensions({ a: spec, b: spec }, yaml);
  const { tools } = await client.listTools();
  const pageOf = (name) => tools.find((tool) => tool.name === name)._meta.ui.resourceUri;
  const call = async (name) => (await client.callTool({ name })).content[0].text;
  expect(await read(pageOf("a__show"))).toBe("<p>a</p>");
  const uri = pageOf("b__show");
  expect((await client.readResource({ uri })).contents).toEqual([{ uri, text: "<p>b</p>" }]);
  expect((await client.listResources()).resources.map((one) => one.uri)).toContain(uri);
  expect(await call("refresh_b")).toBe("b");
  expect(await call("refresh_a")).toContain("mcp__a__refresh_a");
  expect(await call("show")).toContain("no tool");
  become(allow("mcp__a"));
  await expect(read(uri)).rejects.toThrow("no tools from this server");
});

async function withTasks(spec, wire) {
  const tasks = new TasksClientExtension();
  const options = {
    ...MODERN,
    wire,
    extensions: [tasks],
    capabilities: { elicitation: { form: {} } },
  };
  const session = await withExtensions({ a: spec, b: spec }, "", options);
  const start = async (name) => (await tasks.callTool({ name })).task.taskId;
  return { ...session, tasks, start };
}

test.each(WIRES)(
  "on %s, a task is read, answered and cancelled at its own server",
  async (wire) => {
    const { tasks, start, become } = await withTasks({ tasks: true }, wire);
    const [a, b] = [await start("a__work"), await start("b__work")];
    expect(await tasks.get(b)).toMatchObject({ status: "input_required" });
    await tasks.update(b, { go: { action: "accept", content: {} } });
    expect((await tasks.waitFor(b)).result.content[0].text).toBe("b accept");
    await tasks.cancel(a);
    expect(await tasks.get(a)).toMatchObject({ status: "cancelled" });
    await expect(tasks.get("other")).rejects.toThrow("no such task");
    become(allow("mcp__a"));
    await expect(tasks.get(b)).rejects.toThrow("not found");
  },
);

test("an id that two servers use reaches neither", async () => {
  const { tasks, start } = await withTasks({ tasks: true, taskId: "1" });
  await start("a__work");
  await start("b__work");
  await expect(tasks.cancel("1")).rejects.toThrow("both have a task");
});

test.each(WIRES)(
  "on %s, events of one name are kept apart, when polled and pushed",
  async (wire) => {
    const events = new EventsClientExtension();
    const specs = { a: { events: true }, b: { events: true } };
    const { ask, become } = await withExtensions(specs, "", {
      ...MODERN,
      wire,
      extensions: [events],
    });
    const names = async () => (await events.list()).events.map(({ name }) => name);
    expect(await names()).toEqual(["a__build.done", "b__build.done"]);
    const name = "b__build.done";
    for (const delivery of ["poll", "push"]) {
      const subscription = await events.subscribe({
        name,
        arguments: { branch: "main" },
        delivery,
        cursor: "start",
      });
      const { value } = await subscription[Symbol.asyncIterator]().next();
      expect(value).toMatchObject({ name, data: { label: "b" } });
      await subscription.cancel();
    }
    become(allow("mcp__a"));
    expect(await names()).toEqual(["a__build.done"]);
    for (const method of ["poll", "stream", "subscribe"]) {
      await expect(ask(`events/${method}`, { name })).rejects.toThrow("no tools from this server");
    }
  },
);
