import type { Diagnostic, Place } from "../diagnostics.js";
import type { Persona } from "./persona.js";

/** Whether a persona is a file of rules with no prompt, which is there for others to extend. */
export function isRuleSet({ prompt, allow, ask, deny, remove }: Persona): boolean {
  return prompt === "" && allow.length + ask.length + deny.length + remove.length > 0;
}

/** A rule set with only denies allows nothing when it is used alone, but takes no tool from a child. */
export function asParent(persona: Persona): Persona {
  return persona.defaultAllow?.rules.length === 0 && isRuleSet(persona)
    ? { ...persona, allow: [] }
    : persona;
}

/** Whether it is a rule set that takes no tool away by name, which would leave all others. */
export function onlyRestricts(persona: Persona): boolean {
  return isRuleSet(persona) && persona.remove.length === 0;
}

/** The names under `extends`, in order. */
export function parentNames(persona: Pick<Persona, "extends">): string[] {
  return [persona.extends ?? []].flat();
}

/** The value of `extends` for these parents. */
export function extendsValue(names: readonly string[]): Persona["extends"] {
  return names.length > 1 ? names : names[0];
}

/** The warning for a `permissions` block that leaves a persona with no tools. */
export function denyOnlyWarning(place: Place): Diagnostic {
  const message =
    '`permissions` has no `allowed_tools`, so nothing is allowed. List the tools, or write `allowed_tools: ["*"]` for all that are not denied.';
  return { severity: "warning", code: "deny-only", message, ...place };
}
