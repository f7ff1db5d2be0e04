import type { Rule } from "../persona/rules/rule.js";

// A check is synchronous, so one variable serves all, and no part of it has to pass a list along.
let needed: Set<Rule> | undefined;

/** Notes that the call which is being judged relies on a rule. A decision names only one. */
export function noteNeeded(rule: Rule): void {
  needed?.add(rule);
}

/** Runs a check, and adds the rules that it relied on to `rules`. */
export function collectNeeded<Result>(rules: Set<Rule> | undefined, check: () => Result): Result {
  const outer = needed;
  needed = rules;
  try {
    return check();
  } finally {
    needed = outer;
  }
}
