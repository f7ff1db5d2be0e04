import Anthropic from "@anthropic-ai/sdk";
import { expect, test } from "vitest";
import { createWorld } from "../../test/world.js";
import { personaMessages } from "./persona-messages.js";

const bash = { type: "bash_20250124", name: "bash" };
const editor = { type: "text_editor_20250728", name: "str_replace_based_edit_tool" };
const fetcher = { type: "web_fetch_20250910", name: "web_fetch" };
const search = { type: "web_search_20250305", name: "web_search" };
const code = { type: "code_execution_20250825", name: "code_execution" };
const custom = (name) => ({ name, input_schema: { type: "object" } });
const ALL = [bash, editor, fetcher, search, code, custom("get_weather"), custom("send_mail")];

const open = async (frontmatter, options) =>
  personaMessages((await createWorld()).launch(frontmatter).policy, options);

test("the real client sends the persona's request, and the guard's refusals", async () => {
  const create = (path) => ({
    tool: editor.name,
    input: { command: "create", path, file_text: "x" },
  });
  const shell = (command) => ({ tool: "bash", input: { command } });
  const calls = [create("docs/a.md"), create("a.ts"), shell("ls | head"), shell("ls > b")];
  const world = await createWorld([[...calls, { tool: "send_mail", input: {} }]]);
  const launch = world.launch('model: haiku\ntools: ["Write(docs/**)", "Bash(ls *)", get_weather]');
  const { params, guard } = await personaMessages(launch, { tools: ALL });
  const client = new Anthropic({ baseURL: world.api.url, apiKey: "dummy-key", authToken: null });
  const messages = [{ role: "user", content: "go" }];
  const reply = await client.messages.create({ ...params, max_tokens: 100, messages });
  const content = [];
  for (const block of reply.content) {
    const call = await guard(block);
    if (call.allowed && call.input.path) world.write(call.input.path, call.input.file_text);
    content.push(call.result ?? { type: "tool_result", tool_use_id: block.id, content: "ran" });
  }
  messages.push({ role: "assistant", content: reply.content }, { role: "user", content });
  await client.messages.stream({ ...params, max_tokens: 100, messages }).finalMessage();

  expect(world.api.offered()).toEqual(["bash", editor.name, "get_weather"]);
  expect(world.api.system()).toBe("You are under test.");
  expect(world.api.requests[0].body.model).toMatch(/^claude-haiku-/);
  expect(["docs/a.md", "a.ts"].map(world.exists)).toEqual([true, false]);
  expect(world.api.results().map(({ isError }) => isError)).toEqual([
    false,
    true,
    false,
    true,
    true,
  ]);
  expect(world.api.results()[1].text).toContain("Write(docs/**)");
});

test.each([
  ["tools: [WebFetch]", {}, {}],
  [
    'disallowedTools: ["WebFetch(domain:a.test)"]',
    { blocked_domains: ["b.test"] },
    { blocked_domains: ["b.test", "a.test"] },
  ],
  ['sandbox: {allowed_domains: [a.test, "*.a.test", b.test]}', {}, { allowed_domains: ["a.test"] }],
  [
    'sandbox: {allowed_domains: ["*.a.test"]}',
    { allowed_domains: ["x.a.test", "b.test"] },
    { allowed_domains: ["x.a.test"] },
  ],
  [
    'disallowedTools: ["WebFetch(domain:x.a.test)"]',
    { allowed_domains: ["a.test", "b.test"] },
    { allowed_domains: ["b.test"] },
  ],
  // The server would also fetch from its subdomains.
  ["sandbox: {allowed_domains: [a.test]}", {}, undefined],
  ["sandbox: {allowed_domains: []}", {}, undefined],
  ["permissions: {allowed_tools: [Read], ask: [WebFetch]}", {}, undefined],
])("web_fetch under %s, given %j", async (frontmatter, own, lists) => {
  const { params } = await open(frontmatter, { tools: [{ ...fetcher, ...own }] });
  expect(params.tools).toEqual(lists && [{ ...fetcher, ...lists }]);
});

test.each([
  ["model: sonnet", ["web_search", "code_execution"]],
  ["tools: [WebSearch, code_execution]", ["web_search", "code_execution"]],
  ["disallowedTools: [Bash]", ["web_search"]],
  ["permissions: {allowed_tools: [code_execution], ask: [WebSearch]}", []],
  ["tools: [WebSearch, code_execution]\nsandbox: {allowed_domains: []}", []],
])("tools that no guard sees, under %j", async (frontmatter, names) => {
  const { params } = await open(frontmatter, { tools: [search, code] });
  expect(params.tools?.map(({ name }) => name) ?? []).toEqual(names);
});

test("a limit that needs a sandbox is an error while the shell is offered", async () => {
  const persona = 'permissions: {allowed_tools: [Bash, Read], deny: ["Read(.env)"]}';
  await expect(open(persona, { tools: [bash] })).rejects.toMatchObject({ code: "lost-limit" });
  expect((await open(persona, { tools: [editor] })).diagnostics).toEqual([]);
  const { diagnostics } = await open(persona, { tools: [bash], noSandbox: true });
  expect(diagnostics).toMatchObject([{ code: "no-sandbox" }]);
});

test.each([
  ["bash", { restart: true }, true],
  ["bash", { restart: true, command: "touch m" }, false],
  ["bash", null, false],
  [editor.name, { command: "view", path: "a.txt" }, true],
  [editor.name, { command: "view", path: ".env" }, false],
  [editor.name, { command: "view", path: ".env", file_path: "a.txt" }, false],
  [editor.name, { command: "insert", path: "a.txt" }, false],
  [editor.name, { command: "erase", path: "a.txt" }, false],
  ["Read", { file_path: "a.txt" }, false],
])("%s with %j: allowed is %s", async (name, input, allowed) => {
  const persona = 'permissions: {allowed_tools: [Read, "Bash(ls *)"], deny: ["Read(.env)"]}';
  const { guard } = await open(persona, { tools: [bash, editor] });
  expect((await guard({ id: "1", name, input })).allowed).toBe(allowed);
});

test.each([
  [undefined, false],
  [async () => false, false],
  [async () => true, true],
])("an ask goes to approve", async (approve, allowed) => {
  const persona = "permissions: {allowed_tools: [], ask: [send_mail]}";
  const { guard } = await open(persona, { tools: ALL, approve });
  expect((await guard({ id: "1", name: "send_mail", input: {} })).allowed).toBe(allowed);
});

test("another provider's model is an error until it is overridden", async () => {
  await expect(open("model: openai/gpt-5")).rejects.toThrow("Pass `model`");
  expect((await open("model: openai/gpt-5", { model: "gpt-5" })).params.model).toBe("gpt-5");
});

test("the user's [models] table replaces a pinned model", async () => {
  const launch = (await createWorld()).launch("model: acme/large");
  const config = { models: { "acme/large": "claude-haiku-4-5" } };
  expect((await personaMessages(launch, { config })).params.model).toBe("claude-haiku-4-5");
});

const allowing = (...rules) => `permissions: ${JSON.stringify({ allowed_tools: rules })}`;

test.each([{ max_calls: 2 }, { when: { url: { pattern: "https://[^/]*/" } } }])(
  "the server's tools cannot be held to %j, so they are removed",
  async (keys) => {
    const rules = ["WebFetch", "WebSearch"].map((rule) => ({ rule, ...keys }));
    const { params, diagnostics } = await open(allowing(...rules), { tools: [fetcher, search] });
    expect(params.tools).toBeUndefined();
    expect(diagnostics.map(({ code }) => code)).toEqual(["tool-removed", "tool-removed"]);
  },
);

test("the server does not fetch what an allow excepts", async () => {
  const { params } = await open(allowing({ rule: "WebFetch", except: ["a.test"] }), {
    tools: [fetcher],
  });
  expect(params.tools).toEqual([{ ...fetcher, blocked_domains: ["a.test"] }]);
});

test("the text editor is held to when and max_calls", async () => {
  const rule = { rule: "Write", when: { content: "a" }, max_calls: 1 };
  const { guard } = await open(allowing(rule), { tools: [editor] });
  const create = (file_text) =>
    guard({ id: "1", name: editor.name, input: { command: "create", path: "x", file_text } });
  const calls = await Promise.all([..."baa"].map(create));
  expect(calls.map(({ allowed }) => allowed)).toEqual([false, true, false]);
});

test.each([
  ["append", "Mine.", "Mine.\n\nYou are under test.", 0],
  ["append", undefined, "You are under test.", 1],
  ["replace", "Mine.", "You are under test.", 0],
])("prompt_mode: %s with the caller's system %j", async (mode, system, expected, warnings) => {
  const { launch } = await createWorld();
  const { params, diagnostics } = await personaMessages(launch(`prompt_mode: ${mode}`), { system });
  expect([params.system, diagnostics.length]).toEqual([expected, warnings]);
});
