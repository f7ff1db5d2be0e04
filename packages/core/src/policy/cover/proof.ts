import type { RuleEffect } from "../../paths/path-glob.js";
import type { Rule } from "../../persona/rules/rule.js";

/** Gives one of the rules that together match all that `rule` does. Undefined means no proof. */
export type Cover = (rule: Rule, effect: RuleEffect) => Rule | undefined;

/** The rule that covers the first part, if every part is covered. */
export function coverOfAll<Part>(
  parts: readonly Part[],
  find: (part: Part) => Rule | undefined,
): Rule | undefined {
  const found = parts.map(find);
  return found.every(Boolean) ? found[0] : undefined;
}
