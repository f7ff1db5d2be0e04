import { expect, test } from "vitest";
import { makeProject, personaOf } from "../../../test/project.js";
import { createPolicy } from "../create-policy.js";
import { needsSandbox } from "../reach/advisory-limits.js";

const policyOf = (permissions) =>
  createPolicy(personaOf({ permissions }), { root: makeProject({}) });

test("outside the sandbox, a push that could reach the default branch needs approval", () => {
  const policy = policyOf({ allowed_tools: ["Bash(git *)"], deny: ["Bash(git push * */HEAD)"] });
  const verdicts = (command) =>
    [true, false].map(
      (sandboxed) => policy.check({ tool: "Bash", input: { command }, sandboxed }).verdict,
    );
  expect(verdicts("git push origin fix")).toEqual(["allow", "ask"]);
  expect(verdicts("git status && time git -C . push")).toEqual(["allow", "ask"]);
  expect(verdicts('git push -u origin "$(git branch --show-current)"')).toEqual(["allow", "deny"]);
  expect(verdicts('git push origin "$(git log -1 --format=%s)"')).toEqual(["deny", "deny"]);
  expect(verdicts("git stash push")).toEqual(["allow", "allow"]);
});

test("such a rule turns the sandbox on", () => {
  const allowed_tools = ["Bash(git push origin *)"];
  const needs = (rule) => needsSandbox(policyOf({ allowed_tools, deny: [rule] }));
  expect(["Bash(git push * */HEAD)", "Bash(git push * main)"].map(needs)).toEqual([true, false]);
});

test("an allow can spell a variable whose value has a space", () => {
  const policy = policyOf({ allowed_tools: ["Bash(GIT_SSH_COMMAND='ssh -4' git push *)"] });
  const verdict = (value) =>
    policy.check({ tool: "Bash", input: { command: `GIT_SSH_COMMAND=${value} git push` } }).verdict;
  expect(['"ssh -4"', '"ssh -4 -v"', "ssh -4"].map(verdict)).toEqual(["allow", "deny", "deny"]);
});
