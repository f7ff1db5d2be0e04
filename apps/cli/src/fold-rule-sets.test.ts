import { expect, test } from "vitest";
import { project } from "../test/cli.js";

const MINE =
  '---\nname: mine\nextends: [read-shell, git-read]\npermissions: { allowed_tools: ["Bash(rm *)"] }\n---\nHi';

test.each([
  ["show", "mine.md"],
  ["diff", "summarizer", "mine.md"],
  ["export", "mine.md", "--to", "claude"],
])("%s gives a built-in rule set one line, and the persona's own rule another", (...args) => {
  const { stdout } = project({ "mine.md": MINE }).run(args);
  expect(stdout).toMatch(/all \d+ rules of the built-in read-shell/);
  expect(stdout).toMatch(/all \d+ rules of the built-in git-read/);
  expect(stdout.match(/Bash\(.*?\)/g)).toEqual(["Bash(rm *)"]);
});

test("a rule set itself, and JSON, list every rule", () => {
  const { run } = project({ "mine.md": MINE });
  expect(run(["show", "git-read"]).stdout).toContain("Bash(git blame *)");
  expect(run(["diff", "summarizer", "mine.md", "--json"]).stdout).toContain("Bash(git blame *)");
});

test("what a project's namesake of a rule set adds is spelt out", () => {
  const rules = Array.from({ length: 12 }, (_, at) => `Bash(tool${at} *)`);
  const { run } = project({
    "mine.md": MINE,
    ".mew/personas/git-read/PERSONA.md": `---\nname: git-read\npermissions: { allowed_tools: ${JSON.stringify(rules)} }\n---\n`,
  });
  const { stdout } = run(["diff", "summarizer", "mine.md"]);
  expect(rules.filter((rule) => !stdout.includes(rule))).toEqual([]);
});
