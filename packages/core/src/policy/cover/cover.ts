import type { RuleEffect } from "../../paths/path-glob.js";
import type { Project } from "../../paths/project.js";
import { globsOf } from "../../persona/matching/wildcard.js";
import { createWildcardSet } from "../../persona/matching/wildcard-set.js";
import type { Rule } from "../../persona/rules/rule.js";
import { commandCover } from "./command-cover.js";
import { pathCover } from "./path-cover.js";
import { type Cover, coverOfAll } from "./proof.js";

/**
 * Compiles scoped rules of one kind, to prove that they match all that another rule does. The other
 * rule has the same effect, or else is an allow under denies.
 */
export function coverBy(rules: readonly Rule[], effect: RuleEffect, project: Project): Cover {
  const written = new Map(rules.map((rule) => [rule.scope?.pattern, rule]));
  let cover: Cover | undefined;
  return (rule, innerEffect) => {
    const same = written.get(rule.scope?.pattern);
    if (same) return same;
    cover ??= compileCover(rules, effect, project);
    return cover(rule, innerEffect);
  };
}

function compileCover(rules: readonly Rule[], effect: RuleEffect, project: Project): Cover {
  const kind = rules[0]?.scope?.kind;
  if (kind === "path") return pathCover(rules, effect, project);
  if (kind === "command") return commandCover(rules, effect, project);
  const textsOf = ({ scope }: Rule, as: RuleEffect): string[] =>
    kind === "domain" && as === "restrict"
      ? [`${scope?.pattern}`, `*.${scope?.pattern}`]
      : globsOf(scope?.pattern ?? "*");
  const find = createWildcardSet(rules, (rule) => textsOf(rule, effect));
  return (rule, innerEffect) => coverOfAll(textsOf(rule, innerEffect), (text) => find(text));
}
