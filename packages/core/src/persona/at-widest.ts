import type { Persona } from "./persona.js";
import type { Rule } from "./rules/rule.js";

/**
 * The most that some call may do, for judging a made-up call. That meets no `when` and touches no
 * excepted file, and must not be refused for it. Returns the same persona if nothing changes.
 */
export function atWidest(persona: Persona): Persona {
  const isPartial = ({ when, except, scope }: Rule) =>
    when || (except && scope?.kind === "command");
  const { allow, ask, deny } = persona;
  if (![...allow.flatMap(({ rules }) => rules), ...ask, ...deny].some(isPartial)) return persona;
  const always = ({ when: _, ...rule }: Rule): Rule => rule;
  const granting = ask.filter(({ when }) => when);
  return {
    ...persona,
    allow: allow.map((list) => ({
      ...list,
      rules: [...list.rules, ...(list.grantsAsks ? granting : [])].map(always),
    })),
    ask: ask.filter(({ when }) => !when),
    deny: deny.filter((rule) => !isPartial(rule)),
  };
}
