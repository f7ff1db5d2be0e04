import { deepFreeze } from "./freeze.js";
import type { AllowList, Persona, SandboxSettings } from "./persona.js";
import { ruleCounter } from "./rule-count.js";
import { identityOf } from "./rules/describe-rule.js";
import type { Rule } from "./rules/rule.js";

/**
 * Merges a persona with the one that it extends. Allows, asks, denies and token scopes join, so a
 * parent's deny always stays. Other keys, and a prompt that is not empty, replace the parent's.
 */
export function extendPersona(child: Persona, parent: Persona): Persona {
  const count = ruleCounter({ file: child.path });
  const ask = joinRules(parent.ask, child.ask);
  const deny = joinRules(parent.deny, child.deny);
  const remove = joinRules(parent.remove, child.remove);
  count(ask.length + deny.length + remove.length);

  const allow = new Map<string, AllowList>();
  for (const list of joinAllowLists(parent.allow, child.allow)) {
    const texts = list.rules.map(identityOf).sort();
    const identity = JSON.stringify([!!list.readOnly, !!list.grantsAsks, list.fallback, texts]);
    if (allow.has(identity)) continue;
    count(list.rules.length);
    allow.set(identity, list);
  }

  const { prompt, template } = child.prompt === "" ? parent : child;
  return deepFreeze({
    name: child.name,
    description: child.description ?? parent.description,
    prompt,
    template,
    model: child.model ?? parent.model,
    temperature: child.temperature ?? parent.temperature,
    adapter: child.adapter ?? parent.adapter,
    extends: parent.extends,
    allow: [...allow.values()],
    ask,
    deny,
    remove,
    skills: child.skills ?? parent.skills,
    allowedDomains: child.allowedDomains ?? parent.allowedDomains,
    sandbox: mergeSandbox(parent.sandbox, child.sandbox),
    tokenScopes: [...new Set([...parent.tokenScopes, ...child.tokenScopes])],
    transitions: child.transitions ?? parent.transitions,
    // A parent's tests describe the parent: they may refuse what the child allows.
    tests: child.tests,
    metadata: { ...parent.metadata, ...child.metadata },
    path: child.path,
    files: [...new Set([...child.files, ...parent.files])],
    diagnostics: [...parent.diagnostics, ...child.diagnostics],
  });
}

function mergeSandbox(
  parent: SandboxSettings | undefined,
  child: SandboxSettings | undefined,
): SandboxSettings | undefined {
  if (!parent || !child) return child ?? parent;
  return {
    ...parent,
    ...child,
    ...(parent.env && child.env && { env: { ...parent.env, ...child.env } }),
    places: { ...parent.places, ...child.places },
  };
}

/** A call must pass all lists of a side, and (a and b) or c is (a or c) and (b or c). */
function* joinAllowLists(
  parent: readonly AllowList[],
  child: readonly AllowList[],
): Iterable<AllowList> {
  if (parent.length === 0) yield* child;
  if (child.length === 0) yield* parent;
  for (const inherited of parent) {
    for (const own of child) {
      yield {
        key: own.key === inherited.key ? own.key : `${own.key} or ${inherited.key}`,
        rules: joinRules(inherited.rules, own.rules),
        ...((inherited.grantsAsks || own.grantsAsks) && { grantsAsks: true }),
        ...((inherited.readOnly || own.readOnly) && { readOnly: true }),
        ...(inherited.fallback && own.fallback && { fallback: own.fallback }),
      };
    }
  }
}

function joinRules(parent: readonly Rule[], child: readonly Rule[]): Rule[] {
  return [...new Map([...parent, ...child].map((rule) => [identityOf(rule), rule])).values()];
}
