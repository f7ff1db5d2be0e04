import type { Diagnostic } from "../diagnostics.js";
import { nodeFileSystem } from "../file-system.js";
import type { FoundPersonas } from "../formats/persona-files.js";
import { Project } from "../paths/project.js";
import { forAnyCall } from "../persona/for-any-call.js";
import type { Persona } from "../persona/persona.js";
import { asParent, onlyRestricts } from "../persona/rule-set.js";
import { ClosedStores } from "../policy/closed-stores.js";
import { ProtectedFiles } from "../policy/protected-files.js";
import { ToolPlanner } from "../policy/tool-plan.js";
import { conditionMistakes } from "./checks/condition-mistakes.js";
import { deadRules } from "./checks/dead-rules.js";
import { idleExceptions } from "./checks/idle-exceptions.js";
import { idleLimits } from "./checks/idle-limits.js";
import { openDoors, unenforcedLimits } from "./checks/loose-limits.js";
import { pathMistakes } from "./checks/path-mistakes.js";
import { redundantRules } from "./checks/redundant-rules.js";
import { idleSandboxKeys, sandboxMistakes } from "./checks/sandbox-keys.js";
import { shadowedRules } from "./checks/shadowed-rules.js";
import { unknownTools } from "./checks/unknown-tools.js";
import { type LintOptions, warning } from "./lint-context.js";

export type { LintOptions };

/**
 * Finds mistakes in a persona that loads, its load warnings included, in the order of their lines.
 * While `extends` is unresolved, only the persona's own rules are checked.
 */
export function lintPersona(persona: Persona, options: LintOptions = {}): Diagnostic[] {
  const project = new Project(options.root ?? ".", options.fs ?? nodeFileSystem);
  const general = forAnyCall(persona);
  const context = {
    persona: { ...asParent(persona), extends: undefined },
    options,
    project,
    namingRules: new Set([
      ...new ProtectedFiles(general, options.protect ?? [], project).namedWrites().flat(),
      ...new ClosedStores(general, project).namedReads().flat(),
    ]),
    planner: new ToolPlanner(asParent(persona)),
  };
  const checks = [
    unknownTools,
    pathMistakes,
    deadRules,
    shadowedRules,
    redundantRules,
    idleLimits,
    idleExceptions,
    conditionMistakes,
    sandboxMistakes,
  ];
  // With no allow list of its own, a child has its parent's tools, and a rule set its child's.
  const borrowsTools = persona.extends !== undefined || onlyRestricts(persona);
  if (!borrowsTools || context.persona.allow.length > 0) {
    checks.push(openDoors, unenforcedLimits);
  }
  if (persona.extends === undefined) checks.push(idleSandboxKeys);
  return tidy([...persona.diagnostics, ...checks.flatMap((check) => [...check(context)])]);
}

/** Lints personas that were loaded together, and reports those that did not load. */
export function lintPersonas(
  { root, personas, diagnostics }: FoundPersonas,
  options: LintOptions = {},
): Diagnostic[] {
  if (personas.length + diagnostics.length === 0) {
    const message = "No persona was found. Name a persona file, or a folder that holds one.";
    return [warning("no-personas", message, {})];
  }
  const found = personas.flatMap((persona) =>
    // What is written in a parent is for the parent's own lint.
    lintPersona(persona, { ...options, root }).filter(({ file }) => !file || file === persona.path),
  );
  return tidy([...diagnostics, ...found]);
}

/** Sorts by place, and drops repeats: the personas of a manifest share their adapter's rules. */
function tidy(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  const unique = new Map(
    diagnostics.map((each) => [`${each.file}:${each.line}:${each.message}`, each]),
  );
  return [...unique.values()].sort(
    ({ file: a = "", line: x = 0 }, { file: b = "", line: y = 0 }) =>
      a === b ? x - y : a < b ? -1 : 1,
  );
}
