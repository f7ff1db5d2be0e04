import type { Verdict } from "@personakit/core";

/** A rule as a persona file spells it, in its short or its long form. */
export type ImportedRule =
  | string
  | {
      readonly rule: string;
      readonly when?: Record<string, unknown>;
      readonly except?: string[];
      readonly reason?: string;
    };

/** What one of Claude Code's rules becomes. `note` says how the meaning differs, if it does. */
export interface Translation {
  readonly rules: ImportedRule[];
  readonly note?: string | undefined;
}

/** The list that a rule is in, and where its paths start, as patterns of a persona. */
export interface Origin {
  readonly list: Verdict;
  /** The start of `x` and `./x`. */
  readonly cwd: string;
  /** The start of `/x`. */
  readonly base: string;
}

/** An allow that is not carried. */
export const leftOut = (why: string): Translation => ({ rules: [], note: `is left out: ${why}` });

/** The `Tool(scope)` of a rule in either form. */
export const textOf = (rule: ImportedRule): string => (typeof rule === "string" ? rule : rule.rule);

/** A condition of `when` for text in which `*` is anything. */
export function wildcardCondition(text: string): string | { pattern: string } {
  if (!text.includes("*")) return text;
  return { pattern: `(?s)${text.replace(/[\\^$.|?+()[\]{}]/g, "\\$&").replaceAll("*", ".*")}` };
}
