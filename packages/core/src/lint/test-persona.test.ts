import { expect, test } from "vitest";
import { personaOf } from "../../test/project.js";
import { extendPersona, parsePersona, testPersona } from "../index.js";

test("each call is decided whole, and keeps its line", () => {
  const persona = parsePersona(`---
tools: Bash(echo *)
tests:
  deny:
    - Read(.env)
    - Bash(echo a, b)
  allow: Bash(echo a, b), Bash(echo c)
---`);
  expect(testPersona(persona)).toMatchObject([
    { call: "Read(.env)", line: 5, passed: true },
    { call: "Bash(echo a, b)", line: 6, passed: false, decision: { verdict: "allow" } },
    { call: "Bash(echo a, b)", line: 7, passed: true },
    { call: "Bash(echo c)", line: 7, passed: true },
  ]);
});

test.each([
  ["[Bash(a, b)]", "in quotes"],
  ['["git status"]', "not a call"],
  ['["Read(a), Read(b)"]', "its own entry"],
  ["[1]", "must be a list"],
])("tests.allow: %s does not load", (value, fix) => {
  expect(() => parsePersona(`---\ntests:\n  allow: ${value}\n---`)).toThrow(
    new RegExp(`^3: .*${fix}`),
  );
});

test("tests are not inherited", () => {
  const parent = personaOf({ tests: { deny: ["Bash"] } });
  expect(extendPersona(personaOf({ extends: "tester" }), parent).tests).toEqual([]);
});
