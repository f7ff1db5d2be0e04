import { expect, test } from "vitest";
import { parseScope } from "./scope.js";

test("parses a scope, whatever its spacing and letter case", () => {
  expect(parseScope("issues:read")).toStrictEqual({ resource: "issues", permission: "read" });
  expect(parseScope(" Pulls : WRITE @ My_Token\r\n")).toEqual({
    resource: "pulls",
    permission: "write",
    env: "My_Token",
  });
});

test.each([
  ["isues:read", 'Did you mean "issues"?'],
  ["repo:write", 'Did you mean "repos"?'],
  ["issues:wirte", 'Did you mean "write"?'],
  ["read:packages", 'Did you mean "packages:read"?'],
  ["contents:read", "Choose from: issues, pulls, repos, actions, packages."],
  ["issues", "resource:permission"],
  ["", "resource:permission"],
  ["issues:read:write", "resource:permission"],
  ["issues:read@", "variable's name"],
  ["issues:read@$GH_TOKEN", "variable's name"],
  ["x".repeat(300), "longer than"],
])("refuses %j", (text, advice) => {
  expect(() => parseScope(text)).toThrow(advice);
});

test("does not repeat a token that was pasted in place of a variable", () => {
  expect(() => parseScope(`issues:read@ghp_${"x".repeat(36)}`)).toThrow(/^(?!.*xxx).*hold a token/);
});
