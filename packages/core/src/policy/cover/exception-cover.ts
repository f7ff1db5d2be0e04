import { memoize } from "../../memoize.js";
import { absoluteGlob, foldFor, type RuleEffect } from "../../paths/path-glob.js";
import type { Project } from "../../paths/project.js";
import { isNegated } from "../../persona/rules/path-pattern.js";
import type { Rule } from "../../persona/rules/rule.js";
import { expandAs, patternsOf, type Reading, type ScopeCover, scopeCover } from "./scope-cover.js";
import { textCover, textOverlap } from "./text-cover.js";

/** One entry of a rule's `except`, as a rule on that path or host. */
export function exceptionRule({ tool, scope }: Rule, pattern: string): Rule {
  const kind = scope?.kind === "domain" ? "domain" : "path";
  return { text: pattern, tool, scope: { kind, pattern } };
}

/** How the exceptions of a rule with this effect are read. */
export const readingOfExceptions = (effect: RuleEffect): Reading =>
  effect === "allow" ? "restrict" : "except";

/** Compiles a rule's exceptions, to prove that they match all that a pattern does. */
export function coverByExceptions(rule: Rule, reading: Reading, project: Project): ScopeCover {
  const rules = (rule.except ?? [])
    .filter((each) => !isNegated(each))
    .map((pattern) => exceptionRule(rule, pattern));
  return scopeCover(rules, reading, project);
}

/** Whether it is certain that a rule matches none of the paths or hosts of an exception. */
export function liesOutside(
  { scope }: Rule,
  effect: RuleEffect,
  exception: Rule,
  reading: Reading,
  project: Project,
): boolean {
  if (!scope || scope.kind !== exception.scope?.kind) return false;
  if (scope.kind === "domain") {
    const own = patternsOf(scope, effect);
    const [matches, overlaps] = [textCover(own), textOverlap(own)];
    const mayMeet = (host: string) => (host.includes("*") ? overlaps(host) : matches(host));
    return !patternsOf(exception.scope, reading).some(mayMeet);
  }
  const fold = foldFor("restrict", project);
  const globsOf = (pattern: string, as: Reading) =>
    expandAs(pattern, as, project).map((glob) => absoluteGlob(glob, project, fold));
  const others = globsOf(exception.scope.pattern, reading);
  return !globsOf(scope.pattern, effect).some((own) => others.some((glob) => own.mayOverlap(glob)));
}

/** Returns a test of whether another rule's `except` leaves out nothing that `inner` matches. */
export function exceptionTest(
  inner: Rule,
  innerEffect: RuleEffect,
  outerEffect: RuleEffect,
  project: Project,
): (outer: Rule) => boolean {
  // An ask both grants and restricts, so only between allows is one reading enough.
  const readings: Reading[] = outerEffect === "allow" ? ["restrict"] : ["restrict", "except"];
  let covers: ScopeCover[] | undefined;
  const isLeftOut = memoize((pattern) => {
    const exception = exceptionRule(inner, pattern);
    covers ??= readings.map((reading) => coverByExceptions(inner, reading, project));
    if (readings.every((reading, at) => covers?.[at]?.(exception, reading))) return true;
    // A deny also goes by how a path is spelt, and a link can lead from there into any exception.
    const mayBeLinked = innerEffect === "restrict" && inner.scope?.kind === "path";
    return !mayBeLinked && liesOutside(inner, innerEffect, exception, "restrict", project);
  });
  const only = inner.except?.filter(isNegated) ?? [];
  return ({ except = [] }) =>
    except.every((pattern) => isNegated(pattern) || isLeftOut(pattern)) &&
    (!except.some(isNegated) || (only.length > 0 && only.every((each) => except.includes(each))));
}
