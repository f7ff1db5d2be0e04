import { resolve } from "node:path";
import { type AllowList, type Persona, PersonaError, type Rule } from "@personakit/core";

const textsOf = (rules: readonly Rule[]) => rules.map(({ text }) => text);
const isConditional = ({ when, except, maxCalls }: Rule): boolean => !!(when ?? except ?? maxCalls);

/** A rule as `permissions` holds it. */
function entryOf(rule: Rule): string | object {
  const { text, when, except, maxCalls, reason } = rule;
  if (!isConditional(rule) && !reason) return text;
  const conditions = when?.map(({ argument, values, ...tests }) => [argument, values ?? tests]);
  return {
    rule: text,
    when: conditions && Object.fromEntries(conditions),
    except,
    max_calls: maxCalls,
    reason,
  };
}

const unlessEmpty = <T>(list: readonly T[]) => (list.length > 0 ? list : undefined);

/**
 * A persona's limits, with its parents merged in, under keys that Claude Code ignores. They make
 * the subagent a whole persona: its hook needs no other file, and whoever finds it under the
 * persona's name gets the scoped rules too, not just the bare names.
 */
export function limitKeys(persona: Persona): Record<string, unknown> {
  const left = new Set(persona.allow);
  const take = (fits: (list: AllowList) => boolean | undefined) => {
    const list = [...left].find(fits);
    if (list) left.delete(list);
    return list;
  };
  // A `permissions` list also grants what may be asked for, and has to do so under any key.
  const grantsOf = (list: AllowList) =>
    list.grantsAsks ? [...list.rules, ...persona.ask] : list.rules;
  const rulesOf = (list: AllowList) => textsOf(grantsOf(list));
  // Only `permissions` takes the long form.
  const isShort = (list: AllowList) => !grantsOf(list).some(isConditional);
  const mayGrantAsks = (list: AllowList) => list.grantsAsks || persona.ask.length === 0;

  const permissions =
    take((list) => list.rules.some(isConditional) && mayGrantAsks(list) && !list.readOnly) ??
    take((list) => list.grantsAsks && !list.readOnly);
  const mew = take((list) => !list.readOnly && isShort(list));
  const filter = take(isShort);
  if (left.size > 0) {
    const message = `${persona.name} has more allow lists than one file can hold (${persona.allow.map(({ key }) => key).join(", ")}). Join them into one.`;
    throw PersonaError.of("lost-limit", message, { file: persona.path });
  }
  return {
    permissions: {
      allowed_tools: permissions ? permissions.rules.map(entryOf) : ["*"],
      ask: unlessEmpty(persona.ask.map(entryOf)),
      deny: unlessEmpty(persona.deny.map(entryOf)),
      ignore_case: persona.ignoresCase,
    },
    mew:
      mew || persona.remove.length > 0
        ? { tools: mew && rulesOf(mew), tools_deny: unlessEmpty(textsOf(persona.remove)) }
        : undefined,
    toolFilter: filter && {
      preset: filter.readOnly ? "readonly" : "none",
      include: unlessEmpty(rulesOf(filter)),
    },
    sandbox: sandboxKeys(persona),
  };
}

function sandboxKeys({ allowedDomains, sandbox }: Persona): object | undefined {
  const { writable, readable, standIns, env } = sandbox ?? {};
  const keys = { allowed_domains: allowedDomains, writable, readable, stand_ins: standIns, env };
  return Object.values(keys).some(Boolean) ? keys : undefined;
}

/** The argument that leads to a persona's file from any folder. */
export function referenceTo({ path = "", name }: Persona): string {
  return resolve(path) + (/\.(?:ya?ml|jsonc?)$/i.test(path) ? `#${name}` : "");
}
