import { expect, test } from "vitest";
import { project, WRITER } from "../../test/cli.js";

test("the table gives Wave's four roles their capabilities, in 80 columns", () => {
  const long = `---\nname: ${"long-".repeat(9)}name\nmodel: ${"m".repeat(50)}\n---\n`;
  const { stdout, stderr } = project({ ".claude/agents/a.md": long }).run(["list"]);
  expect(stderr).toBe("");
  const rows = stdout.split(/\n(?! )/);
  const rowOf = (name) => rows.find((row) => row.split(/[\s,]+/).includes(name));
  for (const name of ["auditor", "navigator"])
    expect(rowOf(name)).toMatch(/ allow +deny +cond\. +deny$/m);
  for (const name of ["craftsman", "implementer"])
    expect(rowOf(name)).toMatch(/ allow +allow +allow +deny$/m);
  expect(stdout).toContain(`${"long-".repeat(9)}name`);
  expect(stdout.split("\n").filter((line) => line.length > 80)).toEqual([]);
});

test("the project's personas come first, then the user's, each with a description that fits", () => {
  const { stdout } = project({
    "personas/zebra.md": `---\ndescription: "Two\\nlines ${"語".repeat(60)}"\ntools: Read\n---\n`,
    "home/.claude/agents/writer.md": WRITER,
  }).run(["list"]);
  expect(stdout.split("\n").slice(1, 7)).toEqual([
    expect.stringMatching(/^zebra +project /),
    `  Two lines ${"語".repeat(33)}…`,
    expect.stringMatching(/^writer +user /),
    "  Writes the docs",
    "",
    expect.stringMatching(/^BUILT-IN +READ/),
  ]);
});

test("--json says what shadows what, and what is broken", () => {
  const { root, run } = project({
    "personas/writer.md": WRITER,
    "home/.claude/agents/writer.md": WRITER,
    "personas/bad.md": "---\ntools: [\n---\n",
  });
  const { personas, diagnostics } = JSON.parse(run(["list", "--json"]).stdout);
  expect(personas.find(({ name }) => name === "writer")).toMatchObject({
    description: "Writes the docs",
    source: "project",
    path: `${root}/personas/writer.md`,
    shadows: [{ source: "user", path: `${root}/home/.claude/agents/writer.md` }],
  });
  expect(diagnostics).toMatchObject([{ code: "invalid-yaml", file: `${root}/personas/bad.md` }]);
});

test("commands take names, and resolve extends", () => {
  const { run } = project({
    "personas/scout.md":
      '---\nextends: navigator\ntests: { allow: ["Bash(git log)"], deny: ["Write(a)"] }\n---\n',
  });
  expect(run(["check", "scout", "Write(a)"]).status).toBe(1);
  expect(run(["check", "none", "Write(a)"]).status).toBe(0);
  expect(run(["show", "scuot"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('"scout"'),
  });
  for (const args of [[], ["scout"], ["personas"]]) {
    expect(run(["test", ...args]).stdout).toMatch(/^2 passed, 0 failed\./);
    expect(run(["lint", "--strict", ...args])).toMatchObject({ status: 0, stdout: "" });
  }
});
