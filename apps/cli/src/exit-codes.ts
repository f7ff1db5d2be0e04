/** What the process's status means. Where several apply, the highest wins. */
export const EXIT = {
  ok: 0,
  refused: 1,
  badInput: 2,
  /** What a shell reports after Ctrl-C: 128 + SIGINT. */
  stopped: 130,
  /** What a shell reports for a program whose reader went away: 128 + SIGPIPE. */
  brokenPipe: 141,
} as const;
