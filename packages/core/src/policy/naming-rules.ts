import type { Glob } from "../paths/glob.js";
import { absoluteGlob, expandPathPattern, type RuleEffect } from "../paths/path-glob.js";
import type { Project } from "../paths/project.js";
import { expandBraces } from "../persona/rules/path-pattern.js";
import type { Rule } from "../persona/rules/rule.js";

/** The rules that spell a pattern's last name in its own place: `src/hooks/**` does not name `.git/hooks`. */
export function rulesNaming(pattern: string, rules: readonly Rule[], project: Project): Rule[] {
  if (rules.length === 0) return [];
  const lastNames = expandBraces(pattern).flatMap((each) => namesIn(each).slice(-1));
  const names = new Set(lastNames.map(({ name }) => name.replace(/\[(\w)\]/, "$1")));
  const spellsName = (allowed: string): boolean =>
    [...names].some((name) => allowed.includes(name));
  const globsOf = (text: string, effect: RuleEffect): Glob[] =>
    expandPathPattern(text, effect, project).map((glob) => absoluteGlob(glob, project));
  let places: Glob[] | undefined;
  let files: Glob[] | undefined;
  const reaches = (allowed: string, globs: readonly Glob[]): boolean =>
    globsOf(allowed, "allow").some((own) => globs.some((glob) => own.mayOverlap(glob)));
  function isNaming(allowed: string): boolean {
    places ??= lastNames.flatMap(({ place }) => globsOf(place, "restrict"));
    const ownPlaces = places;
    files ??= globsOf(pattern, "restrict");
    return (
      namesIn(allowed).some(({ name, place }) => names.has(name) && reaches(place, ownPlaces)) &&
      reaches(allowed, files)
    );
  }
  return rules.filter(({ scope }) =>
    expandBraces(scope?.pattern ?? "").some((allowed) => spellsName(allowed) && isNaming(allowed)),
  );
}

/** The parts without a wildcard of a brace-free pattern, each with the pattern that ends at it. */
function namesIn(pattern: string): { name: string; place: string }[] {
  const parts = pattern.split("/");
  return parts.flatMap((name, at) => {
    if (/^[.~]?$|\*/.test(name)) return [];
    // Cut down to one name, `docs/**` would match at any depth.
    const place = at === 0 && parts.length > 1 ? `./${name}` : parts.slice(0, at + 1).join("/");
    return { name, place };
  });
}
