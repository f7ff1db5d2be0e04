import { describe, expect, test } from "vitest";
import { makeProject, permit, policyOf } from "../../test/project.js";

const root = makeProject({ files: ["src/a.ts", "docs/a.md", "conf/.env"] });
const PUSH = "Bash(git push*)";
const SRC = "Write(src/**)";
const ENV = "Read(**/.env)";
const BAD = "WebFetch(domain:bad.test)";
const policy = permit(["*"], [PUSH, SRC, ENV, BAD, "Agent(root)"], { root });
const patch = (...lines) => ["*** Begin Patch", ...lines, "*** End Patch"].join("\n");

test.each([
  ["run_shell_command", { command: "git push" }, PUSH],
  ["run_shell_command", { command: "touch b", dir_path: "src" }, SRC],
  ["exec_command", { cmd: "git push" }, PUSH],
  ["exec_command", { cmd: "git push", command: "ls" }, PUSH],
  ["exec_command", { cmd: "touch b", workdir: "src" }, SRC],
  ["exec_command", { cmd: "touch src/b", cwd: "docs" }, SRC],
  ["exec_command", { cmd: "1", shell: "python" }, PUSH],
  ["write_stdin", { chars: "git push\n" }, PUSH],
  ["shell", { command: "touch b", workdir: "src" }, SRC],
  ["shell", { command: ["bash", "-lc", "git push"] }, PUSH],
  ["read_file", { path: "docs/a.md", paths: ["conf/.env"] }, ENV],
  ["view", { path: "docs/a.md", file_path: "conf/.env" }, ENV],
  ["create", { path: "docs/b", template_file: "conf/.env" }, ENV],
  ["apply_patch", { patch: patch("*** Add File: b", "+a"), workdir: "src" }, SRC],
  ["apply_patch", { operation: { type: "update_file", path: "conf/.env", diff: "" } }, ENV],
  ["mcp__sh__run", { command: ["git", "push", 1] }, PUSH],
  ["mcp__sh__run", { commands: [["ls"], ["git", "push"]] }, PUSH],
  ["mcp__postgres__ssh", { command: "git push" }, PUSH],
  ["bash", { command: "touch b", workdir: "src" }, SRC],
  ["view", { path: "conf/.env" }, ENV],
  ["view_image", { path: "conf/.env" }, ENV],
  ["read_file", { file_path: "conf/.env" }, ENV],
  ["create", { path: "src/b", file_text: "" }, SRC],
  ["write_file", { file_path: "src/b" }, SRC],
  ["replace", { file_path: "conf/.env" }, ENV],
  ["grep_search", { pattern: "x" }, ENV],
  ["rg", { pattern: "x", paths: ["docs", "conf"] }, ENV],
  ["grep", { pattern: "x", paths: ["conf/.env"] }, ENV],
  ["task", { agent_type: "root" }, "Agent(root)"],
  ["subagent", { agent: "root", subagent_type: "other" }, "Agent(root)"],
  ["invoke_agent", { agent_name: "root" }, "Agent(root)"],
  ["apply_patch", patch("*** Add File: docs/b", "+a", "*** Delete File: src/a.ts"), SRC],
  ["apply_patch", { command: patch("*** Update File: docs/a.md", "*** Move to: src/a.md") }, SRC],
  ["apply_patch", { patchText: patch("  *** Add File:src/b \r", "+a") }, SRC],
  ["apply_patch", { input: patch("*** Update File: conf/.env", "*** Move to: docs/e") }, ENV],
  ["apply_patch", { patch: "--- a/src/a.ts\n+++ b/src/a.ts\n@@ -1 +1 @@\n-a\n+b\n" }, SRC],
  ["apply_patch", { patch: patch("*** Add File: .git/hooks/x", "+a") }, "protected files"],
  ["apply_patch", { patch: "no headers" }, SRC],
  ["apply_patch", { operation: { type: "update_file", path: "docs/a.md", moveTo: "src/a" } }, SRC],
  [
    "Bash",
    {
      command: `apply_patch <<'E'\n${patch("*** Update File: docs/a.md", "*** Move to: src/a.md")}\nE`,
    },
    SRC,
  ],
  ["Bash", { command: `apply_patch <<'E'\n${patch("*** Add File: src/b", "+a")}\nE` }, SRC],
  ["mcp__sh__run", { command: "cd src && touch b" }, SRC],
  ["mcp__sh__run", { command: "touch b", cwd: "src" }, SRC],
  ["mcp__sh__run", { command: "git", args: ["push"] }, PUSH],
  ["mcp__sh__run", { command: ["bash", "-lc", "git push"] }, PUSH],
  ["mcp__sh__run", { steps: [{ shellCommand: "git push" }] }, PUSH],
  ["mcp__sh__run", { commands: ["ls", "git push"] }, PUSH],
  ["mcp__sh__search", { command_line: "cat conf/.env" }, ENV],
  ["mcp__web__browser_navigate", { url: "https://www.bad.test/a" }, BAD],
  ["mcp__web__browser_navigate", { url: "bad.test/a" }, BAD],
  ["mcp__web__browser_navigate", { url: "view-source:HTTP://bad.test" }, BAD],
  ["mcp__web__read", { sources: [" ht\ntps://bad.test"] }, BAD],
  ["mcp__ssh__connect", { host: "bad.test" }, BAD],
  ["mcp__sh__run", { command: "curl bad.test" }, BAD],
])("%s %j is denied by %s", (tool, input, rule) => {
  expect(policy.check({ tool, input })).toMatchObject({ verdict: "deny", rule });
});

test.each([
  ["exec_command", { cmd: "git status", workdir: "src", shell: "/bin/bash" }],
  ["grep_search", { pattern: "x", dir_path: "docs" }],
  ["apply_patch", patch("*** Add File: docs/b", "+*** Add File: src/b", "+--- src/a.ts")],
  ["create", { title: "Not a file" }],
  ["write_file", { path: "docs/.env", content: "./src/a.ts" }],
  ["shell", { command: ["bash", "-lc", "git status"] }],
  ["apply_patch", { command: ["apply_patch", patch("*** Add File: docs/b", "+a")] }],
  ["apply_patch", { operation: { type: "create_file", path: "docs/b", diff: "+a" } }],
  ["mcp__sqlite__run", { command: "SELECT count(*) FROM t" }],
  ["mcp__db__run", { redisCommand: "ZCOUNT scores (1 3" }],
  ["mcp__memory__open_nodes", { names: ["https://bad.test"] }],
  ["mcp__code__swap", { old_str: "https://bad.test", new_str: "https://bad.test/v2" }],
  ["mcp__sh__run", { command: "git", args: ["commit", "-m", "git push"] }],
  ["mcp__forge__comment", { body: "https://bad.test is down; do not git push" }],
  ["mcp__home__call", { domain: "light", uri: "demo://bad.test/1" }],
])("%s %j is allowed", (tool, input) => {
  expect(policy.check({ tool, input }).verdict).toBe("allow");
});

describe("allows", () => {
  test("on our tools grant the well-known ones, with their scopes", () => {
    const { filter, check } = permit(["Bash(git log*)", "Edit(docs/**)"], [], { root });
    expect(filter(["exec_command", "apply_patch", "view", "create"])).toEqual([
      "exec_command",
      "apply_patch",
    ]);
    const verdicts = [
      check({ tool: "exec_command", input: { cmd: "git log" } }),
      check({ tool: "exec_command", input: { cmd: "git push" } }),
      check({ tool: "apply_patch", input: { patch: patch("*** Update File: docs/a.md") } }),
      check({ tool: "apply_patch", input: { patch: patch("*** Update File: src/a.ts") } }),
    ].map(({ verdict }) => verdict);
    expect(verdicts).toEqual(["allow", "deny", "allow", "deny"]);
  });

  test("do not grant another tool that only shares a well-known name", () => {
    const { filter, check } = permit(["Write"], [], { root });
    expect(check({ tool: "create", input: { title: "x" } }).verdict).toBe("deny");
    expect(filter([{ name: "create", inputSchema: { properties: { title: {} } } }])).toEqual([]);
  });

  test("by its own name keep a tool the user's own", () => {
    const { verdict } = permit(["write_file"], ["Write"], { root });
    expect([verdict("write_file(docs/a.md)"), verdict("Write(docs/a.md)")]).toEqual([
      "allow",
      "deny",
    ]);
  });
});

test("a deny on the whole shell covers a command argument, unless an allow names the tool", () => {
  const call = { tool: "mcp__sh__run", input: { command: "ls" } };
  expect(permit(["*"], ["Bash"]).check(call)).toMatchObject({ verdict: "deny", rule: "Bash" });
  expect(permit([call.tool], ["Bash"]).check(call).verdict).toBe("allow");
  const listed = permit(["*"], ["Bash"]);
  listed.filter([{ name: call.tool, inputSchema: { properties: { command: { enum: ["ls"] } } } }]);
  expect(listed.check(call).verdict).toBe("allow");
});

test("a name list that removes the shell leaves other tools' commands alone", () => {
  const call = { tool: "mcp__notes__edit", input: { command: "view" } };
  const verdict = (permissions) =>
    policyOf({ disallowedTools: ["Bash"], ...permissions }).check(call).verdict;
  expect(verdict()).toBe("allow");
  expect(verdict({ permissions: { allowed_tools: ["*"], ask: ["Bash"] } })).toBe("ask");
});

test.each([
  [{ permissions: { allowed_tools: ["Read"], ask: ["Edit"] } }, "ask"],
  [{ permissions: { allowed_tools: ["Edit(docs/**)"], ask: ["Write"] } }, "ask"],
  [{ permissions: { allowed_tools: ["Edit"] }, tools: ["Write"] }, "deny"],
])("under %j a patch gets no more than Write or Edit would: %s", (keys, verdict) => {
  const input = { patch: patch("*** Update File: src/a.ts") };
  expect(policyOf(keys, { root }).check({ tool: "apply_patch", input }).verdict).toBe(verdict);
});

test("the patch tool goes with Write, or with Write and Edit in a name list", () => {
  const offers = (keys) => policyOf(keys).filter(["apply_patch"]).length === 1;
  expect(offers({ permissions: { allowed_tools: ["*"], deny: ["Write"] } })).toBe(false);
  expect(offers({ disallowedTools: ["Write", "Edit"] })).toBe(false);
  expect(offers({ disallowedTools: ["Edit"] })).toBe(true);
  expect(offers({ toolFilter: { preset: "readonly" } })).toBe(false);
});

test("allowed domains bind any tool's URLs", () => {
  const { check } = policyOf({ sandbox: { allowed_domains: ["good.test"] } });
  const visit = (url) => check({ tool: "mcp__web__open", input: { url } });
  expect(visit("https://good.test/a").verdict).toBe("allow");
  expect(visit("https://good.test@other.test").rule).toBe("sandbox.allowed_domains");
  const book = { tool: "mcp__shop__add", input: { book: "HTTP: a primer" } };
  expect(check(book).verdict).toBe("allow");
});
