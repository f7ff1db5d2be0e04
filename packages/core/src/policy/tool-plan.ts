import { LiteralIndex } from "../persona/matching/literal-index.js";
import { compileWildcard } from "../persona/matching/wildcard.js";
import type { AllowList, Persona } from "../persona/persona.js";
import type { Rule } from "../persona/rules/rule.js";
import { profileByName, profileHostTool, type ToolProfile } from "../tools/tool-profile.js";
import type { ToolInfo, ToolTable } from "../tools/types.js";
import { allow, deny, restrict, summarize } from "./decision.js";
import { DOMAINS_KEY } from "./domain-limits.js";
import type { Decision } from "./types.js";

/** The scoped rules through which one allow list grants a tool. A call must match one. */
export interface Grant {
  readonly key: string;
  readonly rules: readonly Rule[];
  /** Lists the rules, for a refusal. */
  readonly hint: string;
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

/** Finds the rules that name a tool under any of these spellings, in the order written. */
type RulesFor = (spellings: readonly string[]) => Rule[];

function indexByTool(rules: readonly Rule[], fold: (name: string) => string): RulesFor {
  if (rules.length === 0) return () => [];
  // Most rules name one tool, and an automaton costs more to build than a short run saves.
  const named = new Map<string, number[]>();
  const patterns: { order: number; name: string; matches: (name: string) => boolean }[] = [];
  rules.forEach(({ tool }, order) => {
    const name = fold(tool);
    if (name.includes("*")) patterns.push({ order, name, matches: compileWildcard(name) });
    else if (!named.get(name)?.push(order)) named.set(name, [order]);
  });
  const index =
    patterns.length > 0 ? new LiteralIndex(patterns, ({ name }) => name.split("*")) : undefined;
  return (spellings) => {
    const found: number[] = [];
    for (const spelling of spellings) {
      const name = fold(spelling);
      named.get(name)?.forEach((order) => {
        found.push(order);
      });
      index?.find(name, ({ order, matches }) => {
        if (matches(name)) found.push(order);
        return false;
      });
    }
    const ordered = found.length > 1 ? [...new Set(found)].sort((a, b) => a - b) : found;
    return ordered.map((order) => rules[order] as Rule);
  };
}

const exact = (name: string): string => name;
const anyCase = (name: string): string => name.toLowerCase();
const whole = (rules: readonly Rule[]): Rule | undefined => rules.find(({ scope }) => !scope);
const ownScoped = (rules: readonly Rule[]): Rule[] =>
  rules.filter(({ tool, scope }) => scope && !/^(?:Read|Write|Edit|WebFetch)$/.test(tool));

/** The rules through which a list grants calls, with or without approval. */
export function grantedBy({ rules, grantsAsks }: AllowList, { ask }: Persona): readonly Rule[] {
  return grantsAsks ? [...rules, ...ask] : rules;
}

/** Applies a persona's lists of names to one tool at a time. */
export class ToolPlanner {
  readonly #persona: Persona;
  readonly #deny: RulesFor;
  readonly #ask: RulesFor;
  readonly #remove: RulesFor;
  readonly #allow: Map<AllowList, RulesFor>;
  readonly #hint: string;

  constructor(persona: Persona) {
    this.#persona = persona;
    this.#deny = indexByTool(persona.deny, anyCase);
    this.#ask = indexByTool(persona.ask, anyCase);
    this.#remove = indexByTool(persona.remove, anyCase);
    this.#allow = new Map(
      persona.allow.map((list) => [list, indexByTool(grantedBy(list, persona), exact)]),
    );
    const listed = persona.allow.find(({ rules }) => !rules.some(({ tool }) => tool === "*"));
    this.#hint = listed ? `Use another tool. ${describeList(listed)}` : "Use another tool.";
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
    const { name, spellings } = profile;
    // A client behind the gateway sees an MCP tool's own name, and people deny what they see.
    const otherName = profile.builtIn?.action === "shell" ? "Bash" : profile.mcpName;
    const names = otherName ? [...spellings, otherName] : spellings;
    const [denies, asks] = [this.#deny(names), this.#ask(names)];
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
    if (denial) return planned(restrict("deny", denial, name, this.#hint));
    const emptied = this.#emptiedBy(name);
    if (emptied) {
      return planned(deny(emptied, `${name} is removed, as ${emptied} is empty.`, this.#hint));
    }

    let decision = allow(null, `Nothing limits ${name}.`);
    for (const list of lists) {
      const rules = this.#allowsOf(list, profile);
      const preset = list.key === "permissionMode" ? "permissionMode: plan" : "preset: readonly";
      const by = list.readOnly && profile.readOnly ? preset : whole(rules)?.text;
      if (by) {
        decision = allow(by, `${name} is allowed by ${by}.`);
      } else if (rules.length > 0) {
        grants.push({
          key: list.key,
          rules,
          hint: `Allowed: ${summarize(rules.map((rule) => (this.#persona.ask.includes(rule) ? `${rule.text} (with approval)` : rule.text)))}.`,
        });
      } else {
        const rule = list.readOnly ? preset : list.key;
        const reason = list.readOnly
          ? `${name} is not read-only, as ${rule} requires.`
          : `${name} is not in ${rule}.`;
        return planned(deny(rule, reason, describeList(list)));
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

  #emptiedBy(name: string): string | undefined {
    const { allowedDomains, skills } = this.#persona;
    if (name === "Skill") return skills?.length === 0 ? "skills" : undefined;
    const online = name === "WebFetch" || name === "WebSearch";
    return online && allowedDomains?.length === 0 ? DOMAINS_KEY : undefined;
  }
}

function describeList({ rules, readOnly }: AllowList): string {
  const allowed = [...(readOnly ? ["read-only tools"] : []), ...rules.map(({ text }) => text)];
  return allowed.length > 0
    ? `Allowed: ${summarize(allowed)}.`
    : "This persona has no tools. Answer in text.";
}

/** The built-in tools whose allows also grant this one. */
function grantingTools({ builtIn, known }: ToolProfile): string[] {
  if (builtIn?.action === "patch") return ["Write", "Edit"];
  return known ? [known.like] : [];
}
