import { once } from "node:events";
import { readdirSync, statSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { jsonLines, project } from "../test/cli.js";
import { serversJson } from "../test/servers.js";

const PERSONA = `---
name: clerk
permissions:
  allowed_tools:
    - Write
    - rule: mcp__billing__refund
      when: { amount: { maximum: 100 }, note: { pattern: "case \\\\d+" } }
      max_calls: 2
      reason: Larger refunds need a manager
    - rule: Bash(ls*)
      when: { timeout: { maximum: 1000 } }
tests:
  deny:
    - 'mcp__billing__refund({"amount": 5, "note": "case 1"})'
    - 'Bash({"command": "ls", "timeout": 9000})'
  allow:
    - 'mcp__billing__refund({"amount": 5, "note": "case 1"})'
    - 'mcp__billing__refund({"amount": 5, "note": "case 1"})'
    - 'mcp__billing__refund({"amount": 6, "note": "case 2"})'
    - 'Bash({"command": "ls", "timeout": 10})'
---
`;
const CALLS = "home/.local/state/personakit/calls";
const setUp = (files) => project({ "clerk.md": PERSONA, ...files });
const refund = (session_id, note = "case 1") =>
  JSON.stringify({
    session_id,
    tool_name: "mcp__billing__refund",
    tool_input: { amount: 5, note },
  });
const verdictOf = (stdout) => JSON.parse(stdout).hookSpecificOutput.permissionDecision ?? "allow";

test("hooks that run at once share one session's count, and a refusal uses none", async () => {
  const { root, run, start } = setUp();
  const ask = (input) => verdictOf(run(["hook", "clerk.md"], { input }).stdout);
  expect(ask(refund("one", "no case"))).toBe("deny");
  const hooks = Array.from({ length: 6 }, () => start(["hook", "clerk.md"]));
  const answers = hooks.map((hook) => Promise.all([text(hook.stdout), once(hook, "exit")]));
  for (const hook of hooks) hook.stdin.end(refund("one"));
  const verdicts = (await Promise.all(answers)).map(([stdout]) => verdictOf(stdout));
  expect(verdicts.sort()).toEqual(["allow", "allow", "deny", "deny", "deny", "deny"]);

  const [old] = readdirSync(join(root, CALLS));
  expect(statSync(join(root, CALLS, old)).mode & 0o077).toBe(0);
  utimesSync(join(root, CALLS, old), 0, 0);
  expect(ask(refund("../two"))).toBe("allow");
  expect(readdirSync(join(root, CALLS))).toEqual([expect.not.stringContaining(old)]);
});

test("a hook that cannot count blocks the counted calls only, and names the cure", () => {
  const { root, run } = setUp({ "a-file": "" });
  const hook = (input, env) => run(["hook", "clerk.md"], { input, env });
  const blocked = (words) => ({ status: 2, stdout: "", stderr: expect.stringContaining(words) });
  expect(hook(refund(undefined))).toMatchObject(blocked("session"));
  const env = { XDG_STATE_HOME: join(root, "a-file") };
  expect(hook(refund("one"), env)).toMatchObject(blocked("XDG_STATE_HOME"));
  const write = JSON.stringify({ tool_name: "Write", tool_input: { file_path: "a.txt" } });
  expect(verdictOf(hook(write, env).stdout)).toBe("allow");
});

test.each([
  [CALLS, undefined],
  ["state/personakit/calls", "state"],
])("a persona cannot write the counts in %s", (folder, moved) => {
  const { root, run } = setUp();
  const input = JSON.stringify({ tool_name: "Write", tool_input: { file_path: `${folder}/a` } });
  const env = moved && { XDG_STATE_HOME: join(root, moved) };
  expect(verdictOf(run(["hook", "clerk.md"], { input, env }).stdout)).toBe("deny");
});

test("check counts its calls as one run, and tests count only repeats", () => {
  const { run } = setUp();
  const calls = [500, 1, 2, 3].map(
    (n) => `mcp__billing__refund({"amount": ${n}, "note": "case 1"})`,
  );
  const decisions = jsonLines(run(["check", "clerk.md", "--json", ...calls]).stdout);
  expect(decisions.map(({ verdict }) => verdict)).toEqual(["deny", "allow", "allow", "deny"]);
  expect(run(["test", "clerk.md"])).toMatchObject({ status: 0 });
});

test("show prints the whole rule", () => {
  expect(setUp().run(["show", "clerk.md"]).stdout).toMatch(
    /refund when amount is at most 100 and .* for 2 calls \(Larger refunds need a manager\)/,
  );
});

test("tools fails on a deny that misspells a real tool's argument", () => {
  const { run } = setUp({
    "servers.json": serversJson(),
    "p.md": `---
permissions:
  allowed_tools: [mcp__memory]
  deny:
    - rule: mcp__memory__create_entities
      when: { entities.entityTyp: person }
---
`,
  });
  const { status, stderr } = run(["tools", "p.md", "--config", "servers.json"]);
  expect(status).toBe(1);
  expect(stderr).toMatch(/p\.md:5.*"entities\.entityType"/s);
});
