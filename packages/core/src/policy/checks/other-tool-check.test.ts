import { describe, expect, test } from "vitest";
import { permit } from "../../../test/project.js";

describe("a pattern that is meant for an argument", () => {
  test.each([
    ["mcp__mail__send(*@acme.com)", { to: "b@other.example, a@acme.com" }],
    ["mcp__mail__send(*@acme.com)", { to: "b@other.example", attachment_path: "a@acme.com" }],
    ["mcp__db__query(SELECT *)", { sql: "SELECT 1" }],
    ["mcp__net__ping(*.acme.com)", { target: "other.example/a.acme.com" }],
    ["mcp__chat__post(general)", { to: "general" }],
  ])("%s never allows %j, and points to when", (rule, input) => {
    const decision = permit([rule]).check({ tool: rule.split("(")[0], input });
    expect(decision).toMatchObject({ verdict: "deny", hint: expect.stringContaining("`when`") });
  });

  test("is a warning in an allow, and an error in a deny", () => {
    const rule = "mcp__db__query(SELECT *)";
    expect(permit([rule]).persona.diagnostics[0].message).toContain("when:");
    expect(() => permit(["*"], [rule])).toThrow("when:");
  });
});

test.each([
  ["mcp__memory__create_relations", { relations: [{ from: ".env", to: "secrets" }] }, "allow"],
  ["mcp__text__translate", { from: "en", to: "secrets" }, "allow"],
  ["mcp__text__translate", { source: "secrets/a.txt" }, "deny"],
  ["mcp__box__copy", { from: "secrets", to: "b" }, "deny"],
  ["mcp__memory__create_entities", { file: "secrets/a.txt" }, "deny"],
])("a key such as `to` names a file only where it can: %s %j", (tool, input, verdict) => {
  expect(permit(["*"], ["Read(secrets/**)", "Read(.env)"]).check({ tool, input }).verdict).toBe(
    verdict,
  );
});
