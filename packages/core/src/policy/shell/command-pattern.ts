import { globsOf } from "../../persona/matching/wildcard.js";
import type { Rule } from "../../persona/rules/rule.js";

/** The pattern of a shell rule, as unquoted words. */
export interface CommandPattern {
  readonly rule: Rule;
  readonly words: readonly string[];
  /** Wildcard patterns over a command's words, joined by spaces. */
  readonly globs: readonly string[];
  /** It has `|`, `&&`, `;` or a redirect, so it is about a line and no single command. */
  readonly hasOperator: boolean;
}

const WORD = /(?:"[^"]*"|'[^']*'|\\.|\S)+/gs;
const QUOTED = /"([^"]*)"|'([^']*)'|\\(.)/gs;

/** Reads a rule's command pattern. `~` stands for `home`, as it does in a command. */
export function parseCommandPattern(rule: Rule, home: string): CommandPattern {
  const written = rule.scope?.pattern ?? "*";
  const spaced = written.replace(/(?<=\S):\*$/, " *");
  // A hook reads hundreds of patterns for one line, and few of them have anything to unquote.
  const words = /["'\\~]/.test(spaced)
    ? (spaced.match(WORD) ?? []).map((word) =>
        word.replace(/^~(?=\/|$)/, () => home).replace(QUOTED, "$1$2$3"),
      )
    : (spaced.match(/\S+/g) ?? []);
  const text = words.join(" ");
  // In `npm run test:*` the colon is also part of a name.
  const named = spaced !== written && words.length > 2 ? [`${text.slice(0, -2)}:*`] : [];
  const hasOperator = /[|&;<>]/.test(spaced.replace(QUOTED, ""));
  return { rule, words, globs: [...globsOf(text), ...named], hasOperator };
}
