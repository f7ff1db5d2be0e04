import { describe, expect, test } from "vitest";
import { createPolicy, parseCall, parsePersona } from "../../index.js";

const md = (keys) => `---\n${keys}\n---\nPrompt.\n`;
const toml = (keys) => `name = "a"\ndeveloper_instructions = "Prompt."\n${keys}\n`;
const HOSTS = {
  codex: ["/app/.codex/agents/a.toml", toml],
  opencode: ["/app/.opencode/agents/a.md", md],
  config: ["/app/opencode.jsonc", (keys) => `// Ours\n{ ${keys} }`],
  copilot: ["/app/.github/agents/a.agent.md", md],
  gemini: ["/app/.gemini/agents/a.md", (keys) => md(`name: a\n${keys}`)],
};
const asIs = (text) => text;
const onWindows = (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`;

function read(host, keys, save = asIs) {
  const [path, write] = HOSTS[host];
  return parsePersona(save(write(keys)), { path });
}

const CASES = [
  ["codex", 'sandbox_mode = "read-only"', { "Bash(ls)": "allow", "Bash(touch a)": "deny" }],
  [
    "codex",
    'sandbox_mode = "workspace-write"',
    { "Write(a)": "allow", "Write(/srv/a)": "deny", "Bash(curl https://example.com)": "deny" },
  ],
  [
    "codex",
    "features.shell_tool = false\nmcp_servers.db.enabled = false",
    { "Bash(ls)": "deny", mcp__db__query: "deny", mcp__docs__search: "allow" },
  ],
  [
    "opencode",
    "tools: { write: false, bash: false }",
    { "Write(a)": "deny", "Edit(a)": "deny", "Bash(ls)": "deny", "Read(a)": "allow" },
  ],
  ["opencode", "permission: { task: deny }", { "Agent(x)": "deny", "Read(.env)": "ask" }],
  [
    "opencode",
    'permission: { bash: { "*": deny, "git *": allow, "git push *": deny } }',
    { "Bash(git log)": "allow", "Bash(git push)": "deny", "Bash(make)": "deny" },
  ],
  [
    "opencode",
    'permission: { bash: { "git *": allow, "*": deny } }',
    { "Bash(git log)": "deny", "Edit(a)": "allow" },
  ],
  [
    "opencode",
    'permission: { edit: { "*": deny, "docs/*": allow } }',
    { "Write(docs/a/b.md)": "allow", "Write(src/a.ts)": "deny" },
  ],
  [
    "opencode",
    'permissions:\n  - { action: "*", resource: "*", effect: deny }\n  - { action: read, resource: "*", effect: allow }\n  - { action: "db_*", resource: "*", effect: allow }',
    { "Read(a)": "allow", "Agent(x)": "deny", mcp__db__query: "allow", mcp__web__get: "deny" },
  ],
  [
    "config",
    '"permission": { "bash": "deny", "edit": "deny" },\n"agent": { "a": { "prompt": "Prompt.", "permission": { "edit": "ask" } }, }',
    { "Bash(ls)": "deny", "Edit(a)": "ask" },
  ],
  [
    "copilot",
    "name: Shown Name\ntools: [read, edit/editFiles, github/*]",
    { "Read(a)": "allow", "Edit(a)": "allow", "Bash(ls)": "deny", mcp__github__get: "allow" },
  ],
  ["copilot", "tools: []", { "Read(a)": "deny" }],
  ["copilot", "description: All tools", { "Bash(make)": "allow" }],
  [
    "gemini",
    "tools: [read_file, mcp_db_query]",
    { "Read(a)": "allow", "Write(a)": "deny", mcp__db__query: "allow", mcp__db__drop: "deny" },
  ],
  ["gemini", "description: All tools", { "Bash(make)": "allow", "Agent(x)": "deny" }],
];

describe.each([
  ["as written", asIs],
  ["with a BOM and CRLF", onWindows],
])("%s", (_, save) => {
  test.each(CASES)("%s: %j means what it does in its host", (host, keys, expected) => {
    const persona = read(host, keys, save);
    const policy = createPolicy(persona, { root: "/app" });
    const verdicts = Object.keys(expected).map((call) => [
      call,
      policy.check(parseCall(call)).verdict,
    ]);
    expect(Object.fromEntries(verdicts)).toEqual(expected);
    expect(persona).toMatchObject({ name: "a", prompt: "Prompt.", diagnostics: [] });
  });
});

test.each([
  ["opencode", 'permission: { bash: { "git *": deny, "git log *": allow } }', "Bash(git log)"],
  ["opencode", 'permission: { bash: { "*": ask, "git log *": allow } }', "Bash(make)"],
  ["opencode", 'permission: { grep: { "secret*": deny } }', "Grep(a)"],
  ["copilot", "tools: [vscode/runCommand]", "Bash(ls)"],
  ["copilot", "agents: [planner]", "Agent(planner)"],
  ["gemini", "mcpServers: { db: { command: db, excludeTools: [drop] } }", "mcp__db__drop"],
  ["codex", 'mcp_servers.db.enabled_tools = ["query"]', "mcp__db__drop"],
])("%s: %j is narrowed, with a warning", (host, keys, call) => {
  const persona = read(host, keys);
  expect(createPolicy(persona, { root: "/app" }).check(parseCall(call)).verdict).toBe("deny");
  expect(persona.diagnostics.map(({ code }) => code)).toContain("narrowed");
});

test.each([
  ["codex", 'sandbox_mode = "read-only', /Invalid TOML/],
  ["codex", 'sandbox_mode = "readonly"', /must be read-only/],
  ["codex", 'sandbox-mode = "read-only"', /Did you mean `sandbox_mode`/],
  ["opencode", "permission: { bash: never }", /allow, ask or deny/],
  ["opencode", "permision: { bash: deny }", /Did you mean `permission`/],
  ["opencode", "permission:", /must be a block/],
  ["opencode", "tools: [read]", /must be a block/],
  ["opencode", 'permissions: [{ action: task, resource: "*", effect: deny }]', /Write "subagent"/],
  ["config", '"agent": { "a": { "permission": { "bash": "no" } } }', /allow, ask or deny/],
  ["config", '"agent": {', /not valid/],
  ["copilot", "tools:", /list of names/],
  ["copilot", "tool: [read]", /Did you mean `tools`/],
  ["gemini", "tools: { read_file: true }", /list of names/],
  ["gemini", "disallowedTools: [replace]", /would limit nothing/],
])("%s: %j is an error", (host, keys, message) => {
  expect(() => read(host, keys)).toThrow(message);
});
