import type { Diagnostic, Place } from "../diagnostics.js";
import type { Project } from "../paths/project.js";
import type { Persona } from "../persona/persona.js";
import type { Rule } from "../persona/rules/rule.js";
import type { ToolPlanner } from "../policy/tool-plan.js";
import type { PolicyOptions } from "../policy/types.js";

/** Options of `lintPersona` and `lintPersonas`. */
export interface LintOptions extends PolicyOptions {
  /** The host's own tools, which rules may name beside the built-in ones. */
  readonly tools?: readonly string[];
}

/** What every check of one persona is given. */
export interface LintContext {
  readonly persona: Persona;
  readonly options: LintOptions;
  readonly project: Project;
  readonly planner: ToolPlanner;
  /** The allows that open a protected file, a credential store or a path outside the project to every tool. */
  readonly namingRules: ReadonlySet<Rule>;
}

/** A warning about what is written at a place. */
export function warning(code: string, message: string, { file, line }: Place): Diagnostic {
  return { severity: "warning", code, message, file, line };
}
