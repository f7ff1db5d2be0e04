import { readFileSync } from "node:fs";
import { createPolicy, loadPersona, parsePersona } from "@personakit/core";
import { expect, test } from "vitest";
import { createWorld } from "../../test/world.js";
import { CLAUDE_TOOLS } from "../tools.js";
import { compileSubagent } from "./subagent.js";

const command = ["persona"];

async function exported(frontmatter, options = {}) {
  const world = await createWorld();
  const launch = world.launch(frontmatter);
  const subagent = compileSubagent(launch, { command, ...options });
  await subagent.write();
  return { world, launch, subagent, text: readFileSync(subagent.path, "utf8") };
}

test.each(["tools: Glob, Read", "tools: [Glob, Read]", "mew: {tools: [glob, read]}"])(
  "%j is written in Claude Code's shape and names",
  async (frontmatter) => {
    expect((await exported(frontmatter)).text).toContain('\ntools: "Read, Glob"\n');
  },
);

test("the sandbox keys are kept, each with a warning", async () => {
  const { launch, subagent } = await exported(
    "tools: Read\nsandbox: {writable: [a], stand_ins: {a: b}, env: {set: {A: 1.10}}}",
  );
  const { places: _, ...keys } = launch.policy.persona.sandbox;
  expect(loadPersona(subagent.path).sandbox).toMatchObject(keys);
  expect(subagent.diagnostics.filter(({ message }) => message.includes("`sandbox."))).toHaveLength(
    3,
  );
});

const CALLS = [
  ...CLAUDE_TOOLS.map((tool) => ({ tool })),
  ...["npm ls", "npm install", "docker rm x", "cat .env", "ls > a"].map((command) => ({
    tool: "Bash",
    input: { command },
  })),
  ...["Read", "Write", "Edit"].flatMap((tool) =>
    [".env", "docs/a.md", "a.ts"].map((file_path) => ({ tool, input: { file_path } })),
  ),
  ...["a.test", "b.test"].map((host) => ({ tool: "WebFetch", input: { url: `https://${host}` } })),
  ...["mcp__db__read_row", "mcp__db__drop"].map((tool) => ({ tool })),
].filter(({ tool }) => !/Agent$|Workflow|Skill|SendMessage|CronCreate|ScheduleWakeup/.test(tool));

test.each([
  "tools: Read, Bash(npm ls:*)",
  'disallowedTools: [Write, "Bash(docker rm:*)"]',
  'permissions: {allowed_tools: ["*"], ask: [Edit], deny: [Write, "Read(.env)", mcp__db__drop]}',
  'tools: [Read, "Write(docs/**)"]\npermissions: {ask: [Bash]}',
  'tools: [Read, Edit, Bash]\nmew: {tools: [Read, "Edit(docs/**)", Bash]}\npermissions: {allowed_tools: [Edit], ask: ["Bash(npm *)"]}',
  'toolFilter: {preset: readonly, include: ["mcp__db__read_*", "Write(docs/**)"], exclude: [Grep]}',
  "tools: [WebFetch, mcp__db]\nsandbox: {allowed_domains: [a.test]}",
  "tools: []",
])("the file is a persona with the same verdicts as %j", async (frontmatter) => {
  const { world, launch, subagent, text } = await exported(frontmatter, { noSandbox: true });
  const copy = createPolicy(loadPersona(subagent.path), { root: world.root });
  const verdicts = (policy) => CALLS.map((call) => [call, policy.check(call).verdict]);
  expect(verdicts(copy)).toEqual(verdicts(launch.policy));
  expect(text).not.toMatch(/^(?:tools|disallowedTools):.*\(/m);
});

test("tools that start work beyond the hook are left out, and reported", async () => {
  const { subagent, text } = await exported("tools: [Read, Agent, Skill]");
  expect(text).toContain('\ntools: "Read"\n');
  expect(subagent.limits).toMatchObject([
    { status: "narrowed", reason: expect.stringContaining("Agent, Skill") },
  ]);
});

test.each([
  ["tools: Bash(npm ls:*)", { folder: ".claude/agents" }, "until that project is trusted"],
  ['permissions: {allowed_tools: [Bash], deny: ["Write(.env)"]}', {}, "--no-sandbox"],
  ["tools: Bash\nsandbox: {allowed_domains: []}", {}, "--no-sandbox"],
])("a lost limit writes nothing: %j", async (frontmatter, options, cure) => {
  const world = await createWorld();
  const subagent = compileSubagent(world.launch(frontmatter), { command, ...options });
  await expect(subagent.write({ force: true })).rejects.toThrow(cure);
  expect(world.exists(subagent.path)).toBe(false);
});

test.each([".claude/agents/deep/other.md", "~/.claude/agents/other.md"])(
  "a namesake in %s stops the export",
  async (path) => {
    const world = await createWorld([], { [path]: "---\r\nname: 'tested'\r\n---\r\n" });
    const launch = world.launch("tools: Read");
    expect(() => compileSubagent(launch, { command })).toThrow("--name");
    expect(compileSubagent(launch, { command, name: "../My Own" }).path).toBe(
      world.path("~/.claude/agents/my-own.md"),
    );
  },
);

test("an export loads without a warning about its own hook, but not about another", async () => {
  const { subagent, text } = await exported('tools: ["Read(docs/**)"]');
  const codes = (source) =>
    parsePersona(source, { path: subagent.path }).diagnostics.map(({ code }) => code);
  expect(codes(text)).toEqual([]);
  expect(codes(text.replace("'hook'", "'other'"))).toEqual(["unused-key"]);
});

test.each([
  { type: "prompt", prompt: "Refuse secrets." },
  { type: "agent", prompt: "Refuse secrets." },
  { type: "command", command: "true" },
])("a $type hook beside an export's own is warned about", (added) => {
  const own = { type: "command", command: "'persona' 'hook' '/a.md' || exit 2" };
  const codes = (hooks) => {
    const frontmatter = JSON.stringify({ PreToolUse: [{ matcher: "*", hooks }] });
    const text = `---\nname: a\nhooks: ${frontmatter}\n---\n`;
    return parsePersona(text, { path: "/a.md" }).diagnostics.map(({ code }) => code);
  };
  expect([codes([own]), codes([own, added])]).toEqual([[], ["unused-key"]]);
});
