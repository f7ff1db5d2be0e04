import { hasLimits, type Persona } from "@personakit/core";
import type { Step } from "../model/pipeline.js";
import { textsOf } from "../model/steps.js";
import { fillText, type PlaceholderValues } from "../placeholders/syntax.js";

/** Programs and commands that can send something without a token of ours. */
const SENDS = /\b(?:push|publish|curl|wget|ssh|scp|rsync|gh|glab|tea)\b/;

/** Whether a step holds a credential or a tool that can change something outside its workspace, or says that it will. */
export function mayPost(
  step: Step,
  persona: Persona | undefined,
  values: PlaceholderValues,
): boolean {
  if (step.exec.type !== "prompt" && step.exec.type !== "command") return false;
  const suites = step.contracts.flatMap((each) => (each.type === "test_suite" ? each.command : []));
  if ([...textsOf(step), ...suites].some((text) => SENDS.test(fillText(text, values)))) return true;
  if (!persona) return false;
  const { tokenScopes, sandbox, allow } = persona;
  const namesNoMcpTool = allow.some(
    ({ rules, fallback }) => !fallback && rules.every(({ tool }) => /^(?!mcp__)\w+$/.test(tool)),
  );
  return (
    !hasLimits(persona) ||
    tokenScopes.some((scope) => !/:read(?:@|$)/.test(scope)) ||
    Boolean(sandbox?.env?.pass?.length || sandbox?.readable?.length) ||
    (step.exec.type === "prompt" && !namesNoMcpTool)
  );
}
