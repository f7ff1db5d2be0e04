/** One way in which zsh reads a line differently from bash. */
export interface ZshDifference {
  /** What zsh does. It completes "zsh …". */
  readonly does: string;
  /** How to write the line so that both shells agree. */
  readonly cure: string;
}

/** Shorthand for the tables of differences. */
export function difference(does: string, cure: string): ZshDifference {
  return { does, cure };
}
