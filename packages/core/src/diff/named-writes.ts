import { expandPathPattern } from "../paths/path-glob.js";
import { isInside, type Project } from "../paths/project.js";
import type { Persona } from "../persona/persona.js";
import type { Rule } from "../persona/rules/rule.js";
import { coverBy } from "../policy/cover/cover.js";
import { hasLimits } from "../policy/create-policy.js";
import { ProtectedFiles, writeAllowsOf } from "../policy/protected-files.js";

/**
 * Finds the new allows that look narrower than `Write` and yet grant more: those that name a
 * protected file, or a path outside the project, which an unattended run needs named.
 */
export function newlyNamedWrites(from: Persona, to: Persona, project: Project): Rule[] {
  const beyond = (rules: readonly Rule[], old: readonly Rule[] = []): Rule[] => {
    const covered = coverBy(old, "allow", project);
    return rules.filter((rule) => !covered(rule));
  };
  const allows = writeAllowsOf(to);
  const outside = allows.filter(({ scope }) =>
    expandPathPattern(scope?.pattern ?? "", "allow", project).some(({ base }) => !isInside(base)),
  );
  const named = beyond(outside, writeAllowsOf(from));
  if (allows.length === 0 || !hasLimits(from)) return named;

  const unlockedBy = (persona: Persona) =>
    new ProtectedFiles({ ...persona, files: from.files }, [], project).unlocked();
  const before = unlockedBy(from);
  return named.concat(
    [...unlockedBy(to)].flatMap(([pattern, rules]) => beyond(rules, before.get(pattern))),
  );
}
