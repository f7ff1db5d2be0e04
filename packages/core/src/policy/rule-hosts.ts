import type { RuleEffect } from "../paths/path-glob.js";
import { createWildcardSet } from "../persona/matching/wildcard-set.js";
import type { Rule } from "../persona/rules/rule.js";

/** What restricts a host restricts its subdomains too. What opens one opens only what it spells. */
const patternsOf = (host: string, restricts: boolean): string[] =>
  restricts ? [host, `*.${host}`] : [host];

/** Compiles domain rules. The result finds one that covers a host and does not except it. */
export function compileHostRules(
  rules: readonly Rule[],
  effect: RuleEffect,
): (host: string) => Rule | undefined {
  const restricts = effect === "restrict";
  const entries = rules.map((rule) => ({
    rule,
    excepts: rule.except && createWildcardSet(rule.except, (host) => patternsOf(host, !restricts)),
  }));
  const find = createWildcardSet(entries, ({ rule }) =>
    patternsOf(rule.scope?.pattern ?? "*", restricts),
  );
  return (host) => find(host, ({ excepts }) => excepts?.(host) === undefined)?.rule;
}
