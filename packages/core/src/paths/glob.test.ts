import fc from "fast-check";
import { Minimatch } from "minimatch";
import { expect, test } from "vitest";
import { Glob } from "./glob.js";

const NAMES = ["a", "b", "ab", "*"];
const SEGMENTS = ["a", "b", "ab", "*", "**", "**", "?", "a*", "*b", "?*", "[ab]", "[!a]", "\\*"];
const pathsOf = (depth) =>
  depth === 0 ? [[]] : pathsOf(depth - 1).flatMap((path) => NAMES.map((name) => [...path, name]));
const PATHS = [1, 2, 3, 4, 5].flatMap(pathsOf);

const segments = fc.array(fc.constantFrom(...SEGMENTS), { minLength: 1, maxLength: 3 });
const folders = fc.array(fc.constantFrom(...NAMES), { maxLength: 2 });
const check = (...parts) => fc.assert(fc.property(...parts), { seed: 1, numRuns: 300 });

function reference(glob) {
  const matcher = new Minimatch(glob.join("/"), { dot: true });
  return (path) => matcher.match(path.join("/"));
}

test("a glob matches what minimatch does", () => {
  check(segments, (parts) => {
    const glob = new Glob(parts);
    const matched = PATHS.filter(reference(parts));
    expect(PATHS.filter((path) => glob.matches(path)).join()).toBe(matched.join());
    for (const part of glob.fixedParts)
      expect(matched.every((path) => path.join("/").includes(part))).toBe(true);
  });
});

test("a cover has no exception, and no overlap is missed", () => {
  const proofs = { covers: 0, apart: 0 };
  check(segments, segments, (outer, inner) => {
    const [first, second] = [new Glob(outer), new Glob(inner)];
    const shared = PATHS.filter(reference(inner)).map(reference(outer));
    expect(first.covers(first)).toBe(true);
    expect(first.mayOverlap(second)).toBe(second.mayOverlap(first));
    if (first.covers(second)) {
      proofs.covers++;
      expect(shared).not.toContain(false);
    }
    if (!first.mayOverlap(second)) {
      proofs.apart++;
      expect(shared).not.toContain(true);
    }
  });
  expect(proofs.covers).toBeGreaterThan(20);
  expect(proofs.apart).toBeGreaterThan(20);
});

test("what is left beneath a folder is exact", () => {
  const beneath = PATHS.filter(({ length }) => length <= 4);
  check(segments, folders, (parts, folder) => {
    const glob = new Glob(parts);
    const matches = reference(parts);
    const isMatched = (path) => matches([...folder, ...path]);
    const rests = glob.remainders(folder).map(reference);
    expect(beneath.filter((path) => rests.some((rest) => rest(path)) !== isMatched(path))).toEqual(
      [],
    );
    expect(glob.matchesAllIn(folder, false)).toBe(pathsOf(1).every(isMatched));
    expect(glob.matchesAllIn(folder, true)).toBe(beneath.every(isMatched));
  });
});
