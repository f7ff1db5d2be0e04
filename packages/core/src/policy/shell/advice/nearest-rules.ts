import { describeRule } from "../../../persona/rules/describe-rule.js";
import type { Rule } from "../../../persona/rules/rule.js";
import type { ShellCommand } from "../../../shell/analysis/effects.js";
import { summarize } from "../../decision.js";
import type { Grant } from "../../tool-plan.js";

const LISTED_RULES = 12;
const LISTED_NAMES = 40;

/** Rules that start with the same words. Its parts are worked out once, when a refusal needs them. */
class RuleGroup {
  readonly #rules: Rule[];
  readonly #words: readonly string[];
  #next: Map<string, RuleGroup> | undefined;
  #hint: string | undefined;

  constructor(words: readonly string[], rules: readonly Rule[] = []) {
    this.#words = words;
    this.#rules = [...rules];
  }

  /** The smaller groups, by their next word. */
  get next(): ReadonlyMap<string, RuleGroup> {
    if (this.#next) return this.#next;
    this.#next = new Map();
    for (const rule of this.#rules) {
      const word = rule.scope?.pattern.split(/[\s*]+|:\*/)[this.#words.length];
      if (!word) continue;
      const group = this.#next.get(word) ?? new RuleGroup([...this.#words, word]);
      this.#next.set(word, group);
      group.#rules.push(rule);
    }
    return this.#next;
  }

  get hint(): string {
    this.#hint ??= this.#describe();
    return this.#hint;
  }

  #describe(): string {
    if (this.#rules.length <= LISTED_RULES || this.next.size < 2)
      return `Allowed: ${summarize(this.#rules.map(describeRule))}.`;
    const names = [...this.next.keys()].slice(0, LISTED_NAMES).join(", ");
    const start = this.#words.length > 0 ? ` ${this.#words.join(" ")} with` : "";
    return `Rules allow some uses of${start}: ${names}${this.next.size > LISTED_NAMES ? " and more" : ""}.`;
  }
}

const groups = new WeakMap<Grant, RuleGroup>();

/** Lists an allow list's shell rules. Of many: those that start most like a command, or their next words. */
export function nearestRules(grant: Grant, { words, calls }: ShellCommand): string {
  if (grant.rules.length <= LISTED_RULES) return grant.hint;
  const all = groups.get(grant) ?? new RuleGroup([], grant.rules);
  groups.set(grant, all);
  const program = all.next.get(calls[0]?.name ?? "");
  const word = words.find((each, at) => at > 0 && program?.next.has(each));
  return (program?.next.get(word ?? "") ?? program ?? all).hint;
}
