import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { createPolicy, loadPersona, parseCall } from "@personakit/core";
import { expect, test } from "vitest";
import { project } from "../../test/cli.js";

const PROMPT = 'Say """ and --- and \\.';
const source = (keys) => `---\nname: Scout\ndescription: "a --- b: c"\n${keys}\n---\n${PROMPT}\n`;

function exported(host, keys, files = {}) {
  const { root, run } = project({ "scout.md": source(keys), ...files });
  const { status, stdout, stderr } = run(["export", "scout.md", "--to", host, "--json"]);
  const { path, limits } = JSON.parse(stdout);
  return { root, status, stderr, path, statuses: limits?.map((limit) => limit.status) };
}

const READER = "tools: [Read, Grep, Glob, Agent, mcp__db__query]";
const READS = { "Read(a)": "allow", mcp__db__query: "allow", mcp__db__drop: "deny" };
const NO_MORE = { "Bash(ls)": "deny", "Write(a)": "deny", "Agent(x)": "deny" };

test.each([
  ["opencode", READER, ".config/opencode/agents/scout.md", { ...READS, ...NO_MORE }],
  ["gemini", READER, ".gemini/agents/scout.md", { ...READS, ...NO_MORE }],
  ["copilot", READER, ".copilot/agents/scout.agent.md", { ...READS, ...NO_MORE }],
  ["codex", "disallowedTools: [Bash]", ".codex/agents/scout.toml", { "Bash(ls)": "deny" }],
  [
    "opencode",
    "permissions: { allowed_tools: [Read], ask: [WebSearch] }",
    ".config/opencode/agents/scout.md",
    { "WebSearch(a)": "ask" },
  ],
  [
    "gemini",
    "permissions: { allowed_tools: [Read, mcp__db], ask: [WebSearch], deny: [mcp__db__drop] }",
    ".gemini/agents/scout.md",
    { "WebSearch(a)": "deny", mcp__db__drop: "deny" },
  ],
])("an export to %s of %j reads back no wider", (host, keys, file, expected) => {
  const { root, status, path } = exported(host, keys);
  expect([status, path]).toEqual([0, join(root, "home", file)]);
  const persona = loadPersona(path);
  expect(persona).toMatchObject({ name: "scout", description: "a --- b: c", prompt: PROMPT });
  const policy = createPolicy(persona, { root });
  for (const [call, verdict] of Object.entries(expected))
    expect([call, policy.check(parseCall(call)).verdict]).toEqual([call, verdict]);
});

test("a deny on Agent is written in a key that both versions of OpenCode read", () => {
  const { path } = exported("opencode", "disallowedTools: [Agent]");
  const permission = JSON.parse(/^permission: (.*)/m.exec(readFileSync(path, "utf8"))[1]);
  expect(Object.entries(permission)[0]).toEqual(["*", "deny"]);
  expect(permission).toMatchObject({ bash: "allow" });
  expect(permission).not.toHaveProperty("task");
});

test.each([
  ["opencode", "tools: [Read, Bash(git log *)]"],
  ["opencode", "permissions: { allowed_tools: [Read], ask: [Bash], deny: [Write] }"],
  ["gemini", "permissions: { allowed_tools: [Read], deny: [Read(.env)] }"],
  ["gemini", "tools: [WebFetch]\nsandbox: { allowed_domains: [example.com] }"],
  ["copilot", "tools: [Read]\nmaxTurns: 3"],
  ["copilot", "disallowedTools: [Skill]"],
  ["codex", "tools: [Read]"],
])("an export to %s of %j loses a limit, and writes nothing", (host, keys) => {
  const { root, status, statuses, stderr } = exported(host, keys);
  expect([status, statuses.includes("lost")]).toEqual([1, true]);
  expect(stderr).toContain(`persona run --adapter ${host}`);
  expect(existsSync(join(root, "home"))).toBe(false);
});

test("an export that a project's agent would shadow is refused", () => {
  const rival = { ".gemini/agents/other.md": "---\nname: scout\n---\nOther.\n" };
  const { run } = project({ "scout.md": source("tools: [Read]"), ...rival });
  const { status, stderr } = run(["export", "scout.md", "--to", "gemini"]);
  expect([status, stderr]).toEqual([2, expect.stringContaining("other.md")]);
});
