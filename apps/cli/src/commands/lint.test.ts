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
