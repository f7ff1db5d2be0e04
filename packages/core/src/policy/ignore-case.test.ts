import { expect, test } from "vitest";
import { makeProject, personaOf, policyOf } from "../../test/project.js";
import { diffAccess, extendPersona } from "../index.js";

const permissions = { allowed_tools: ["*"], deny: ["Read(secrets/**)", "Write(*.lock)"] };
const ignoring = { permissions: { ...permissions, ignore_case: true } };

test.each(["Read(SECRETS/a)", "Write(yarn.LOCK)", "Bash(cat Secrets/a)", "Bash(grep -r KEY .)"])(
  "%s is denied",
  (call) => {
    const policy = policyOf(ignoring, { root: makeProject({ files: ["Secrets/a"] }) });
    expect([policy.verdict(call), policy.verdict("Read(src/a)")]).toEqual(["deny", "allow"]);
  },
);

test("a child keeps it, and dropping it widens", () => {
  const [strict, plain] = [personaOf(ignoring), personaOf({ permissions })];
  expect(extendPersona(plain, strict).ignoresCase).toBe(true);
  expect([diffAccess(strict, plain).widens, diffAccess(plain, strict).widens]).toEqual([
    true,
    false,
  ]);
});
