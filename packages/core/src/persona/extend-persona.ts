import { PersonaError } from "../diagnostics.js";
import { deepFreeze } from "./freeze.js";
import { joinPrompts } from "./join-prompts.js";
import type { AllowList, Persona, SandboxSettings } from "./persona.js";
import { ruleCounter } from "./rule-count.js";
import {
  asParent,
  denyOnlyWarning,
  extendsValue,
  isRuleSet,
  onlyRestricts,
  parentNames,
} from "./rule-set.js";
import { identityOf } from "./rules/describe-rule.js";
import type { Rule } from "./rules/rule.js";
import { inheritLimits } from "./shared-limits.js";

/**
 * Merges a persona with its parent, or with all its parents in the order of `extends`. Allows, asks,
 * denies and token scopes join, so a parent's deny always stays. Other keys, and a prompt that is
 * not empty, replace those of the parents, and a later parent's those of an earlier one. With
 * `prompt_mode: append`, a prompt is added to the one that it would replace.
 *
 * @throws PersonaError when fewer parents are given than `extends` names.
 */
export function extendPersona(child: Persona, parent: Persona | readonly Persona[]): Persona {
  const parents = [parent].flat().map(asParent);
  const names = parentNames(child);
  if (parents.length < names.length) {
    const message = `${child.name} extends ${names.join(", ")}, and the limits of a parent that is left out would be lost. Pass extendPersona a list of all of them.`;
    throw PersonaError.of("unresolved-extends", message, { file: child.path });
  }
  const own = asParent(child);
  const all = [...parents, own];
  const last = <Key extends keyof Persona>(key: Key) =>
    all.findLast((each) => each[key] !== undefined)?.[key];
  const joined = joinPrompts(all);

  const ask = joinRules(...all.map((each) => each.ask));
  const deny = joinRules(...all.map((each) => each.deny));
  const remove = joinRules(...all.map((each) => each.remove));
  const restrictions = ask.length + deny.length + remove.length;
  let allow: readonly AllowList[] = [];
  for (const each of all) {
    const count = ruleCounter({ file: child.path });
    count(restrictions);
    allow = distinct(joinAllowLists(allow, each.allow), count);
  }

  const diagnostics = [...new Set(all.flatMap((each) => each.diagnostics))];
  const unresolved = parents.flatMap(parentNames);
  // Adding denies must not hand a persona every tool.
  const defaultAllow =
    allow.length === 0 && parents.every(onlyRestricts) ? child.defaultAllow : undefined;
  if (defaultAllow && unresolved.length === 0) {
    allow = [defaultAllow];
    if (joined.prompt !== "" && defaultAllow.rules.length === 0)
      diagnostics.push(denyOnlyWarning(child.extendsAt ?? { file: child.path }));
  }

  const limits = inheritLimits(child, parents, diagnostics);
  return deepFreeze({
    name: child.name,
    // A rule set's description is about its rules, and not about who uses them.
    description:
      child.description ??
      parents.findLast((each) => each.description !== undefined && !isRuleSet(each))?.description,
    ...joined,
    model: last("model"),
    temperature: last("temperature"),
    adapter: last("adapter"),
    extends: extendsValue(unresolved),
    allow,
    ...(defaultAllow && { defaultAllow }),
    ask,
    deny,
    remove,
    ...limits,
    sandbox: all.map((each) => each.sandbox).reduce(mergeSandbox),
    tokenScopes: [...new Set(all.flatMap((each) => each.tokenScopes))],
    // A parent's tests describe the parent: they may refuse what the child allows.
    tests: child.tests,
    metadata: Object.assign({}, ...all.map((each) => each.metadata)),
    path: child.path,
    files: [...new Set([child, ...parents].flatMap((each) => each.files))],
    diagnostics,
  });
}

function distinct(lists: Iterable<AllowList>, count: (rules: number) => void): AllowList[] {
  const identify = ({ readOnly, grantsAsks, fallback, rules }: AllowList) =>
    JSON.stringify([!!readOnly, !!grantsAsks, fallback, rules.map(identityOf).sort()]);
  const kept: AllowList[] = [];
  let seen: Set<string> | undefined;
  for (const list of lists) {
    // Most personas have one list, which needs no comparing.
    if (kept.length > 0) {
      seen ??= new Set(kept.map(identify));
      if (seen.size === seen.add(identify(list)).size) continue;
    }
    count(list.rules.length);
    kept.push(list);
  }
  return kept;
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

function joinRules(...lists: (readonly Rule[])[]): Rule[] {
  const rules = new Map<string, Rule>();
  for (const list of lists) for (const rule of list) rules.set(identityOf(rule), rule);
  return [...rules.values()];
}
