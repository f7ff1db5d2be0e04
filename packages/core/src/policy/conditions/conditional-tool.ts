import { memoize } from "../../memoize.js";
import type { Rule } from "../../persona/rules/rule.js";
import type { ToolProfile } from "../../tools/tool-profile.js";
import type { Input, ToolCall } from "../../tools/types.js";
import type { ToolCheck } from "../checks/check.js";
import { noteNeeded } from "../needed-rules.js";
import type { ConditionalRules } from "../tool-plan.js";
import type { Decision } from "../types.js";
import { argumentValues } from "./argument-values.js";
import { ConditionSet } from "./condition-set.js";
import { MissedAllows, spent } from "./explain-miss.js";

/** Calls can bring many sets of rules into force, so compiled checks are dropped past this count. */
const MAX_COMPILED_CHECKS = 2048;

type Decide = ToolCheck["decide"];
type Compile = (rules: ReadonlySet<Rule>, withAsks: boolean) => Decide;

/**
 * Judges a tool that has rules with `when` or `max_calls`. It finds those that hold for a call, and
 * hands the call to the tool's ordinary check, compiled with just these. So they work on every tool.
 */
export class ConditionalTool {
  /** One of the rules, to name when a list says why the tool is conditional. */
  readonly firstRule: Rule;
  readonly #profile: ToolProfile;
  readonly #allows: readonly Rule[];
  readonly #allowing: ConditionSet;
  readonly #restricting: ConditionSet;
  readonly #numbers: Map<Rule, number>;
  readonly #compile: Compile;
  readonly #compiled = new Map<string, Decide>();
  #missed: MissedAllows | undefined;

  constructor(profile: ToolProfile, { allows, restrictions }: ConditionalRules, compile: Compile) {
    this.firstRule = (allows[0] ?? restrictions[0]) as Rule;
    this.#profile = profile;
    this.#allows = allows;
    this.#allowing = new ConditionSet(allows, "allow");
    this.#restricting = new ConditionSet(restrictions, "restrict");
    this.#numbers = new Map([...allows, ...restrictions].map((rule, at) => [rule, at]));
    this.#compile = compile;
  }

  decide(input: Input, cwd: string | undefined, call: ToolCall): Decision {
    const given = memoize((name: string) => argumentValues(this.#profile, input, name));
    const restrictions = this.#restricting.holding(given);
    const holding = this.#allowing.holding(given);
    const under = (allows: readonly Rule[], withAsks = true): Decision =>
      this.#checkUnder(restrictions, allows, withAsks)(input, cwd, call);

    const { isSpent } = call;
    const open = isSpent ? holding.filter((rule) => !rule.maxCalls || !isSpent(rule)) : holding;
    const decision = under(open);
    // Several rules may have the text that a decision names, and differ only in `when`.
    const noteDeciding = (rule: Rule) =>
      rule.when && rule.text === decision.rule && noteNeeded(rule);
    restrictions.forEach(noteDeciding);
    if (decision.verdict !== "deny") open.forEach(noteDeciding);
    const used = holding.filter((rule) => rule.maxCalls && isSpent?.(rule));
    if (decision.verdict !== "deny") {
      if (!isSpent || !holding.some(({ maxCalls }) => maxCalls)) return decision;
      const [free, limited] = split(open, ({ maxCalls }) => !maxCalls);
      // An ask grants by itself, which would lift the count of an allow for the same call.
      const grants = (rules: readonly Rule[]): boolean => under(rules, false).verdict !== "deny";
      if (decision.verdict === "ask" && grants(holding)) {
        if (!grants(open)) return spent(needed(used, open, grants)[0] as Rule);
        return { ...decision, counted: needed(limited, free, grants) };
      }
      const counted = needed(limited, free, (rules) => under(rules).verdict === decision.verdict);
      return { ...under([...free, ...counted]), counted };
    }

    const passes = (rules: readonly Rule[]): boolean => under(rules).verdict !== "deny";
    if (used.length > 0 && passes(holding)) return spent(needed(used, open, passes)[0] as Rule);
    if (holding.length === this.#allows.length) return decision;
    // With every allow in force, a refusal has another cause, and that is the one to tell.
    const widest = under(this.#allows);
    if (widest.verdict === "deny") return widest;
    this.#missed ??= new MissedAllows(this.#allows);
    return this.#missed.explain(widest.rule, this.#allowing.candidates(given), given);
  }

  #checkUnder(restrictions: readonly Rule[], allows: readonly Rule[], withAsks: boolean): Decide {
    const numbers = (rules: readonly Rule[]) => rules.map((rule) => this.#numbers.get(rule)).join();
    const key = `${withAsks};${numbers(restrictions)};${allows === this.#allows ? "all" : numbers(allows)}`;
    let check = this.#compiled.get(key);
    if (!check) {
      if (this.#compiled.size >= MAX_COMPILED_CHECKS) this.#compiled.clear();
      check = this.#compile(new Set([...restrictions, ...allows]), withAsks);
      this.#compiled.set(key, check);
    }
    return check;
  }
}

function split<Item>(items: readonly Item[], test: (item: Item) => boolean): [Item[], Item[]] {
  return [items.filter(test), items.filter((item) => !test(item))];
}

/** Those of the `candidates` without which `suffices` fails, found by halving. `kept` always count. */
function needed(
  candidates: readonly Rule[],
  kept: readonly Rule[],
  suffices: (rules: readonly Rule[]) => boolean,
): readonly Rule[] {
  if (suffices(kept)) return [];
  if (candidates.length <= 1) return candidates;
  const half = candidates.length >> 1;
  const [first, second] = [candidates.slice(0, half), candidates.slice(half)];
  const fromSecond = needed(second, [...kept, ...first], suffices);
  return [...needed(first, [...kept, ...fromSecond], suffices), ...fromSecond];
}
