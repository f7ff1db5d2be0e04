import { LiteralIndex } from "../persona/matching/literal-index.js";
import { compileWildcard } from "../persona/matching/wildcard.js";
import type { AllowList, Persona } from "../persona/persona.js";
import type { Rule } from "../persona/rules/rule.js";
import type { ToolProfile } from "../tools/tool-profile.js";
import { DOMAINS_KEY } from "./domain-limits.js";

/** Finds the rules that name a tool under any of these spellings, in the order written. */
export type RulesFor = (spellings: readonly string[]) => readonly Rule[];

/** The rules that name tools in one way, and their places in the list. */
interface Group {
  readonly rules: Rule[];
  readonly places: number[];
}

function indexByTool(rules: readonly Rule[], fold: (name: string) => string): RulesFor {
  if (rules.length === 0) return () => [];
  const groups = new Map<string, Group>();
  const patterns: { group: Group; name: string; matches: (name: string) => boolean }[] = [];
  rules.forEach((rule, place) => {
    const name = fold(rule.tool);
    let group = groups.get(name);
    if (!group) {
      group = { rules: [], places: [] };
      groups.set(name, group);
      if (name.includes("*")) patterns.push({ group, name, matches: compileWildcard(name) });
    }
    group.rules.push(rule);
    group.places.push(place);
  });
  // Most rules name one tool, and an automaton costs more to build than a short run saves.
  const index =
    patterns.length > 0 ? new LiteralIndex(patterns, ({ name }) => name.split("*")) : undefined;
  return (spellings) => {
    const found = new Set<Group>();
    for (const spelling of spellings) {
      const name = fold(spelling);
      const named = groups.get(name);
      if (named) found.add(named);
      index?.find(name, ({ group, matches }) => {
        if (matches(name)) found.add(group);
        return false;
      });
    }
    if (found.size <= 1) return found.values().next().value?.rules ?? [];
    const places = [...found].flatMap((group) => group.places).sort((a, b) => a - b);
    return places.map((place) => rules[place] as Rule);
  };
}

/** Each list of a persona, indexed. */
export interface Lookups {
  readonly deny: RulesFor;
  readonly ask: RulesFor;
  readonly remove: RulesFor;
  readonly allow: ReadonlyMap<AllowList, RulesFor>;
}

/** Indexes a persona's rules by the tools that they name. */
export function indexPersona(persona: Persona): Lookups {
  return {
    deny: indexByTool(persona.deny, anyCase),
    ask: indexByTool(persona.ask, anyCase),
    remove: indexByTool(persona.remove, anyCase),
    allow: new Map(
      persona.allow.map((list) => [list, indexByTool(grantedBy(list, persona), exact)]),
    ),
  };
}

const exact = (name: string): string => name;
const anyCase = (name: string): string => name.toLowerCase();

/** The first rule that is about a whole tool. */
export const whole = (rules: readonly Rule[]): Rule | undefined =>
  rules.find(({ scope }) => !scope);

/** The rules through which a list grants calls, with or without approval. */
export function grantedBy({ rules, grantsAsks }: AllowList, { ask }: Persona): readonly Rule[] {
  return grantsAsks ? [...rules, ...ask] : rules;
}

/** The names under which a deny or an ask binds a tool. */
export function restrictedNames({ spellings, builtIn, mcpName }: ToolProfile): readonly string[] {
  // A client behind the gateway sees an MCP tool's own name, and people deny what they see.
  const otherName = builtIn?.action === "shell" ? "Bash" : mcpName;
  return otherName ? [...spellings, otherName] : spellings;
}

/** The key whose empty list leaves a tool nothing to do. */
export function emptiedBy({ allowedDomains, skills }: Persona, name: string): string | undefined {
  if (name === "Skill") return skills?.length === 0 ? "skills" : undefined;
  const online = name === "WebFetch" || name === "WebSearch";
  return online && allowedDomains?.length === 0 ? DOMAINS_KEY : undefined;
}
