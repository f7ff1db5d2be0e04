import { expect, test } from "vitest";
import { project } from "../../test/cli.js";

const MANIFEST = `personas:
  good:
    tools: Read
    tests: { allow: [Read(a)] }
  bad:
    tools: Read
    tests: { allow: [Write(a)] }
`;

test("a failure shows its place, both verdicts and the reason", () => {
  const { run } = project({ "wave.yaml": MANIFEST });
  const { status, stdout } = run(["test"]);
  expect(status).toBe(1);
  expect(stdout).toMatch(
    /wave\.yaml:7: bad: Write\(a\)\n +expected allow, got deny: Write is not in/,
  );
  expect(run(["test", "wave.yaml#good"])).toMatchObject({
    status: 0,
    stdout: "1 passed, 0 failed.\n",
  });
});

test("no tests is no pass", () => {
  expect(project().run(["test", "writer.md"])).toMatchObject({
    status: 1,
    stdout: "",
    stderr: expect.stringContaining("No test was run"),
  });
});

test("a persona that does not load gives 2, and the others still run", () => {
  const { run } = project({ "wave.yaml": MANIFEST, "personas/a.md": "---\ntools: Bash(\n---\n" });
  const { status, stdout } = run(["test", "--json", "."]);
  expect(status).toBe(2);
  expect(JSON.parse(stdout).results).toMatchObject([{ passed: true }, { passed: false }]);
});
