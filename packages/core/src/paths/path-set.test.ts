import fc from "fast-check";
import { minimatch } from "minimatch";
import { expect, test } from "vitest";
import { nodeFileSystem } from "../file-system.js";
import { parseRule } from "../persona/rules/parse-rule.js";
import { PathSet } from "./path-set.js";
import { Project } from "./project.js";

const project = new Project("/project", { ...nodeFileSystem, stat: () => undefined });
const joined = (parts, minLength) =>
  fc.array(fc.constantFrom(...parts), { minLength, maxLength: 4 }).map((list) => list.join("/"));
const patterns = fc.array(
  joined(["a", "b", "ab", "*", "**", "*.ts", "a?", "[ab]", ".e*", "{a,b}"], 2),
  { maxLength: 6 },
);
const path = joined(["a", "b", "ab", "a.ts", ".env"], 1);

test("an allow matches what minimatch does, and a deny at least that", () => {
  fc.assert(
    fc.property(patterns, path, (globs, key) => {
      const rules = globs.map((glob) => parseRule(`Read(${glob})`));
      const expected = globs.some((glob) => minimatch(key, glob, { dot: true }));
      expect(new PathSet(rules, "allow", project).match(key) !== undefined).toBe(expected);
      const wide = new PathSet(rules, "restrict", project);
      if (expected) expect(wide.match(key)).toBeDefined();
      if (expected) expect(wide.mayReachInto(key.split("/").slice(0, -1).join("/"))).toBe(true);
    }),
    { seed: 1, numRuns: 3000 },
  );
});

test.each([
  ["./**", "", true],
  ["./*", "", false],
  ["/*", "/", false],
])("whether %s matches the folder %j itself", (pattern, key, expected) => {
  const set = new PathSet([parseRule(`Read(${pattern})`)], "allow", project);
  expect(set.match(key) !== undefined).toBe(expected);
});
