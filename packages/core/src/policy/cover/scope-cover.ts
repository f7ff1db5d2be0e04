import { Glob } from "../../paths/glob.js";
import {
  absoluteGlob,
  expandException,
  expandPathPattern,
  foldFor,
  type PathGlob,
  type RuleEffect,
} from "../../paths/path-glob.js";
import type { Project } from "../../paths/project.js";
import { LiteralIndex } from "../../persona/matching/literal-index.js";
import { globsOf } from "../../persona/matching/wildcard.js";
import { createWildcardSet } from "../../persona/matching/wildcard-set.js";
import type { Rule, Scope } from "../../persona/rules/rule.js";
import type { ProgramTable } from "../../shell/programs/program.js";
import { commandCover } from "./command-cover.js";

/** How a pattern is read: as an allow's, as a deny's or an ask's, or as an exception to those. */
export type Reading = RuleEffect | "except";

/** Gives one of the rules that `fit`, and whose patterns together match all that this rule's does. */
export type ScopeCover = (
  rule: Rule,
  reading: Reading,
  fits?: (rule: Rule) => boolean,
) => Rule | undefined;

/** Compiles the patterns of rules on one tool. A rule with none covers every other. */
export function scopeCover(
  rules: readonly Rule[],
  reading: Reading,
  project: Project,
  programs?: ProgramTable,
): ScopeCover {
  const whole = rules.filter(({ scope }) => !scope);
  const scoped = rules.filter(({ scope }) => scope);
  const written = new Map(scoped.map((rule) => [rule.scope?.pattern, rule]));
  let cover: ScopeCover | undefined;
  return (rule, innerReading, fits = () => true) => {
    const { scope } = rule;
    const same = written.get(scope?.pattern);
    const plain = same && fits(same) ? same : whole.find(fits);
    if (plain || !scope || scoped.length === 0) return plain;
    if (scope.kind === "path") cover ??= pathCover(scoped, reading, project);
    else if (scope.kind === "command") cover ??= commandCover(scoped, reading, project, programs);
    else cover ??= nameCover(scoped, reading);
    return cover(rule, innerReading, fits);
  };
}

/** The wildcards that a host or a name stands for. */
export function patternsOf(scope: Scope | undefined, reading: Reading): string[] {
  return scope?.kind === "domain" && reading === "restrict"
    ? [scope.pattern, `*.${scope.pattern}`]
    : globsOf(scope?.pattern ?? "*");
}

/** The globs that a path pattern stands for. */
export function expandAs(pattern: string, reading: Reading, project: Project): PathGlob[] {
  return reading === "except"
    ? expandException(pattern, project)
    : expandPathPattern(pattern, reading, project);
}

function nameCover(rules: readonly Rule[], reading: Reading): ScopeCover {
  const find = createWildcardSet(rules, ({ scope }) => patternsOf(scope, reading));
  return ({ scope }, innerReading, fits) =>
    coverOfAll(patternsOf(scope, innerReading), (text) => find(text, fits));
}

function pathCover(rules: readonly Rule[], effect: Reading, project: Project): ScopeCover {
  const fold = foldFor(effect === "restrict" ? effect : "allow", project);
  const globsOf = (rule: Rule, as: Reading) =>
    expandAs(rule.scope?.pattern ?? "**", as, project).map((each) => ({
      rule,
      glob: absoluteGlob(each, project, fold),
      anywhere: each.anywhere,
    }));
  const outers = rules.flatMap((rule) => globsOf(rule, effect));
  const index = new LiteralIndex(outers, ({ glob }) => glob.fixedParts);
  const inProject = absoluteGlob({ base: "", segments: ["**"] }, project, fold);
  const root = inProject.segments.slice(0, -1);

  return (rule, innerEffect, fits = () => true) =>
    coverOfAll(globsOf(rule, innerEffect), ({ glob: inner, anywhere }) => {
      const { segments } = inner;
      const covers = (outer: (typeof outers)[number]): boolean => {
        if (!outer.anywhere || anywhere) return outer.glob.covers(inner);
        // Inside the project, a name that matches anywhere does not match the folders above it.
        if (root.every((name, at) => name === segments[at]))
          return outer.glob.covers(new Glob(segments.slice(root.length)));
        return outer.glob.covers(inner) && !inner.mayOverlap(inProject);
      };
      const text = `/${segments.join("/")}/`;
      return index.find(text, (outer) => covers(outer) && fits(outer.rule))?.rule;
    });
}

/** The rule that covers the first part, if every part is covered. */
function coverOfAll<Part>(parts: Part[], find: (part: Part) => Rule | undefined): Rule | undefined {
  const found = parts.map(find);
  return found.every(Boolean) ? found[0] : undefined;
}
