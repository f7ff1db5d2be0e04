import type { RuleEffect } from "../paths/path-glob.js";
import type { AllowList, Persona } from "../persona/persona.js";
import type { Rule, Scope } from "../persona/rules/rule.js";
import type { Cover } from "../policy/cover/cover.js";
import { grantedBy } from "../policy/rule-lookups.js";
import { isConditional, type ToolPlan, ToolPlanner } from "../policy/tool-plan.js";
import type { ToolProfile } from "../tools/tool-profile.js";
import { CallBudget } from "./call-budget.js";

/** Makes the planner treat a bare rule with `when` or `max_calls` as one for some calls only. */
const SOME_CALLS: Scope = { kind: "name", pattern: "*" };

/** The rules that one list has on some calls of one tool name. */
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
  readonly #unconditional: ToolPlanner;
  #budget = new CallBudget([], []);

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
    const planner = new ToolPlanner(this.condensed);
    this.#planner = planner.under(new Set(this.#groups.keys()));
    this.#unconditional = planner.under(new Set());
  }

  /** Offers the counts of this persona's allows to those of the one that takes its place. */
  shareCallsWith({ persona }: GroupedPersona): void {
    this.#budget = new CallBudget(allowsOf(this.persona), allowsOf(persona));
  }

  /** The tools that this persona names only for some calls, and the next one for others or more. */
  namedLessThan(next: GroupedPersona): Set<string> {
    const [before, after] = [this.#namingGroups(), next.#namingGroups()];
    const namesMore = ([tool, own]: [string, RuleGroup[]]): boolean => {
      if (own.some(({ rules }) => !rules.every(isConditional))) return false;
      const others = after.get(tool) ?? [];
      const rulesOf = (groups: RuleGroup[]) => groups.flatMap(({ rules }) => rules);
      const budget = new CallBudget(rulesOf(own), rulesOf(others));
      return this.#leftOf(others, own, budget).length > 0;
    };
    return new Set([...before].filter(namesMore).map(([tool]) => tool));
  }

  /** The plan under the denies and asks alone, for a call that meets no conditional rule. */
  restrictOtherwise(tool: ToolProfile): ToolPlan {
    return this.#unconditional.plan(tool, []);
  }

  /** The denies and asks with `when` that may bind a tool. An ask also binds the tools that it grants. */
  conditionalRestrictions(tool: ToolProfile): readonly Rule[] {
    return this.#planner.conditionalRules(tool, this.condensed.allow)?.restrictions ?? [];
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
    return this.#leftOf(groups, this.groupsOf(by), this.#budget);
  }

  #leftOf(groups: readonly RuleGroup[], by: RuleGroup[], budget: CallBudget): RuleGroup[] {
    // What is granted without a count must not use one up.
    const ordered = [...by].sort(
      (a, b) => Number(isCounted(a)) - Number(isCounted(b)) || b.rules.length - a.rules.length,
    );
    return groups
      .map((group) => ordered.reduce((left, own) => this.#subtract(left, own, budget), group))
      .filter(({ rules }) => rules.length > 0);
  }

  #subtract(group: RuleGroup, own: RuleGroup, budget: CallBudget): RuleGroup {
    const [effect, conditions] = [effectOf(own), effectOf(group)];
    const seen = this.#compared.get(own) ?? {
      cover: this.coverBy(own.rules, effect),
      left: new Map(),
    };
    const isLeft = (rule: Rule): boolean => {
      if (!isCounted(own)) return !seen.cover(rule, effect, { conditions });
      const among = (accepts: (old: Rule) => boolean) =>
        seen.cover(rule, effect, { conditions, accepts });
      const old = among((each) => budget.canDraw(rule, each));
      if (!old || !among((each) => each === old)) return true;
      budget.draw(rule, old);
      return false;
    };
    const left = seen.left.get(group) ?? { kind: group.kind, rules: group.rules.filter(isLeft) };
    this.#compared.set(own, seen);
    seen.left.set(group, left);
    return left;
  }

  /** By tool, the rules that grant it by its name. Their patterns play no part in that. */
  #namingGroups(): Map<string, RuleGroup[]> {
    const byTool = new Map<string, RuleGroup[]>();
    const { allow } = this.condensed;
    for (const first of new Set(allow.flatMap((list) => grantedBy(list, this.condensed)))) {
      const { kind = "allow", rules = [first] } = this.#groups.get(first) ?? {};
      const bare = rules.map((rule) => ({ ...rule, scope: undefined, except: undefined }));
      const group = { kind, rules: bare };
      if (!byTool.get(first.tool)?.push(group)) byTool.set(first.tool, [group]);
    }
    return byTool;
  }

  #group(kind: RuleGroup["kind"], rules: readonly Rule[]): Rule[] {
    const byTool = new Map<string, [Rule, ...Rule[]]>();
    for (const rule of rules) {
      const key = `${rule.tool} ${!rule.scope} ${!rule.when} ${!rule.maxCalls}`;
      if (!byTool.get(key)?.push(rule)) byTool.set(key, [rule]);
    }
    return [...byTool.values()].map((members) => {
      // A copy, because `extends` puts one rule in several lists.
      const first = { ...members[0] };
      if (isConditional(first)) first.scope ??= SOME_CALLS;
      if (first.scope) this.#groups.set(first, { kind, rules: members });
      return first;
    });
  }
}

const allowsOf = ({ allow }: Persona): Rule[] => allow.flatMap(({ rules }) => rules);
const effectOf = ({ kind }: RuleGroup): RuleEffect => (kind === "allow" ? kind : "restrict");
const isCounted = ({ rules }: RuleGroup): boolean => rules[0]?.maxCalls !== undefined;
