import { expect, test } from "vitest";
import { project } from "../../test/cli.js";

test("warnings fail only under --strict", () => {
  const { run } = project({ "a.md": "---\ntools: Raed\n---\n" });
  expect(run(["lint", "."])).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^a\.md:2: warning: .*Read\? \[unknown-tool\]\n$/),
  });
  expect(run(["lint", "--strict", "."]).status).toBe(1);
  expect(run(["lint", "--strict", "writer.md"]).status).toBe(0);
});

test("a broken file is an error, and a missing one is bad usage", () => {
  const { run } = project({ "a.md": "---\ntools: Bash(\n---\n" });
  const { status, stdout } = run(["lint", "--json", "."]);
  expect(status).toBe(1);
  expect(JSON.parse(stdout)).toMatchObject({
    diagnostics: [{ severity: "error", code: "invalid-rule", file: "a.md", line: 2 }],
  });
  expect(run(["lint", "missing"]).status).toBe(2);
});

test("a template that would fall back to its raw text is reported", () => {
  const { run } = project({ "a.md": "---\ntemplate: true\n---\n{% if %}" });
  expect(run(["lint", "--strict", "a.md"])).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/a\.md:4: warning/),
  });
});

test("--strict passes what the sandbox holds, with no sandbox here, but not in a subagent", () => {
  const role = "---\nextends: implementer\n---\nBuild it.\n";
  const subagent = '---\nname: sub\ndisallowedTools: ["Read(.env)"]\n---\nBuild it.\n';
  const { run } = project({ "personas/role.md": role, ".claude/agents/sub.md": subagent });
  const names = JSON.parse(run(["list", "--json"]).stdout).personas.map(({ name }) => name);
  expect(names).toEqual(expect.arrayContaining(["role", "sub", "implementer"]));
  const lint = (wanted) => run(["lint", "--strict", ...wanted], { env: { PATH: "" } });
  expect(lint(names.filter((name) => name !== "sub"))).toMatchObject({ status: 0, stdout: "" });
  expect(lint(["sub"])).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/A subagent has no sandbox.*advisory-limit/),
  });
});
