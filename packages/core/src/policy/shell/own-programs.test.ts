import { expect, test } from "vitest";
import { permit, personaOf } from "../../../test/project.js";
import { advisoryLimits, diffAccess } from "../../index.js";

const allowing = (pattern) =>
  personaOf({ permissions: { allowed_tools: [`Bash(${pattern})`], deny: ["Read(.env)"] } });

test.each([
  ["render *", undefined, true],
  ["render *", { operands: ["read"] }, true],
  ["render *", { operands: ["read"], runsCode: false }, false],
  ["render -F *", { options: { code: "-F" }, runsCode: false }, true],
  ["render show *", { subcommands: { show: { runsCode: false } } }, false],
  ["render show *", { runsCode: false, subcommands: { show: {} } }, false],
  ["render show *", { runsCode: false, subcommands: { show: { runsCode: true } } }, true],
  ["render other *", { runsCode: false, subcommands: { show: {} } }, true],
])("%s, described as %j, runs code: %s", (pattern, render, runsCode) => {
  const limits = advisoryLimits(allowing(pattern), { programs: render && { render } });
  expect(limits.map(({ limit }) => limit)).toEqual(runsCode ? ["Read(.env)"] : []);
});

test("the diff knows that an added program's option executes", () => {
  const programs = { render: { options: { code: "-F" } } };
  const widens = (options) =>
    diffAccess(allowing("render *"), allowing("render -F *"), options).widens;
  expect([widens({}), widens({ programs })]).toEqual([false, true]);
});

test.each([
  [{ write: "-o --out, -l" }],
  [{ "-o --out": "write" }],
  [{ "-o --out": { value: "write" } }],
  [[{ text: "-o --out" }, { write: "-o --out" }]],
])("options may be written as %j", (options) => {
  const { decide } = permit(["Bash"], ["Write(dist/**)"], { programs: { render: { options } } });
  expect(decide("Bash(render --out dist/a)").rule).toBe("Write(dist/**)");
});

test("a misspelt kind of option refuses the program, and names the kinds", () => {
  const { decide } = permit(["Bash"], [], { programs: { render: { options: { wirte: "-o" } } } });
  expect(decide("Bash(render -o a)")).toMatchObject({
    verdict: "deny",
    reason: expect.stringMatching(/"wirte" is no kind of option. Use one of .*write/),
  });
});
