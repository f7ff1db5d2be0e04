import { expect, test } from "vitest";
import { project } from "../test/cli.js";

test("each command's help has examples, and fits 80 columns", () => {
  const { run } = project();
  const paths = [[]];
  for (const path of paths) {
    const { status, stdout, stderr } = run([...path, "--help"]);
    expect([status, stderr]).toEqual([0, ""]);
    expect(stdout).toContain(`Examples:\n  ${["persona", ...path].join(" ")}`);
    expect(stdout.split("\n").filter((line) => line.length > 80)).toEqual([]);
    const listed = /\nCommands:\n(.*?)\n\n/s.exec(stdout)?.[1].match(/(?<=^ {2})\w+/gm) ?? [];
    paths.push(...listed.filter((name) => name !== "help").map((name) => [...path, name]));
  }
  expect(paths).toContainEqual(["pipeline", "run"]);
});

test.each([[["run", "scoped.md", "-p", "Go"]], [["chat", "--persona", "scoped.md"]]])(
  "%j takes a token that falls short as a refusal",
  (args) => {
    const { run } = project({ "scoped.md": "---\nname: s\ntoken_scopes: [issues:read]\n---\nHi" });
    expect(run(args)).toMatchObject({ status: 1, stderr: expect.stringContaining("issues:read") });
  },
);

test.each([
  [[], "Usage: persona"],
  [["chekc"], "Did you mean check?"],
  [["check"], "persona check --help"],
  [["pipeline", "run"], "persona pipeline run --help"],
  [["run", "writer.md", "Hello"], "persona run reviewer -p '"],
  [["run", "writer.md", "-p", "-"], "Give a prompt"],
  [["chat", "planner"], "persona chat --persona planner"],
  [["check", "writer.md"], "--stdin"],
  [["check", "writer.md", "Read(a)", "--stdin"], "either"],
  [["check", "writer.md", "Read(a)", "Read(b"], "Read(b"],
  [["check", "writer.md", "Read(a)", "--root", "nowhere"], "not a folder"],
  [["show", "missing.md"], "missing.md"],
  [["show", "typo.md"], "typo.md:3: error:"],
  [["mcp", "writer.md", "--", "node"], "--name"],
  [["mcp", "writer.md", "--name", "fs"], "command"],
  [["mcp", "writer.md", "--call-timeout", "soon"], "seconds above 0"],
])("%j is bad input", (args, message) => {
  const { run } = project({ "typo.md": "---\nname: typo\ntool_deny: [Write]\n---\nHi" });
  const { status, stdout, stderr } = run(args);
  expect([status, stdout]).toEqual([2, ""]);
  expect(stderr).toContain(message);
  expect(stderr).not.toMatch(/^\s+at /m);
});

test.each([
  [["show", "loud.md"]],
  [["show", "loud.md", "--json"]],
  [["check", "writer.md", "Write(\x1b[2J\x9b\u202e)"]],
  [["show", "\x1b[2J\x9b\u202e.md"]],
  [["\x1b[2J\x9b\u202e"]],
])("%j prints control characters as text", (args) => {
  const { run } = project({
    "loud.md": '---\nname: loud\ndescription: "\\e[2J\\x9b"\n---\nHi \x1b[2J\x9b\u202e',
  });
  const { stdout, stderr } = run(args);
  expect(stdout + stderr).toContain("\\u001b[2J\\u009b\\u202e");
  for (const control of "\x1b\x9b\u202e") expect(stdout + stderr).not.toContain(control);
});
