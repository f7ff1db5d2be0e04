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
