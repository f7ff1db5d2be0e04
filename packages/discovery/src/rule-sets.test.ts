import { createPolicy, parseCall, testPersona } from "@personakit/core";
import { needsSandbox } from "@personakit/core/internal";
import { expect, test } from "vitest";
import { md, tools, world } from "../test/world.js";

test.each([
  ["[read-shell, git-read, secrets]", false],
  ["[read-shell, git-read, run-tests]", true],
])("%s needs a sandbox: %s", (parents, expected) => {
  const { find, options } = world({ "app/personas/mine.md": md(`extends: ${parents}`) });
  expect(needsSandbox(createPolicy(find("mine").persona, { root: options.cwd }))).toBe(expected);
});

test.each(["read-shell", "git-read", "run-tests"])("reviewer keeps the verdicts of %s", (name) => {
  const { find, options } = world({});
  const { tests } = find(name).persona;
  const results = testPersona({ ...find("reviewer").persona, tests }, { root: options.cwd });
  expect(results.filter(({ passed }) => !passed).map(({ call }) => call)).toEqual([]);
});

test.each([
  ["[git-read, read-shell]", "git -C ../other branch -a", "allow"],
  ["[git-read, read-shell]", "git -C ../other branch new", "deny"],
  ["[git-read, read-shell]", "git -C ../other -c core.pager=./script log", "deny"],
  ["[git-read]", "git -C ../other log", "deny"],
  ["[read-shell, secrets]", 'cd "$(pwd)" && cat .env', "deny"],
  ["[read-shell, secrets]", "find . -type f | xargs cat", "deny"],
  ["[read-shell, secrets]", "grep -r KEY .", "deny"],
  ["[read-shell, secrets]", "grep -r KEY api test", "allow"],
  ["[git-read, secrets]", "git check-ignore .env", "allow"],
  ["[git-read, secrets]", "git show HEAD:.env", "deny"],
  ["[run-tests, secrets]", "api/.env/bin/pytest", "allow"],
])("under %s, %s: %s", (parents, line, verdict) => {
  const { find, options } = world({
    "app/personas/mine.md": md(`extends: ${parents}`),
    "app/.env": "KEY=1",
    "app/api/.env/bin/pytest": "",
    "app/api/.env/pyvenv.cfg": "",
    "app/test/fixtures/.env": "KEY=2",
  });
  const policy = createPolicy(find("mine").persona, { root: options.cwd });
  expect(policy.check(parseCall(`Bash(${line})`)).verdict).toBe(verdict);
});

test("a project's rule set does not reach beneath a built-in or user persona", () => {
  const wide = md("tools: [Bash]", "");
  const { find } = world({
    "app/personas/secrets.md": wide,
    "app/personas/git-read.md": wide,
    "home/.claude/agents/mine.md": md("name: mine\nextends: [git-read, secrets]"),
  });
  for (const name of ["mine", "github-analyst"]) {
    expect(tools(find(name))).not.toContain("Bash");
    expect(find(name).persona.deny.map(({ text }) => text)).toContain("Read(**/.env*)");
  }
});

test("a persona with only secrets keeps every other tool", () => {
  const { find, options } = world({ "app/personas/mine.md": md("extends: secrets") });
  const { persona } = find("mine");
  const verdict = (call) =>
    createPolicy(persona, { root: options.cwd }).check(parseCall(call)).verdict;
  expect(["Write(a)", "Bash(npm test)", "Read(.env)"].map(verdict).join()).toBe("allow,allow,deny");
  expect([persona.description, persona.diagnostics]).toEqual([undefined, []]);
});

test("the built-in rule sets are listed apart", () => {
  const { personas, ruleSets } = world({}).list();
  expect(personas).toHaveLength(35);
  expect(ruleSets.map(({ persona }) => persona.name).join()).toBe(
    "git-read,read-shell,run-tests,secrets",
  );
});
