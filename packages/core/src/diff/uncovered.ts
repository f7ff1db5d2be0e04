import type { RuleEffect } from "../paths/path-glob.js";
import type { Project } from "../paths/project.js";
import { coverBy } from "../policy/cover/cover.js";
import type { Cover } from "../policy/cover/proof.js";
import type { RuleGroup } from "./grouped-persona.js";

/**
 * Returns a function that gives the rules of each group that the `others` do not cover. Many tools
 * share their groups, so it compares each pair once.
 */
export function uncoveredFinder(
  effect: RuleEffect,
  project: Project,
): (groups: readonly RuleGroup[], others: readonly RuleGroup[]) => RuleGroup[] {
  const known = new Map<RuleGroup, { cover: Cover; left: Map<RuleGroup, RuleGroup> }>();
  function subtract(group: RuleGroup, other: RuleGroup): RuleGroup {
    const seen = known.get(other) ?? {
      cover: coverBy(other.rules, effect, project),
      left: new Map(),
    };
    const left = seen.left.get(group) ?? {
      kind: group.kind,
      rules: group.rules.filter((rule) => !seen.cover(rule, effect)),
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
