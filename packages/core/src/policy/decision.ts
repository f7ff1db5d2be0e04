import { describeRule } from "../persona/rules/describe-rule.js";
import type { Rule } from "../persona/rules/rule.js";
import type { Decision } from "./types.js";

/** The two verdicts that a matching rule can force. */
export type Restriction = "deny" | "ask";

/** An allow, with the rule that gave it. */
export function allow(rule: string | null, reason: string): Decision {
  return { verdict: "allow", rule, reason, hint: null };
}

/** A refusal, with what would work instead. */
export function deny(rule: string | null, reason: string, hint: string): Decision {
  return { verdict: "deny", rule, reason, hint };
}

/** The decision of a deny or ask rule that matched `subject`, such as "Reading .env". */
export function restrict(
  verdict: Restriction,
  rule: Rule,
  subject: string,
  hint: string,
): Decision {
  const whole = describeRule(rule);
  // The author's reason says it better than a long list of exceptions.
  const isLong = rule.reason !== undefined && !rule.when && whole.length > 120;
  const described = `${isLong ? rule.text : whole}.${authorsReason(rule)}`;
  return verdict === "deny"
    ? deny(rule.text, `${subject} is denied by ${described}`, hint)
    : {
        verdict,
        rule: rule.text,
        reason: `${subject} needs approval under ${described}`,
        hint: "A person must approve this call. Unattended, it is refused.",
      };
}

/** A rule's `reason` as a sentence to add to others, or nothing. */
export function authorsReason({ reason }: Rule): string {
  return reason ? ` ${reason}${/[.!?]$/.test(reason) ? "" : "."}` : "";
}

/** The first few reasons of the allows that a call has missed. */
export function authorsReasons(rules: readonly Rule[]): string {
  return [...new Set(rules.filter(({ reason }) => reason).map(authorsReason))].slice(0, 3).join("");
}

/** The refusal of a call that lacks the argument that a scoped rule is about. */
export function missingArgument(rule: string, tool: string, key: string): Decision {
  const reason = `${tool} is limited by ${rule}, and the call has no "${key}" to check.`;
  return deny(rule, reason, `Pass "${key}" as a string.`);
}

/** The verdicts in order, so that they can be compared. */
export const STRICTNESS = { allow: 0, ask: 1, deny: 2 };

/** The stricter of two decisions. Between equals, the first. */
export function stricter<T extends Decision | undefined>(
  first: T,
  second: Decision | undefined,
): Decision | T {
  if (!second) return first;
  return !first || STRICTNESS[second.verdict] > STRICTNESS[first.verdict] ? second : first;
}

/** Rules or names as a short list for a hint. */
export function summarize(items: readonly string[]): string {
  const unique = [...new Set(items)];
  const shown = unique.slice(0, 12).join(", ");
  return unique.length > 12 ? `${shown} and ${unique.length - 12} more` : shown;
}

/** Shortens text from a call, so that a reason stays readable. */
export function excerpt(text: string): string {
  return text.length > 160 ? `${text.slice(0, 160)}…` : text;
}

/** A refusal as text for the model: why, under which rule, and what would work. */
export function formatRefusal({ rule, reason, hint }: Decision): string {
  const named = rule === null || reason.includes(rule) ? "" : ` (rule: ${rule})`;
  return `Refused by the persona. ${reason}${named}${hint ? ` ${hint}` : ""}`;
}
