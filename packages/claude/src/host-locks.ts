import { type Decision, hasLimits, type Persona, type ToolCall } from "@personakit/core";

/** Set in both the environment and our settings, since a settings file beats the former. */
export const LOCKED_ENV = {
  // These two turn hooks off.
  CLAUDE_CODE_SIMPLE: "0",
  CLAUDE_CODE_SAFE_MODE: "0",
  // Teammates are other processes, which our hook does not reach.
  CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS: "0",
};

/** Turns off what Claude Code does without a tool call, which no hook would see. */
export const LOCKED_SETTINGS = {
  disableSkillShellExecution: true,
  // Memory would also be read by the next persona.
  autoMemoryEnabled: false,
};

/** A refusal that comes from the host, and not from a rule. */
export function refusal(reason: string, hint = "Go on without this call."): Decision {
  return { verdict: "deny", rule: null, reason, hint };
}

/** The refusal of a call that would carry the work to a machine without our hook. */
export function refuseRemote(persona: Persona, { tool, input }: ToolCall): Decision | undefined {
  return tool === "Agent" && input?.isolation === "remote" && hasLimits(persona)
    ? refusal("A remote agent is out of the persona's reach.", "Leave out isolation.")
    : undefined;
}
