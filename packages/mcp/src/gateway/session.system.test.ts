import { LIMITS } from "@personakit/core";
import { expect, test } from "vitest";
import { connect, connectRaw, eventually, toolCall } from "../../test/session.js";

const allow = (rules, rest = "") => `permissions: { allowed_tools: [${rules}], ${rest} }`;
const NO_PURGE = allow("mcp__notes", "deny: [mcp__notes__purge]");

test("a tool on the last page is listed and callable", async () => {
  const s = await connect("notes", allow("mcp__notes__get_note"));
  expect((await s.call("get_note")).text).toBe("note");
  expect(await s.tools()).toEqual(["get_note"]);
});

test("a changed list is announced and filtered again", async () => {
  const s = await connect("notes", allow('"mcp__notes__get_*", mcp__notes__grow'));
  expect((await s.call("get_tags")).isError).toBe(true);
  await s.call("grow");
  expect((await s.call("get_tags")).text).toBe("tags");
  expect((await s.call("wipe")).isError).toBe(true);
  expect(await s.tools()).toEqual(["get_note", "get_tags", "grow"]);
  expect(s.heard).toContain("notifications/tools/list_changed");
});

test("instructions, prompts, logs and roots pass through", async () => {
  const s = await connect("notes", NO_PURGE, ["--instructions"]);
  expect(s.client.getInstructions()).toBe("Take notes.");
  expect((await s.client.listPrompts()).prompts).toEqual([{ name: "summary" }]);
  expect((await s.call("roots")).text).toBe(`file://${s.root}`);
  expect(s.heard).toEqual(["notifications/message"]);
  expect(s.received("notifications/initialized")).toHaveLength(1);
});

test("a server may ask for roots before it lists its tools", async () => {
  const s = await connect("notes", NO_PURGE, ["--roots-first"]);
  expect((await s.call("get_note")).text).toBe("note");
});

test("a persona with no tools from the server gets nothing else from it", async () => {
  const s = await connect("notes", allow("Bash"), ["--instructions"]);
  expect(s.client.getInstructions()).toBeUndefined();
  expect((await s.client.listResources()).resources).toEqual([]);
  expect((await s.client.listPrompts()).prompts).toEqual([]);
  await expect(s.client.getPrompt({ name: "summary" })).rejects.toThrow("no tools");
  const uri = `file://${s.path("README.md")}`;
  await expect(s.client.readResource({ uri })).rejects.toThrow("no tools");
  await s.client.ping();
  expect(s.heard).toEqual([]);
  expect(s.bytes()).not.toMatch(/resources\/|prompts\//);
});

test.each([
  ["", 1],
  [allow("mcp__notes"), 1],
  [allow("mcp__other"), 0],
])("a server without tools, under %j, offers %i prompts", async (yaml, count) => {
  const s = await connect("notes", yaml, ["--no-tools"]);
  expect((await s.client.listPrompts()).prompts).toHaveLength(count);
});

test("Read denies cover file: resources", async () => {
  const s = await connect("notes", allow("mcp__notes", 'deny: ["Read(.env)"]'));
  const base = `file://${s.root}`;
  for (const uri of [
    `${base}/.env`,
    `${base}/%2Eenv`,
    `${base}/docs/../.env?x#y`,
    `${base}/docs#/../.env`,
    ` FILE://localhost${s.root}/.e\tnv`,
    "file://.env",
    s.path(".env"),
  ]) {
    await expect(s.client.readResource({ uri }), uri).rejects.toThrow("Read(.env)");
    await expect(s.client.subscribeResource({ uri }), uri).rejects.toThrow("Read(.env)");
  }
  expect(s.bytes()).not.toContain("resources/");
  const { resources } = await s.client.listResources();
  expect(resources.map(({ uri }) => uri)).toEqual([`${base}/README.md`, "note://.env"]);
  const { contents } = await s.client.readResource({ uri: `${base}/` });
  expect(contents.map(({ text }) => text)).toEqual(["Hello"]);
});

test("no odd shape reaches the server unchecked", async () => {
  const s = await connectRaw("notes", NO_PURGE);
  const purge = { jsonrpc: "2.0", ...toolCall(1, "purge") };
  s.send(
    JSON.stringify([purge]),
    "{purge",
    { ...purge, id: undefined },
    { ...purge, id: null },
    { ...purge, id: 2, method: "Tools/Call" },
    { ...purge, id: 3, params: ["purge"] },
    { ...purge, id: 4, params: { name: ["purge"] } },
    { ...purge, id: 5, params: { name: "purge", task: { ttl: 1000 } } },
    toolCall(6, "echo", "purge"),
    { id: 7, result: {}, Method: "tools/call", Params: purge.params },
    { ...purge, id: 8, params: { name: "get_note", Name: "purge" } },
    '{"jsonrpc":"2.0","id":9,"method":"tools/call","params":{"name":"purge","name":"get_note"}}',
  );
  expect((await s.answer(9)).result.content[0].text).toBe("note");
  expect(s.bytes()).not.toContain("purge");
  const errors = s.answers.filter(({ error }) => error).map(({ id }) => id);
  expect(errors.sort()).toEqual([2, 3, 4, 5, 6, null, null, null]);
});

test("a running request's id cannot be taken for another", async () => {
  const s = await connectRaw("notes", NO_PURGE);
  s.send(toolCall(1, "hang"), { id: 1, method: "resources/list" });
  expect((await s.answer(1)).error.message).toContain("still running");
});

test("a cancelled call that waits for the tool list never reaches the server", async () => {
  const s = await connectRaw("notes", NO_PURGE);
  const cancel = { method: "notifications/cancelled", params: { requestId: 2 } };
  s.send({ id: 1, method: "tools/list" }, toolCall(2, "hang"), cancel, toolCall(3, "get_note"));
  await s.answer(3);
  expect(s.received("tools/call").map(({ id }) => id)).toEqual([3]);
});

test("a BOM, CRLF and long integers change nothing", async () => {
  const s = await connectRaw("notes", NO_PURGE);
  const args = '{"text":"1234567890123456789","row":1234567890123456789,"mass":1e+30}';
  const params = `{"name":"echo","arguments":${args}}`;
  s.send("\r", `\ufeff{"jsonrpc":"2.0","id":1,"method":"tools/call","params":${params}}\r`);
  expect((await s.answer(1)).result.content[0].text).toBe("1234567890123456789");
  expect(s.bytes()).toContain(args);
});

test("calls are refused while the server cannot list its tools", async () => {
  const s = await connect("notes", "", ["--broken-list"]);
  await expect(s.call("get_note")).rejects.toThrow("the index is locked");
  expect(s.received("tools/call")).toEqual([]);
});

test("noise on the server's stdout is reported and never reaches the client", async () => {
  const s = await connectRaw("notes");
  s.send(toolCall(1, "noise"));
  expect((await s.answer(1)).result.content[0].text).toBe("heard");
  expect(s.answers.every(({ jsonrpc }) => jsonrpc === "2.0")).toBe(true);
  expect(s.warnings.map(({ code }) => code)).toEqual(Array(3).fill("server-noise"));
});

test("a message over the limit fails only its own request, in either direction", async () => {
  const s = await connectRaw("notes");
  const bytes = LIMITS.mcpMessageBytes;
  s.send(toolCall(1, "echo", { text: "x".repeat(bytes) }), toolCall(2, "fill", { bytes }));
  for (const id of [1, 2]) expect((await s.answer(id)).error.message).toContain("over the limit");
  s.send(toolCall(3, "get_note"));
  expect((await s.answer(3)).result.content[0].text).toBe("note");
  expect(s.received("tools/call").map(({ id }) => id)).toEqual([2, 3]);
});

test("a client that stops reading pauses the server and loses nothing", async () => {
  const s = await connectRaw("notes");
  s.lines.pause();
  const ids = Array.from({ length: 40 }, (_, id) => id);
  s.send(...ids.map((id) => toolCall(id, "fill", { bytes: 1e6 })));
  await eventually(() => expect(s.input.isPaused()).toBe(true));
  await new Promise((resolve) => setTimeout(resolve, 300));
  expect(s.output.writableLength).toBeLessThan(12e6);
  s.lines.resume();
  for (const id of ids) expect((await s.answer(id)).result.content[0].text).toHaveLength(1e6);
  expect(s.input.isPaused()).toBe(false);
});
