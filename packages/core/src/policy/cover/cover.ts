import type { RuleGroup } from "../../diff/grouped-persona.js";
import { pathCover } from "../../paths/path-cover.js";
import type { RuleEffect } from "../../paths/path-glob.js";
import type { Project } from "../../paths/project.js";
import { globsOf } from "../../persona/matching/wildcard.js";
import { createWildcardSet } from "../../persona/matching/wildcard-set.js";
import type { Rule } from "../../persona/rules/rule.js";
import { commandCover } from "./command-cover.js";

type Covers = (rule: Rule) => boolean;

/** Tests whether wildcards match all that a pattern does. As text, its `*` is matched only by a `*`. */
export function textCover(patterns: readonly string[]): (pattern: string) => boolean {
  const find = createWildcardSet(patterns, (pattern) => [pattern]);
  return (pattern) => find(pattern) !== undefined;
}

/**
 * Proves that scoped rules of one kind match all that another does. False means only that there is
 * no proof. Allows reach `narrow`; denies and asks reach `wide`.
 */
export function coverBy(rules: readonly Rule[], effect: RuleEffect, project: Project): Covers {
  const written = new Set(rules.map(({ scope }) => scope?.pattern));
  let covers: Covers | undefined;
  return (rule) => {
    if (written.has(rule.scope?.pattern)) return true;
    covers ??= compileCover(rules, effect, project);
    return covers(rule);
  };
}

function compileCover(rules: readonly Rule[], effect: RuleEffect, project: Project): Covers {
  const kind = rules[0]?.scope?.kind;
  if (kind === undefined) return () => false;
  if (kind === "path") return pathCover(rules, effect, project);
  if (kind === "command") return commandCover(rules, effect, project);
  const texts = ({ scope }: Rule): string[] =>
    kind === "domain" && effect === "restrict"
      ? [`${scope?.pattern}`, `*.${scope?.pattern}`]
      : globsOf(scope?.pattern ?? "*");
  const covers = textCover(rules.flatMap(texts));
  return (rule) => texts(rule).every(covers);
}

/**
 * Returns a function that gives what is left of each group once the `others` have covered what they
 * can. Many tools share their groups, so it compares each pair once.
 */
export function remainderFinder(
  effect: RuleEffect,
  project: Project,
): (groups: readonly RuleGroup[], others: readonly RuleGroup[]) => RuleGroup[] {
  const known = new Map<RuleGroup, { covers: Covers; left: Map<RuleGroup, RuleGroup> }>();
  function subtract(group: RuleGroup, other: RuleGroup): RuleGroup {
    const seen = known.get(other) ?? {
      covers: coverBy(other.rules, effect, project),
      left: new Map<RuleGroup, RuleGroup>(),
    };
    const left = seen.left.get(group) ?? {
      kind: group.kind,
      rules: group.rules.filter((rule) => !seen.covers(rule)),
    };
    known.set(other, seen);
    seen.left.set(group, left);
    return left;
  }
  return (groups, others) => {
    const largestFirst = [...others].sort((a, b) => b.rules.length - a.rules.length);
    return groups
      .map((group) => largestFirst.reduce(subtract, group))
      .filter(({ rules }) => rules.length > 0);
  };
}
