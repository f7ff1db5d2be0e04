import { memoize } from "../../memoize.js";
import { describeRule, describeWanted } from "../../persona/rules/describe-rule.js";
import type { Condition, Rule } from "../../persona/rules/rule.js";
import { authorsReason, deny, excerpt, summarize } from "../decision.js";
import type { Decision } from "../types.js";
import { compileCondition, MISSING } from "./condition.js";
import type { Arguments } from "./condition-set.js";

/** A refusal goes by the closest of this many rules. */
const COMPARED_RULES = 5;

/** The refusal of a call that only an allow with no calls left would grant. */
export function spent(rule: Rule): Decision {
  const calls = rule.maxCalls === 1 ? "its one call" : `its ${rule.maxCalls} calls`;
  return deny(
    rule.text,
    `${rule.text} has granted ${calls} (max_calls).${authorsReason(rule)}`,
    "Go on without it, and tell the user what is left to do.",
  );
}

/** Words the refusal of a call that a tool's allows would grant, if it met the `when` of one. */
export class MissedAllows {
  readonly #allows: readonly Rule[];
  readonly #hint: string;
  readonly #byText = memoize((text) => this.#allows.filter((rule) => rule.text === text));

  constructor(allows: readonly Rule[]) {
    this.#allows = allows.filter(({ when }) => when);
    this.#hint = `Allowed: ${summarize(this.#allows.map(describeRule))}.`;
  }

  /** `granting` is the text of a rule whose scope covers the call. `near` share a value with it. */
  explain(granting: string | null, near: readonly Rule[], given: Arguments): Decision {
    const covering = this.#byText(granting ?? "");
    const rules = covering.length > 0 ? covering : this.#allows;
    const alike = near.slice(0, COMPARED_RULES).filter(({ text }) => text === granting);
    let closest = { rule: rules[0] as Rule, misses: [] as Condition[] };
    for (const rule of [...alike, ...rules.slice(0, COMPARED_RULES)]) {
      const misses = (rule.when ?? []).filter(
        (condition) => !compileCondition(condition, "allow")(given(condition.argument)),
      );
      const isCloser = closest.misses.length === 0 || misses.length < closest.misses.length;
      if (misses.length > 0 && isCloser) closest = { rule, misses };
    }
    const { rule, misses } = closest;
    const problems = misses.map((condition) => problemWith(condition, given)).join("; ");
    const reason = `The call is outside the \`when\` of ${rule.text}: ${problems}.`;
    return deny(rule.text, reason + authorsReason(rule), this.#hint);
  }
}

function problemWith(condition: Condition, given: Arguments): string {
  const meets = compileCondition(condition, "allow");
  const value = given(condition.argument).find((each) => !meets([each]));
  let shown = "of another type";
  if (value === MISSING) shown = "missing";
  else if (typeof value === "string") shown = JSON.stringify(excerpt(value));
  else if (value === null || /^(?:number|boolean)$/.test(typeof value)) shown = String(value);
  return `${condition.argument} must be ${describeWanted(condition)}, and is ${shown}`;
}
