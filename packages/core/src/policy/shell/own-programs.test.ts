import { expect, test } from "vitest";
import { personaOf } from "../../../test/project.js";
import { advisoryLimits, diffAccess } from "../../index.js";

const allowing = (pattern) =>
  personaOf({ permissions: { allowed_tools: [`Bash(${pattern})`], deny: ["Read(.env)"] } });

test.each([
  ["render *", undefined, true],
  ["render *", { operands: ["read"] }, true],
  ["render *", { operands: ["read"], runsCode: false }, false],
  ["render -F *", { options: { "-F": { value: "text", executes: true } }, runsCode: false }, true],
  ["render show *", { subcommands: { show: { runsCode: false } } }, false],
  ["render show *", { runsCode: false, subcommands: { show: {} } }, false],
  ["render show *", { runsCode: false, subcommands: { show: { runsCode: true } } }, true],
  ["render other *", { runsCode: false, subcommands: { show: {} } }, true],
])("%s, described as %j, runs code: %s", (pattern, render, runsCode) => {
  const limits = advisoryLimits(allowing(pattern), { programs: render && { render } });
  expect(limits.map(({ limit }) => limit)).toEqual(runsCode ? ["Read(.env)"] : []);
});

test("the diff knows that an added program's option executes", () => {
  const programs = { render: { options: { "-F": { value: "text", executes: true } } } };
  const widens = (options) =>
    diffAccess(allowing("render *"), allowing("render -F *"), options).widens;
  expect([widens({}), widens({ programs })]).toEqual([false, true]);
});
