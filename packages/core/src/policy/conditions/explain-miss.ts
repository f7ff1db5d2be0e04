import { describeRule, describeWanted } from "../../persona/rules/describe-rule.js";
import type { Condition, Rule } from "../../persona/rules/rule.js";
import { authorsReason, deny, excerpt, summarize } from "../decision.js";
import type { Decision } from "../types.js";
import { compileCondition, MISSING } from "./condition.js";
import type { Arguments } from "./condition-set.js";

/** A refusal goes by the closest of this many rules. */
const COMPARED_RULES = 20;

/** The refusal of a call that only an allow with no calls left would grant. */
export function spent(rule: Rule): Decision {
  const calls = rule.maxCalls === 1 ? "its one call" : `its ${rule.maxCalls} calls`;
  return deny(
    rule.text,
    `${rule.text} has granted ${calls} (max_calls).${authorsReason(rule)}`,
    "Go on without it, and tell the user what is left to do.",
  );
}

/** The refusal of a call that these allows would grant, if it met the `when` of one. */
export function unmet(rules: readonly Rule[], given: Arguments): Decision {
  const compared = rules.slice(0, COMPARED_RULES);
  const misses = compared.map((rule) => ({
    rule,
    problems: (rule.when ?? []).flatMap((condition) => problemWith(condition, given) ?? []),
  }));
  const { rule, problems } = misses.reduce((a, b) =>
    b.problems.length < a.problems.length ? b : a,
  );
  return deny(
    rule.text,
    `The call is outside the \`when\` of ${rule.text}: ${problems.join("; ")}.${authorsReason(rule)}`,
    `Allowed: ${summarize(compared.map(describeRule), rules.length - compared.length)}.`,
  );
}

function problemWith(condition: Condition, given: Arguments): string | undefined {
  const meets = compileCondition(condition, "allow");
  const values = given(condition.argument);
  const at = values.findIndex((value) => !meets([value]));
  if (at < 0) return undefined;
  const value = values[at];
  let shown = "of another type";
  if (value === MISSING) shown = "missing";
  else if (typeof value === "string") shown = JSON.stringify(excerpt(value));
  else if (value === null || /^(?:number|boolean)$/.test(typeof value)) shown = String(value);
  return `${condition.argument} must be ${describeWanted(condition)}, and is ${shown}`;
}
