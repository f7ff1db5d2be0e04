import { Glob } from "../../paths/glob.js";
import {
  absoluteGlob,
  expandPathPattern,
  foldFor,
  type RuleEffect,
} from "../../paths/path-glob.js";
import type { Project } from "../../paths/project.js";
import { LiteralIndex } from "../../persona/matching/literal-index.js";
import { globsOf } from "../../persona/matching/wildcard.js";
import { createWildcardSet } from "../../persona/matching/wildcard-set.js";
import type { Rule } from "../../persona/rules/rule.js";
import type { ProgramTable } from "../../shell/programs/program.js";
import { commandCover } from "./command-cover.js";

/** Gives one of the rules that together match all that `rule` does. Undefined means no proof. */
export type Cover = (rule: Rule, effect: RuleEffect) => Rule | undefined;

/**
 * Compiles scoped rules of one kind, to prove that they match all that another rule does. The other
 * rule has the same effect, or else is an allow under denies.
 */
export function coverBy(
  rules: readonly Rule[],
  effect: RuleEffect,
  project: Project,
  programs?: ProgramTable,
): Cover {
  const written = new Map(rules.map((rule) => [rule.scope?.pattern, rule]));
  let cover: Cover | undefined;
  return (rule, innerEffect) => {
    const same = written.get(rule.scope?.pattern);
    if (same || rules.length === 0) return same;
    if (rule.scope?.kind === "path") cover ??= pathCover(rules, effect, project);
    else if (rule.scope?.kind === "command")
      cover ??= commandCover(rules, effect, project, programs);
    else cover ??= nameCover(rules, effect);
    return cover(rule, innerEffect);
  };
}

function nameCover(rules: readonly Rule[], effect: RuleEffect): Cover {
  const textsOf = ({ scope }: Rule, as: RuleEffect): string[] =>
    scope?.kind === "domain" && as === "restrict"
      ? [scope.pattern, `*.${scope.pattern}`]
      : globsOf(scope?.pattern ?? "*");
  const find = createWildcardSet(rules, (rule) => textsOf(rule, effect));
  return (rule, innerEffect) => coverOfAll(textsOf(rule, innerEffect), (text) => find(text));
}

function pathCover(rules: readonly Rule[], effect: RuleEffect, project: Project): Cover {
  const fold = foldFor(effect, project);
  const globsOf = (rule: Rule, as: RuleEffect) =>
    expandPathPattern(rule.scope?.pattern ?? "**", as, project).map((each) => ({
      rule,
      glob: absoluteGlob(each, project, fold),
      anywhere: each.anywhere,
    }));
  const outers = rules.flatMap((rule) => globsOf(rule, effect));
  const index = new LiteralIndex(outers, ({ glob }) => glob.fixedParts);
  const inProject = absoluteGlob({ base: "", segments: ["**"] }, project, fold);
  const root = inProject.segments.slice(0, -1);

  return (rule, innerEffect) =>
    coverOfAll(globsOf(rule, innerEffect), ({ glob: inner, anywhere }) => {
      const { segments } = inner;
      return index.find(`/${segments.join("/")}/`, (outer) => {
        if (!outer.anywhere || anywhere) return outer.glob.covers(inner);
        // Inside the project, a name that matches anywhere does not match the folders above it.
        if (root.every((name, at) => name === segments[at]))
          return outer.glob.covers(new Glob(segments.slice(root.length)));
        return outer.glob.covers(inner) && !inner.mayOverlap(inProject);
      })?.rule;
    });
}

/** The rule that covers the first part, if every part is covered. */
function coverOfAll<Part>(parts: Part[], find: (part: Part) => Rule | undefined): Rule | undefined {
  const found = parts.map(find);
  return found.every(Boolean) ? found[0] : undefined;
}
