import type { RuleEffect } from "../paths/path-glob.js";
import type { AllowList, Persona } from "../persona/persona.js";
import type { Rule } from "../persona/rules/rule.js";
import type { Cover } from "../policy/cover/cover.js";
import { type ToolPlan, ToolPlanner } from "../policy/tool-plan.js";
import type { ToolProfile } from "../tools/tool-profile.js";

/** The scoped rules that one list has on one tool name. */
export interface RuleGroup {
  readonly kind: "allow" | "ask" | "deny";
  readonly rules: readonly Rule[];
}

/**
 * One of the two personas in a comparison. Its plans hold one rule in place of each `RuleGroup`, so
 * that planning many tools does not go over the same scoped rules again and again.
 */
export class GroupedPersona {
  /** The persona with one rule for each group. */
  readonly condensed: Persona;
  /** The allow lists that apply on every host. One with a fallback may limit nothing. */
  readonly certainLists: readonly AllowList[];
  readonly #groups = new Map<Rule, RuleGroup>();
  /** Many tools share their groups, so each pair is compared once. */
  readonly #compared = new Map<RuleGroup, { cover: Cover; left: Map<RuleGroup, RuleGroup> }>();
  readonly #planner: ToolPlanner;

  constructor(
    readonly persona: Persona,
    readonly coverBy: (rules: readonly Rule[], effect: RuleEffect) => Cover,
  ) {
    this.condensed = {
      ...persona,
      allow: persona.allow.map((list) => ({ ...list, rules: this.#group("allow", list.rules) })),
      ask: this.#group("ask", persona.ask),
      deny: this.#group("deny", persona.deny),
      remove: this.#group("deny", persona.remove),
    };
    this.certainLists = this.condensed.allow.filter(({ fallback }) => !fallback);
    this.#planner = new ToolPlanner(this.condensed);
  }

  /** Whether an allow spells this name. */
  names(tool: string): boolean {
    return this.#planner.isNamed(tool);
  }

  /** The plan under the denies and asks alone. */
  restrict(tool: ToolProfile): ToolPlan {
    return this.#planner.plan(tool, []);
  }

  /** The plan under these lists of `condensed`. Undefined when the tool is refused. */
  use(tool: ToolProfile, lists = this.certainLists): ToolPlan | undefined {
    // Wording a list's refusal takes time in proportion to its rules.
    if (!lists.every((list) => this.#planner.grants(list, tool))) return undefined;
    const plan = this.#planner.plan(tool, lists);
    return plan.decision.verdict === "deny" ? undefined : plan;
  }

  /** The groups that scoped rules of `condensed` stand for. */
  groupsOf(rules: readonly Rule[]): RuleGroup[] {
    return rules.flatMap((rule) => this.#groups.get(rule) ?? []);
  }

  /** What is left of each group once these rules of `condensed` have covered what they can. */
  uncovered(groups: readonly RuleGroup[], by: readonly Rule[]): RuleGroup[] {
    const largestFirst = this.groupsOf(by).sort((a, b) => b.rules.length - a.rules.length);
    return groups
      .map((group) => largestFirst.reduce((left, own) => this.#subtract(left, own), group))
      .filter(({ rules }) => rules.length > 0);
  }

  #subtract(group: RuleGroup, own: RuleGroup): RuleGroup {
    const effect = own.kind === "allow" ? "allow" : "restrict";
    const seen = this.#compared.get(own) ?? {
      cover: this.coverBy(own.rules, effect),
      left: new Map(),
    };
    const isLeft = (rule: Rule) => !seen.cover(rule, effect);
    const left = seen.left.get(group) ?? { kind: group.kind, rules: group.rules.filter(isLeft) };
    this.#compared.set(own, seen);
    seen.left.set(group, left);
    return left;
  }

  #group(kind: RuleGroup["kind"], rules: readonly Rule[]): Rule[] {
    const byTool = new Map<string, [Rule, ...Rule[]]>();
    for (const rule of rules) {
      const key = rule.scope ? `${rule.tool}()` : rule.tool;
      if (!byTool.get(key)?.push(rule)) byTool.set(key, [rule]);
    }
    return [...byTool.values()].map((members) => {
      // A copy, because `extends` puts one rule in several lists.
      const first = { ...members[0] };
      if (first.scope) this.#groups.set(first, { kind, rules: members });
      return first;
    });
  }
}
