import type { Persona } from "./persona.js";
import type { Rule } from "./rules/rule.js";

/**
 * The persona without its `when` rules. They are about one tool's arguments, so they say nothing
 * of what other tools or programs may do to a path or a host.
 */
export function forAnyCall(persona: Persona): Persona {
  const always = (rules: readonly Rule[]): Rule[] => rules.filter(({ when }) => !when);
  return {
    ...persona,
    allow: persona.allow.map((list) => ({ ...list, rules: always(list.rules) })),
    ask: always(persona.ask),
    deny: always(persona.deny),
  };
}
