import { hasLimits, type Persona } from "@personakit/core";
import type { Step } from "../model/pipeline.js";
import { textsOf } from "../model/steps.js";

/** Programs and commands that can send something without a token of ours. */
const SENDS = /\b(?:push|publish|curl|wget|ssh|scp|rsync|gh|glab|tea)\b/;

/** Whether a step holds a credential or a tool that can change something outside its workspace, or says that it will. */
export function mayPost(step: Step, persona: Persona | undefined): boolean {
  if (step.exec.type !== "prompt" && step.exec.type !== "command") return false;
  if (textsOf(step).some((text) => SENDS.test(text))) return true;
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
