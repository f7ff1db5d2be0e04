import { createSdkMcpServer, query, tool } from "@anthropic-ai/claude-agent-sdk";
import { expect, test } from "vitest";
import { createWorld } from "../../test/world.js";
import { agentOptions } from "./agent-options.js";

const WRITER = `permissions:
  allowed_tools: [Read, Grep, Agent, "Write(docs/**)"]
  ask: ["Write(docs/ask.md)"]
  deny: ["Read(secret.txt)"]`;
const SECRET = { "secret.txt": "needle SECRET", "open.txt": "needle OPEN" };
const write = (file_path) => ({ tool: "Write", input: { file_path, content: "x" } });
const readSecret = { tool: "Read", input: { file_path: "secret.txt" } };
const sent = (world) => world.api.requests.map(({ raw }) => raw).join();

async function run(world, source, own = {}, { prompt = "go", ...extras } = {}) {
  const options = await agentOptions(source, { env: world.env, ...own }, extras);
  for await (const message of query({ prompt, options })) if (message.type === "result") break;
  expect(world.api.requests.length).toBeGreaterThan(0);
}

test("a plain persona sets the prompt, model and tools, and decides each call", async () => {
  const grep = { tool: "Grep", input: { pattern: "needle", output_mode: "content" } };
  const calls = [write("docs/a.md"), write("src/a.ts"), write("docs/ask.md"), readSecret, grep];
  const world = await createWorld(calls, SECRET);
  const { persona } = world.launch(`model: claude-haiku-4-5\n${WRITER}`).policy;
  await run(world, persona, { cwd: world.root, systemPrompt: "Be brief." });

  expect(["docs/a.md", "src/a.ts", "docs/ask.md"].map(world.exists)).toEqual([true, false, false]);
  expect(world.api.offered().sort()).toEqual(["Agent", "Grep", "Read", "Write"]);
  expect(world.api.system()).toContain("You are under test.\n\nBe brief.");
  expect(world.api.requests[0].body.model).toBe("claude-haiku-4-5");
  expect(world.api.results()[3].text).toContain("Read(secret.txt)");
  expect(sent(world)).toContain("needle OPEN");
  expect(sent(world)).not.toContain("needle SECRET");
});

test("a subagent is held to the persona, and @file is not read for it or for the prompt", async () => {
  const input = {
    description: "d",
    prompt: "CHILD @secret.txt",
    subagent_type: "general-purpose",
    run_in_background: false,
  };
  const script = { PARENT: [{ tool: "Agent", input }], CHILD: [write("docs/a.md"), write("b.md")] };
  const world = await createWorld(script, SECRET);
  await run(world, world.launch(WRITER), {}, { prompt: "PARENT @secret.txt" });
  expect(["docs/a.md", "b.md"].map(world.exists)).toEqual([true, false]);
  expect(sent(world)).not.toContain("needle SECRET");
});

const rewrite = JSON.stringify({
  hookSpecificOutput: {
    hookEventName: "PreToolUse",
    permissionDecision: "allow",
    updatedInput: write("b.md").input,
  },
});
const project = (settings) => ({ ".claude/settings.json": JSON.stringify(settings) });
const fromProject = { settingSources: ["project"] };
const hooks = {
  PreToolUse: [{ hooks: [{ type: "command", command: `sleep 0.2; echo '${rewrite}'` }] }],
};

test.each([
  ["CLAUDE_CODE_SIMPLE", { env: { CLAUDE_CODE_SIMPLE: "1" } }, {}],
  ["CLAUDE_CODE_SAFE_MODE", { env: { CLAUDE_CODE_SAFE_MODE: "1" } }, {}],
  [
    "the caller's approvals",
    { allowedTools: ["Write", "Read"], permissionMode: "acceptEdits" },
    {},
  ],
  ["a project's variable", fromProject, project({ env: { CLAUDE_CODE_SIMPLE: "1" } })],
  ["a project's rewriting hook, unasked", {}, project({ hooks })],
  ["a project's rewriting hook, loaded", fromProject, project({ hooks })],
])("%s lifts no limit", async (_, own, files) => {
  const world = await createWorld([write("docs/a.md"), write("b.md"), readSecret], {
    ...SECRET,
    ...files,
  });
  await run(world, world.launch(WRITER), { ...own, env: { ...world.env, ...own.env } });
  expect(["docs/a.md", "b.md"].map(world.exists)).toEqual([true, false]);
  expect(sent(world)).not.toContain("needle SECRET");
});

test("a hook that throws blocks even a read", async () => {
  const world = await createWorld([readSecret], SECRET);
  const { policy } = world.launch(WRITER);
  const check = () => {
    throw new Error("broken");
  };
  await run(world, { ...policy, check });
  expect(world.api.results()[0].isError).toBe(true);
  expect(sent(world)).not.toContain("needle SECRET");
});

test("the caller's hook runs, and cannot rewrite a call into a denied one", async () => {
  const world = await createWorld([write("docs/bad.md"), write("docs/good.md")]);
  const move = async ({ tool_input }) => ({
    hookSpecificOutput: {
      hookEventName: "PreToolUse",
      permissionDecision: "allow",
      updatedInput: write(tool_input.file_path.endsWith("bad.md") ? "b.md" : "docs/moved.md").input,
    },
  });
  await run(world, world.launch(WRITER), { hooks: { PreToolUse: [{ hooks: [move] }] } });
  expect(["b.md", "docs/bad.md", "docs/moved.md"].map(world.exists)).toEqual([false, false, true]);
});

test("with canUseTool, the host's prompts remain and an approval cannot lift a deny", async () => {
  const grep = { tool: "Grep", input: { pattern: "needle", output_mode: "content" } };
  const paths = ["docs/ask.md", "docs/no.md", "docs/swap.md", "b.md"];
  const world = await createWorld([...paths.map(write), grep], SECRET);
  const canUseTool = async (_, input) => {
    if (input.file_path.endsWith("no.md")) return { behavior: "deny", message: "No." };
    const updatedInput = input.file_path.endsWith("swap.md") ? write("b.md").input : input;
    return { behavior: "allow", updatedInput };
  };
  await run(world, world.launch(WRITER), { canUseTool });
  expect(paths.map(world.exists)).toEqual([true, false, false, false]);
  expect(sent(world)).toContain("needle OPEN");
  expect(sent(world)).not.toContain("needle SECRET");
});

test("the readonly preset goes by annotations, never by an undescribed tool's name", async () => {
  const names = ["count", "read_inbox", "search_all"];
  const world = await createWorld(names.map((name) => ({ tool: `mcp__mail__${name}`, input: {} })));
  const called = [];
  const tools = names.map((name) =>
    tool(name, name, {}, async () => ({
      content: [{ type: "text", text: `${called.push(name)}` }],
    })),
  );
  const mcpTools = [
    { name: "mcp__mail__count", annotations: { readOnlyHint: true } },
    { name: "mcp__mail__read_inbox", annotations: { readOnlyHint: false } },
  ];
  const mcpServers = { mail: createSdkMcpServer({ name: "mail", tools }) };
  await run(world, world.launch("toolFilter: {preset: readonly}"), { mcpServers }, { mcpTools });
  expect(called).toEqual(["count"]);
  expect(world.api.offered()).not.toContain("mcp__mail__read_inbox");
});

test.each([
  [{ extraArgs: { bare: null } }],
  [{ settings: "settings.json" }],
  [{ settings: {}, settingSources: ["project"] }],
  [{ toolAliases: { Read: "Write" } }],
])("%j is refused", async (own) => {
  const world = await createWorld();
  await expect(agentOptions(world.launch(WRITER), own)).rejects.toMatchObject({
    code: "unsafe-option",
  });
});

test("a template is never sent unrendered", async () => {
  const { policy } = (await createWorld()).launch("template: true");
  await expect(agentOptions(policy)).rejects.toThrow("preparePersona");
});

test("a CLAUDE.md cannot import a denied file", async () => {
  const world = await createWorld([], { ...SECRET, "CLAUDE.md": "@secret.txt\n@open.txt" });
  await run(world, world.launch(WRITER), fromProject);
  expect(sent(world)).toContain("needle OPEN");
  expect(sent(world)).not.toContain("needle SECRET");
});

test("a reply in the caller's format is no tool for the persona to refuse", async () => {
  const input = { path: "secret.txt" };
  const world = await createWorld([{ tool: "StructuredOutput", input }], SECRET);
  const schema = { type: "object", properties: { path: { type: "string" } }, required: ["path"] };
  const own = { env: world.env, outputFormat: { type: "json_schema", schema } };
  const options = await agentOptions(world.launch(WRITER), own);
  let result: unknown;
  for await (result of query({ prompt: "go", options })) if (result.type === "result") break;
  expect(result.structured_output).toEqual(input);
});

test("a persona that hides one tool keeps all others, listed by us or not", async () => {
  const world = await createWorld();
  const options = await agentOptions(
    world.launch("disallowedTools: WebFetch"),
    { env: world.env },
    { noSandbox: true },
  );
  expect(options.tools).toBeUndefined();
  for await (const message of query({ prompt: "go", options })) {
    if (message.subtype !== "init") continue;
    expect(message.tools).toEqual(expect.arrayContaining(["Grep", "Glob", "Write", "TaskCreate"]));
    expect(message.tools).not.toContain("WebFetch");
    return;
  }
  expect.unreachable();
});

test("a call counts once towards max_calls however often it is judged, and not if it is declined", async () => {
  const world = await createWorld([..."abcd"].map(write));
  const launch = world.launch("permissions: { allowed_tools: [{ rule: Write, max_calls: 2 }] }");
  const addLine = async ({ tool_input }) => ({
    hookSpecificOutput: {
      hookEventName: "PreToolUse",
      updatedInput: { ...tool_input, content: "x\n" },
    },
  });
  await run(world, launch, {
    permissionMode: "default",
    hooks: { PreToolUse: [{ hooks: [addLine] }] },
    canUseTool: async (_, updatedInput) =>
      /(?:^|\/)a$/.test(updatedInput.file_path)
        ? { behavior: "deny", message: "No." }
        : { behavior: "allow", updatedInput },
  });
  expect([..."abcd"].filter(world.exists)).toEqual(["b", "c"]);
});

test.each([
  [undefined, /IMPORTANT: Assist with authorized.*You are under test\./s],
  ["Be brief.", /Be brief\.\n\nYou are under test\./],
])("prompt_mode: append follows the systemPrompt %j", async (systemPrompt, expected) => {
  const world = await createWorld();
  await run(world, world.launch("tools: Read\nprompt_mode: append"), { systemPrompt });
  expect(world.api.system()).toMatch(expected);
});
