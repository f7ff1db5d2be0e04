import { existsSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { jsonLines, project, WRITER } from "../../test/cli.js";

const verdicts = (run, name, ...calls) =>
  jsonLines(run(["check", name, "--json", ...calls]).stdout).map(({ verdict }) => verdict);
const lines = (...records) => records.map((record) => `${JSON.stringify(record)}\r\n`).join("");

test.each([
  [["docs-writer"], "Write(docs/a.md)"],
  [["404"], "Bash(git log)"],
  [["e2e-tester"], "Write(src/a.test.ts)"],
  [["release-reviewer", "--extends", "reviewer"], "Bash(npm test)"],
  [["scout", "--extends", "git-read,read-shell"], "Bash(git log; ls)"],
])("the starter %j passes lint and its own tests", ([name, ...flags], allowed) => {
  const { run } = project();
  expect(run(["new", name, ...flags]).stdout).toBe(`.mew/personas/${name}/PERSONA.md\n`);
  expect(run(["lint", "--strict"])).toMatchObject({ status: 0, stdout: "" });
  expect(run(["test", name]).status).toBe(0);
  expect(verdicts(run, name, allowed, "Write(src/a.ts)")).toEqual(["allow", "deny"]);
});

test("a developer's starter builds, branches and moves files, and asks before rm", () => {
  const { run } = project();
  run(["new", "dev"]);
  const judge = (...lines) => verdicts(run, "dev", ...lines.map((line) => `Bash(${line})`));
  expect(
    judge(
      "pnpm build && PYTHONPATH=src python -m unittest",
      "git checkout -b tax && git commit -am Tax",
      "mkdir -p a/b && git mv x a/b && git rm y && git restore z",
    ),
  ).toEqual(Array(3).fill("allow"));
  expect(judge("git push", "rm ../x", "cp .env x")).toEqual(["deny", "ask", "deny"]);
});

test("sources of every kind are told apart by their content", () => {
  const logged = {
    version: 1,
    time: "",
    run: "r",
    persona: "p",
    host: "h",
    tool: "Bash",
    by: "policy",
  };
  const use = {
    type: "tool_use",
    id: "1",
    name: "Edit",
    input: { file_path: "/srv/app/src/a.ts" },
  };
  const { run } = project({
    one: `\ufeff${JSON.stringify({ permissions: { deny: ["Bash(make seed:*)"] } }, null, 2)}`,
    "sessions/a.jsonl": lines({ type: "assistant", cwd: "/srv/app", message: { content: [use] } }),
    two: lines(
      { ...logged, argument: "make docs", verdict: "allow", rule: null },
      { ...logged, argument: "make clean", verdict: "deny", rule: null },
    ),
    three: lines(
      ...["make seed", "git add ."].map((command) => ({ tool: "Bash", input: { command } })),
    ),
  });
  const made = run(["new", "coder", "--from", "one", "sessions", "two", "--from", "three"]);
  expect(made).toMatchObject({ status: 0, stderr: expect.stringContaining("from 4 calls") });
  expect(run(["test", "coder"]).status).toBe(0);
  const allowed = ["Edit(src/b.ts)", "Bash(make docs)", "Bash(git add a)"];
  expect(verdicts(run, "coder", ...allowed, "Bash(make clean)", "Bash(make seed)").join()).toBe(
    "allow,allow,allow,deny,deny",
  );
});

test("a transcript is read whatever its first megabyte holds", () => {
  const content = [{ type: "tool_use", id: "1", name: "Bash", input: { command: "git add ." } }];
  const records = [
    { type: "later", model: "a", text: "x".repeat(2 ** 21) },
    { type: "assistant", cwd: "/srv/app", message: { content } },
  ];
  const { run } = project({ "a.jsonl": records.map((each) => JSON.stringify(each)).join("\n") });
  expect(run(["new", "coder", "--from", "a.jsonl"]).status).toBe(0);
  expect(verdicts(run, "coder", "Bash(git add a)")).toEqual(["allow"]);
});

test.each([
  [["--from", "package.json"], "nothing to draft from"],
  [["--from", "writer.md"], "nothing to draft from"],
  [["--from", "empty"], "No call"],
  [["--from", "absent"], "no such file"],
  [["--extends", "reveiwer"], "reviewer"],
])("%j is an error, and nothing is written", (flags, message) => {
  const { root, run } = project({ "package.json": '{ "name": "a" }', empty: "" });
  const result = run(["new", "coder", ...flags]);
  expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
  expect(existsSync(`${root}/.mew`)).toBe(false);
});

test.each(["writer", "folder", "../up", "none"])(
  "%s is refused, and nothing is written",
  (name) => {
    const path = ".mew/personas/folder/PERSONA.md";
    const { root, run } = project({ [path]: WRITER });
    expect(run(["new", name]).status).toBe(2);
    expect(readFileSync(`${root}/${path}`, "utf8")).toBe(WRITER);
    expect(existsSync(`${root}/.mew/personas/${name}`)).toBe(name === "folder");
  },
);
