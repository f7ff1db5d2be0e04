const ALIAS =
  /^(?:default|inherit|best|haiku|sonnet|opus|opusplan|fable|cheapest|balanced|strongest)(?:\[1m\])?$/i;

/** Whether a name is one of Claude Code's aliases or Wave's tiers, which other hosts do not know. */
export function isModelAlias(name: string): boolean {
  return ALIAS.test(name);
}
