import { type ParsedScript, parse } from "unbash";
import { LIMITS } from "../../limits.js";

/** Well past the nesting limit, since quoted text counts here too. */
const MAX_OPEN = 10 * LIMITS.nesting;

/** Parses a script. The parser's time grows faster than the text with open substitutions, so many are refused first. */
export function parseScript(text: string): ParsedScript {
  let open = 0;
  for (const [mark] of text.length > MAX_OPEN ? text.matchAll(/[$<>]\(|\)/g) : []) {
    open = mark === ")" ? Math.max(open - 1, 0) : open + 1;
    if (open > MAX_OPEN) throw new Error(`it nests over ${LIMITS.nesting} deep`);
  }
  return parse(text);
}
