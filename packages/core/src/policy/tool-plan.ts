import type { AllowList, Persona } from "../persona/persona.js";
import { describeRule } from "../persona/rules/describe-rule.js";
import type { Condition, Rule } from "../persona/rules/rule.js";
import { profileByName, profileHostTool, type ToolProfile } from "../tools/tool-profile.js";
import type { ToolInfo, ToolTable } from "../tools/types.js";
import { allow, authorsReasons, deny, restrict, summarize } from "./decision.js";
import { otherToolsHint } from "./other-tools-hint.js";
import {
  emptiedBy,
  indexPersona,
  type Lookups,
  type RulesFor,
  restrictedNames,
  whole,
} from "./rule-lookups.js";
import type { Decision } from "./types.js";

/** The scoped rules through which one allow list grants a tool. A call must match one. */
export interface Grant {
  readonly key: string;
  readonly rules: readonly Rule[];
  /** Lists the rules, for a refusal. */
  readonly hint: string;
  /** Their authors' reasons, as sentences to add to a refusal. */
  readonly reasons: string;
}

/** All that a persona says about one tool, before any arguments are known. */
export interface ToolPlan {
  readonly profile: ToolProfile;
  /** The verdict on the name alone. Arguments can only make it stricter. */
  readonly decision: Decision;
  readonly grants: readonly Grant[];
  /** Scoped rules on this very tool. Those on `Read`, `Write`, `Edit` and hosts bind all tools. */
  readonly deny: readonly Rule[];
  readonly ask: readonly Rule[];
  /** An allow spells its name, which lifts a deny on all reads or writes. */
  readonly allowedByName: boolean;
}

/** One tool's rules that hold only for some calls: those with `when` or `max_calls`. */
export interface ConditionalRules {
  readonly allows: readonly Rule[];
  readonly restrictions: readonly Rule[];
}

/** Whether a rule holds only for some calls, whatever its pattern. */
export const isConditional = ({ when, maxCalls }: Rule): boolean =>
  !!when || maxCalls !== undefined;
const ownScoped = (rules: readonly Rule[]): Rule[] =>
  rules.filter(
    ({ tool, scope, when }) => scope && (when || !/^(?:Read|Write|Edit|WebFetch)$/.test(tool)),
  );

/**
 * Applies a persona's lists of names to one tool at a time. It plans for the most that any call may
 * do: every allow holds, and no deny or ask that has a `when`.
 */
export class ToolPlanner {
  readonly #persona: Persona;
  readonly #lookups: Lookups;
  readonly #deny: RulesFor;
  readonly #ask: RulesFor;
  readonly #remove: RulesFor;
  readonly #allow: ReadonlyMap<AllowList, RulesFor>;

  constructor(persona: Persona, lookups = indexPersona(persona), holding?: ReadonlySet<Rule>) {
    const inForce =
      (rulesFor: RulesFor): RulesFor =>
      (spellings) =>
        rulesFor(spellings).filter((rule) => !isConditional(rule) || holding?.has(rule));
    this.#persona = persona;
    this.#lookups = lookups;
    this.#deny = inForce(lookups.deny);
    this.#ask = inForce(lookups.ask);
    this.#remove = lookups.remove;
    this.#allow = holding
      ? new Map([...lookups.allow].map(([list, rulesFor]) => [list, inForce(rulesFor)]))
      : lookups.allow;
  }

  /** The planner for a call that brings just these conditional rules into force. */
  under(holding: ReadonlySet<Rule>, withAsks = true): ToolPlanner {
    if (!withAsks) return new ToolPlanner({ ...this.#persona, ask: [] }, undefined, holding);
    return new ToolPlanner(this.#persona, this.#lookups, holding);
  }

  /** The conditional rules that bear on a tool, if there are any. */
  conditionalRules(
    profile: ToolProfile,
    lists: readonly AllowList[],
  ): ConditionalRules | undefined {
    const { deny, ask } = this.#lookups;
    const granting = lists.flatMap((list) => this.#allowsOf(list, profile)).filter(isConditional);
    const conditional = [deny, ask]
      .flatMap((each) => restricting(each, profile))
      .filter(isConditional);
    if (granting.length + conditional.length === 0) return undefined;
    // An ask that grants a call must also be one that asks about it.
    const asks = new Set(this.#persona.ask);
    const allows = [...new Set(granting)].filter((rule) => !asks.has(rule));
    const restrictions = new Set([...conditional, ...granting.filter((rule) => asks.has(rule))]);
    return { allows, restrictions: [...restrictions] };
  }

  /** An allow that spells a well-known name may mean the user's own tool. A shell stays a shell. */
  profileOf(tool: ToolInfo, table: ToolTable = {}): ToolProfile {
    const profile = profileHostTool(tool, table);
    const isOwn = profile.mapped?.guess && profile.name !== "Bash" && this.isNamed(tool.name);
    return isOwn ? profileByName(tool) : profile;
  }

  /** Whether one list, taken alone, grants a tool at all. */
  grants(list: AllowList, profile: ToolProfile): boolean {
    return (list.readOnly && profile.readOnly) || this.#allowsOf(list, profile).length > 0;
  }

  /** Plans a tool under the allow lists that are in force. */
  plan(profile: ToolProfile, lists: readonly AllowList[]): ToolPlan {
    const { name } = profile;
    const names = restrictedNames(profile);
    const [denies, asks] = [restricting(this.#deny, profile), restricting(this.#ask, profile)];
    const allowedByName = this.isNamed(name, profile.mapped?.hostName);
    const grants: Grant[] = [];
    const planned = (decision: Decision): ToolPlan => ({
      profile,
      grants,
      deny: ownScoped(denies),
      ask: ownScoped(asks),
      allowedByName,
      decision,
    });

    const denial =
      whole(denies) ??
      whole(this.#remove(names)) ??
      this.#bindingRule(this.#deny, profile) ??
      this.#removedWithAllWrites(profile);
    if (denial) {
      const hint = denial.when
        ? otherValues(denial.when)
        : otherToolsHint(this.#persona, this.#lookups);
      return planned(restrict("deny", denial, name, hint));
    }
    const emptied = emptiedBy(this.#persona, name);
    if (emptied) {
      return planned(
        deny(
          emptied,
          `${name} is removed, as ${emptied} is empty.`,
          otherToolsHint(this.#persona, this.#lookups),
        ),
      );
    }

    let decision = allow(null, `Nothing limits ${name}.`);
    for (const list of lists) {
      const rules = this.#allowsOf(list, profile);
      const preset = list.key === "permissionMode" ? "permissionMode: plan" : "preset: readonly";
      const by = list.readOnly && profile.readOnly ? preset : whole(rules)?.text;
      if (by) {
        decision = allow(by, `${name} is allowed by ${by}.`);
      } else if (rules.length > 0) {
        grants.push(this.#grantOf(list, rules));
      } else {
        const rule = list.readOnly ? preset : list.key;
        const reason = list.readOnly
          ? `${name} is not read-only, as ${rule} requires.`
          : `${name} is not in ${rule}.`;
        return planned(deny(rule, reason, otherToolsHint(this.#persona, this.#lookups)));
      }
    }
    const question =
      whole(asks) ?? this.#bindingRule(this.#ask, profile) ?? this.#askOnPatch(profile);
    return planned(question ? restrict("ask", question, name, "") : decision);
  }

  /** Whether an allow spells one of these names. */
  isNamed(name: string, otherName = name): boolean {
    if (name.includes("*")) return false;
    return [...this.#allow.values()].some((rulesFor) =>
      rulesFor([name, otherName]).some(({ tool }) => tool === name || tool === otherName),
    );
  }

  #grantOf({ key }: AllowList, rules: readonly Rule[]): Grant {
    const describe = (rule: Rule): string =>
      describeRule(rule) + (this.#persona.ask.includes(rule) ? " (with approval)" : "");
    let hint: string | undefined;
    return {
      key,
      rules,
      reasons: authorsReasons(rules),
      // Only a refusal needs it, and a list may have hundreds of rules.
      get hint() {
        hint ??= `Allowed: ${summarize(rules.map(describe))}.`;
        return hint;
      },
    };
  }

  #allowsOf(list: AllowList, profile: ToolProfile): Rule[] {
    const rulesFor = this.#allow.get(list);
    const borrowed = grantingTools(profile)
      .filter((like) => !whole([...this.#remove([like]), ...this.#deny([like])]))
      .filter((like) => profile.known || this.#inEveryList([like, ...profile.spellings]))
      .flatMap((like) => rulesFor?.([like]).filter(({ tool }) => tool === like) ?? []);
    return [...(rulesFor?.(profile.spellings) ?? []), ...borrowed];
  }

  /** `Write` in one list and `Edit` in another allow neither, and so must not allow a patch. */
  #inEveryList(names: readonly string[]): boolean {
    return [...this.#allow].every(
      ([list, rulesFor]) => list.fallback || rulesFor(names).length > 0,
    );
  }

  /** A rule on all reads or writes also binds the other tools that do so, unless an allow names them. */
  #bindingRule(
    rulesFor: RulesFor,
    { name, builtIn, known, mapped }: ToolProfile,
  ): Rule | undefined {
    if (this.isNamed(name, mapped?.hostName)) return undefined;
    const action = builtIn?.action;
    const tools: string[] = known ? [known.like] : [];
    if (action === "read" || action === "search") tools.push("Read");
    const edits = known?.like === "Edit" || action === "patch";
    if (action === "edit" || (edits && !this.isNamed("Edit"))) tools.push("Write");
    return rulesFor(tools).find(({ tool, scope }) => !scope && !tool.includes("*"));
  }

  /** An ask on `Write` or `Edit` grants a patch tool, so it must bind that tool too. */
  #askOnPatch(profile: ToolProfile): Rule | undefined {
    if (profile.builtIn?.action !== "patch") return undefined;
    const asks = this.#ask(grantingTools(profile));
    return asks.find(({ tool, scope }) => !scope && !tool.includes("*"));
  }

  /** A patch tool is some hosts' Write and Edit, so it goes when both do. */
  #removedWithAllWrites(profile: ToolProfile): Rule | undefined {
    if (profile.builtIn?.action !== "patch" || this.isNamed(profile.name)) return undefined;
    const rules = grantingTools(profile).map((tool) =>
      whole([...this.#remove([tool]), ...this.#deny([tool])]),
    );
    return rules.every(Boolean) ? rules[0] : undefined;
  }
}

function otherValues(when: readonly Condition[]): string {
  const names = when.map(({ argument }) => argument).join(" or ");
  return `The rule leaves calls with another ${names} alone. A value of the wrong type counts as a match.`;
}

/** The denies or asks on a tool. One with a `when` also binds each tool that its name would grant. */
function restricting(rulesFor: RulesFor, profile: ToolProfile): Rule[] {
  const likes = grantingTools(profile);
  const borrowed = rulesFor(likes).filter(({ tool, when }) => when && likes.includes(tool));
  return [...rulesFor(restrictedNames(profile)), ...borrowed];
}

/** The built-in tools whose allows also grant this one. */
export function grantingTools({ builtIn, known }: ToolProfile): string[] {
  if (builtIn?.action === "patch") return ["Write", "Edit"];
  return known ? [known.like] : [];
}
