import { identityOf } from "../persona/rules/describe-rule.js";
import type { Rule } from "../persona/rules/rule.js";
import { matchKey } from "../policy/cover/condition-cover.js";

const isCounted = ({ maxCalls }: Rule): boolean => maxCalls !== undefined;

/**
 * Shares out the `max_calls` of the old allows among the new ones that they cover. Counts add up,
 * across tools too, so a call of the old persona is given away only once.
 */
export class CallBudget {
  /** For each old allow, the new ones that draw on it. Rules that are equal share one count. */
  readonly #shares = new Map<string, { total: number; by: Set<string> }>();

  constructor(before: readonly Rule[], after: readonly Rule[]) {
    // A rule that stays has the first claim on its own count.
    const old = before.filter(isCounted);
    for (const keyOf of [identityOf, countedKey, matchKey]) {
      const twins = new Map(old.map((rule) => [keyOf(rule), rule]));
      const served = new Set([...this.#shares.values()].flatMap(({ by }) => [...by]));
      for (const rule of after.filter(isCounted)) {
        const twin = served.has(identityOf(rule)) ? undefined : twins.get(keyOf(rule));
        if (twin && this.canDraw(rule, twin)) this.draw(rule, twin);
      }
    }
  }

  /** Whether an old allow with `max_calls` has enough calls left for a new one. */
  canDraw(rule: Rule, old: Rule): boolean {
    const share = this.#shares.get(identityOf(old));
    if (share?.by.has(identityOf(rule))) return true;
    // One line may run a counted command once, so two rules in its place would allow longer lines.
    if (share && old.scope?.kind === "command") return false;
    return (share?.total ?? 0) + (rule.maxCalls ?? Infinity) <= (old.maxCalls ?? 0);
  }

  draw(rule: Rule, old: Rule): void {
    const share = this.#shares.get(identityOf(old)) ?? { total: 0, by: new Set() };
    this.#shares.set(identityOf(old), share);
    if (!share.by.has(identityOf(rule))) share.total += rule.maxCalls ?? 0;
    share.by.add(identityOf(rule));
  }
}

/** Equal for two rules that match the same calls, and grant as many. */
export const countedKey = (rule: Rule): string => `${matchKey(rule)} ${rule.maxCalls ?? ""}`;
