import { expandPathPattern } from "../../paths/path-glob.js";
import { isInside, type Project } from "../../paths/project.js";
import type { Persona } from "../../persona/persona.js";
import type { Rule } from "../../persona/rules/rule.js";
import { ProtectedFiles, writeAllowsOf } from "../protected-files.js";

/** The allows that look narrower than `Write` and yet grant more, to every tool that writes. */
export interface NamedWrites {
  /** Those that name a path outside the project, which an unattended run needs. */
  readonly outside: readonly Rule[];
  /** Those that name a protected file, by its pattern. */
  readonly unlocking: ReadonlyMap<string, readonly Rule[]>;
}

/** Finds a persona's named writes. `protect` adds protected files. */
export function namedWrites(
  persona: Persona,
  project: Project,
  protect: readonly string[] = [],
): NamedWrites {
  const allows = writeAllowsOf(persona);
  const outside = allows.filter(({ scope }) =>
    expandPathPattern(scope?.pattern ?? "", "allow", project).some(({ base }) => !isInside(base)),
  );
  if (allows.length === 0) return { outside, unlocking: new Map() };
  return { outside, unlocking: new ProtectedFiles(persona, protect, project).unlocked() };
}
