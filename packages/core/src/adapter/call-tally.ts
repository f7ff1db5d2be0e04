import { identityOf } from "../persona/rules/describe-rule.js";
import type { Rule } from "../persona/rules/rule.js";
import type { CallTally, Decision, Policy } from "../policy/types.js";
import type { ToolCall } from "../tools/types.js";

/** A tally in memory. Give the same one to all the guards of a run or session. */
export function createTally(): CallTally {
  const counts = new Map<string, number>();
  const count = (key: string): number => counts.get(key) ?? 0;
  return {
    count,
    take: (key, limit) => count(key) < limit && !!counts.set(key, count(key) + 1),
    giveBack: (key) => void counts.set(key, count(key) - 1),
  };
}

/** A decision, for which calls have been counted. */
export interface Counted {
  readonly decision: Decision;
  /** Present if any were. Call it once, if the call does not run. */
  readonly giveBack?: (() => void) | undefined;
}

const keys = new WeakMap<Rule, string>();

function keyOf(rule: Rule): string {
  if (!keys.has(rule)) keys.set(rule, identityOf(rule));
  return keys.get(rule) as string;
}

/** Returns a `check` that counts a call at once, so that calls in flight cannot pass a limit together. */
export function countingCheck(
  policy: Pick<Policy, "check">,
  tally: CallTally,
): (call: ToolCall) => Counted {
  const isSpent = (rule: Rule): boolean => tally.count(keyOf(rule)) >= (rule.maxCalls ?? 0);
  return function check(call): Counted {
    const judged = policy.check({ ...call, isSpent });
    if (!judged.counted) return { decision: judged };
    const { counted, ...decision } = judged;
    const taken = counted.filter((rule) => tally.take(keyOf(rule), rule.maxCalls ?? 0));
    const giveBack = (): void => {
      for (const rule of taken) tally.giveBack(keyOf(rule));
    };
    if (taken.length === counted.length) return { decision, giveBack };
    // Another process has just taken the last call.
    giveBack();
    return check(call);
  };
}
