const MB = 1024 * 1024;

/** Input past one of these is refused. Below them, time and memory grow linearly. */
export const LIMITS = Object.freeze({
  personaBytes: MB,
  manifestBytes: 5 * MB,
  rules: 10_000,
  ruleLength: 4096,
  braceAlternatives: 256,
  pathLength: 4096,
  shellLineLength: MB,
  nesting: 100,
  /** Files and folders looked at to judge one call. */
  walkedEntries: 1_000_000,
  mcpMessageBytes: 64 * MB,
});
