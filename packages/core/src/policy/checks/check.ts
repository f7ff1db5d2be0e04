import type { Persona } from "../../persona/persona.js";
import type { Rule } from "../../persona/rules/rule.js";
import type { ProgramTable } from "../../shell/programs/program.js";
import type { HowItRuns, Input } from "../../tools/types.js";
import { allow, deny } from "../decision.js";
import type { DomainLimits } from "../domain-limits.js";
import type { FileLimits } from "../file-limits.js";
import { noteNeeded } from "../needed-rules.js";
import type { Grant, ToolPlan } from "../tool-plan.js";
import type { Decision } from "../types.js";

/** The compiled judge of one tool's arguments. */
export interface ToolCheck {
  /** A rule that makes the verdict depend on the arguments, if there is one. */
  readonly limit: string | undefined;
  decide(input: Input, cwd: string | undefined, runs?: HowItRuns): Decision;
}

/** What all of a policy's checks share. */
export interface CheckContext {
  /** Without its `when` rules. Those that hold for a call are in the tool's plan. */
  readonly persona: Persona;
  readonly files: FileLimits;
  readonly domains: DomainLimits;
  readonly programs: ProgramTable | undefined;
  /** Plans another tool, as the shell does for `Write`. */
  planTool(name: string): ToolPlan;
  /** The same under the denies and asks alone. */
  restrictTool(name: string): ToolPlan;
  /** For a hint: the host's name for a built-in tool, if it has one that allows all these calls. */
  offered(tool: string, inputs: readonly Input[]): string | undefined;
}

/** The first scoped rule on the tool itself. */
export function ownLimit(plan: ToolPlan): string | undefined {
  return (plan.grants[0]?.rules[0] ?? plan.deny[0] ?? plan.ask[0])?.text;
}

/** The decision once a scoped allow has matched. An ask on the whole tool still stands. */
export function granted(plan: ToolPlan, rule: Rule, subject: string): Decision {
  noteNeeded(rule);
  return plan.decision.verdict === "ask"
    ? plan.decision
    : allow(rule.text, `${subject} is allowed by ${rule.text}.`);
}

/** The refusal of something that none of a list's scoped allows matches. */
export function notGranted({ key, hint, reasons }: Grant, subject: string): Decision {
  return deny(key, `${subject} matches nothing in ${key}.${reasons}`, hint);
}
