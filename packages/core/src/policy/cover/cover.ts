import type { RuleEffect } from "../../paths/path-glob.js";
import type { Project } from "../../paths/project.js";
import type { Rule } from "../../persona/rules/rule.js";
import type { ProgramTable } from "../../shell/programs/program.js";
import { byConditions, MAX_CANDIDATES, matchKey } from "./condition-cover.js";
import { exceptionTest } from "./exception-cover.js";
import { scopeCover } from "./scope-cover.js";

/** What else a proof must go by. */
export interface CoverOptions {
  /** How the rule's `when` is read, if not by its effect: an ask that grants calls is still an ask. */
  readonly conditions?: RuleEffect;
  /** Only the rules that pass are used. */
  readonly accepts?: (rule: Rule) => boolean;
}

/** Gives one of the rules that together match all that `rule` does. Undefined means no proof. */
export type Cover = (rule: Rule, effect: RuleEffect, options?: CoverOptions) => Rule | undefined;

/** Rules that differ only in `except` or `max_calls` cannot be indexed, so a few of each are tried. */
const MAX_OF_ONE_PATTERN = 10;

function fewOfEachPattern(rules: readonly Rule[]): Rule[] {
  const counts = new Map<string, number>();
  return rules.filter(({ scope, except, maxCalls }) => {
    const key = `${!except} ${!maxCalls} ${scope?.pattern}`;
    counts.set(key, (counts.get(key) ?? 0) + 1);
    return (counts.get(key) ?? 0) <= MAX_OF_ONE_PATTERN;
  });
}

/**
 * Compiles rules on one tool, to prove that they match all that another rule does. The other rule
 * has the same effect, or else is an allow under denies. `max_calls` is left to the caller.
 */
export function coverBy(
  rules: readonly Rule[],
  effect: RuleEffect,
  project: Project,
  programs?: ProgramTable,
): Cover {
  const holding = byConditions(rules, effect, (alike) => ({
    written: new Map(alike.map((rule) => [matchKey(rule), rule])),
    cover: scopeCover(fewOfEachPattern(alike), effect, project, programs),
  }));
  return (rule, innerEffect, { conditions = innerEffect, accepts = () => true } = {}) => {
    const sparesNothing = exceptionTest(rule, innerEffect, effect, project);
    let tried = 0;
    const fits = (outer: Rule): boolean =>
      accepts(outer) && (!outer.except || (tried++ < MAX_CANDIDATES && sparesNothing(outer)));
    for (const { written, cover } of holding(rule.when, conditions)) {
      const same = written.get(matchKey(rule));
      const found = same && accepts(same) ? same : cover(rule, innerEffect, fits);
      if (found) return found;
    }
    return undefined;
  };
}
