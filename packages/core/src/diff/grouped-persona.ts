import type { Project } from "../paths/project.js";
import type { AllowList, Persona } from "../persona/persona.js";
import type { Rule } from "../persona/rules/rule.js";
import { type Cover, coverBy } from "../policy/cover/cover.js";
import { type ToolPlan, ToolPlanner } from "../policy/tool-plan.js";
import type { ProgramTable } from "../shell/programs/program.js";
import type { ToolProfile } from "../tools/tool-profile.js";

/** The scoped rules that one list has on one tool name. */
export class RuleGroup {
  #cover: Cover | undefined;
  /** Many tools share their groups, so each pair is compared once. */
  readonly #leftOf = new Map<RuleGroup, RuleGroup>();

  constructor(
    readonly kind: "allow" | "ask" | "deny",
    readonly rules: readonly Rule[],
  ) {}

  /** The rules of each group that the `others` do not cover. */
  static uncovered(
    groups: RuleGroup[],
    others: RuleGroup[],
    project: Project,
    programs?: ProgramTable,
  ): RuleGroup[] {
    const largestFirst = [...others].sort((a, b) => b.rules.length - a.rules.length);
    return groups
      .map((group) =>
        largestFirst.reduce((left, other) => other.#leaves(left, project, programs), group),
      )
      .filter(({ rules }) => rules.length > 0);
  }

  #leaves(group: RuleGroup, project: Project, programs?: ProgramTable): RuleGroup {
    const effect = this.kind === "allow" ? "allow" : "restrict";
    this.#cover ??= coverBy(this.rules, effect, project, programs);
    const isLeft = (rule: Rule) => !this.#cover?.(rule, effect);
    const left = this.#leftOf.get(group) ?? new RuleGroup(group.kind, group.rules.filter(isLeft));
    this.#leftOf.set(group, left);
    return left;
  }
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
  readonly #planner: ToolPlanner;

  constructor(readonly persona: Persona) {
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

  /** The plan under the denies and asks alone. */
  restrict(tool: ToolProfile): ToolPlan {
    return this.#planner.plan(tool, []);
  }

  /** The plan under these lists of the condensed. Undefined when the tool is refused. */
  use(tool: ToolProfile, lists = this.certainLists): ToolPlan | undefined {
    // Wording a list's refusal takes time in proportion to its rules.
    if (!lists.every((list) => this.#planner.grants(list, tool))) return undefined;
    const plan = this.#planner.plan(tool, lists);
    return plan.decision.verdict === "deny" ? undefined : plan;
  }

  /** The groups that scoped rules of the condensed stand for. */
  groupsOf(rules: readonly Rule[]): RuleGroup[] {
    return rules.flatMap((rule) => this.#groups.get(rule) ?? []);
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
      if (first.scope) this.#groups.set(first, new RuleGroup(kind, members));
      return first;
    });
  }
}
