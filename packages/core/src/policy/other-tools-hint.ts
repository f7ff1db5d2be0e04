import type { Persona } from "../persona/persona.js";
import { describeRule } from "../persona/rules/describe-rule.js";
import type { Rule } from "../persona/rules/rule.js";
import { profileByName } from "../tools/tool-profile.js";
import { summarize } from "./decision.js";
import { emptiedBy, type Lookups, restrictedNames, whole } from "./rule-lookups.js";

/** A tool with more rules than this is named once, so that it hides no other. */
const RULES_SHOWN = 3;

const hints = new WeakMap<Lookups, string>();

/** For a tool that is refused by its name: the tools that every list allows and nothing takes away. */
export function otherToolsHint(persona: Persona, lookups: Lookups): string {
  if (!hints.has(lookups)) hints.set(lookups, describeTools(persona, lookups));
  return hints.get(lookups) as string;
}

function describeTools(persona: Persona, { allow, deny, remove }: Lookups): string {
  const lists = persona.allow.filter(({ rules }) => !rules.some(({ tool }) => tool === "*"));
  if (lists.length === 0) return "Use another tool.";

  function isLeft(tool: string): boolean {
    const profile = profileByName({ name: tool });
    const names = restrictedNames(profile);
    const isInEveryList = lists.every(
      (list) => (list.readOnly && profile.readOnly) || allow.get(list)?.(profile.spellings).length,
    );
    const denials = [...deny(names), ...remove(names)].filter(({ when }) => !when);
    return isInEveryList && !whole(denials) && !emptiedBy(persona, profile.name);
  }

  const byTool = new Map<string, Rule[]>();
  for (const rule of lists.flatMap(({ rules }) => rules))
    if (!byTool.get(rule.tool)?.push(rule)) byTool.set(rule.tool, [rule]);
  const allowed = [...byTool].flatMap(([tool, rules]) => {
    if (!isLeft(tool)) return [];
    if (rules.length > RULES_SHOWN) return `${tool} (for some calls)`;
    // With several lists, the bare name in one says less than the patterns in another.
    const scoped = rules.filter(({ scope }) => scope);
    return (scoped.length > 0 && lists.length > 1 ? scoped : rules).map(describeRule);
  });
  if (lists.every(({ readOnly }) => readOnly)) allowed.unshift("read-only tools");
  return allowed.length > 0
    ? `Use another tool. Allowed: ${summarize(allowed)}.`
    : "This persona has no tools. Answer in text.";
}
