import { basename } from "node:path";
import type { Diagnostic } from "../../diagnostics.js";
import { memoize } from "../../memoize.js";
import type { RuleEffect } from "../../paths/path-glob.js";
import type { Project } from "../../paths/project.js";
import type { Rule } from "../../persona/rules/rule.js";
import { coverBy } from "../../policy/cover/cover.js";
import {
  coverByExceptions,
  exceptionRule,
  liesOutside,
  readingOfExceptions,
} from "../../policy/cover/exception-cover.js";
import { RESOURCE_OF } from "../../policy/cover/resources.js";
import { patternsOf } from "../../policy/cover/scope-cover.js";
import { type LintContext, warning } from "../lint-context.js";

/** Entries of `except` that leave out nothing, or everything, or that another deny refuses anyway. */
export function* idleExceptions({ persona, project }: LintContext): Iterable<Diagnostic> {
  for (const rule of persona.allow.flatMap(({ rules }) => rules))
    yield* misplaced(rule, "allow", project);

  const subjectOf = ({ tool, scope }: Rule) => (scope && RESOURCE_OF.get(tool)) ?? tool;
  const denies = new Map<string, Rule[]>();
  for (const rule of persona.deny)
    if (!denies.get(subjectOf(rule))?.push(rule)) denies.set(subjectOf(rule), [rule]);
  const coverOn = memoize((subject) => coverBy(denies.get(subject) ?? [], "restrict", project));

  for (const rule of [...persona.deny, ...persona.ask]) {
    yield* misplaced(rule, "restrict", project);
    for (const pattern of rule.except ?? []) {
      // A command's exception is about its files, so only a deny without any surely overrides it.
      const isCommand = rule.scope?.kind === "command";
      const calls = isCommand ? rule : { ...exceptionRule(rule, pattern), when: rule.when };
      const accepts = (other: Rule): boolean => other !== rule && !(isCommand && other.except);
      const deny =
        coverOn(subjectOf(rule))(calls, isCommand ? "restrict" : "allow", { accepts }) ??
        coverOn(rule.tool)(calls, "allow", { accepts: (other) => !other.scope });
      if (!deny) continue;
      const isInherited = deny.file !== undefined && deny.file !== rule.file;
      const from = isInherited ? ` of ${basename(deny.file)}` : "";
      const cure = isInherited
        ? "A parent's deny always stays: copy its rules in place of extending it."
        : "Add the exception to that rule too, or remove one of the two.";
      const message = `"${rule.text}" leaves out ${pattern} in vain: "${deny.text}"${from} still refuses it. ${cure}`;
      yield warning("idle-exception", message, rule);
    }
  }
}

function* misplaced(rule: Rule, effect: RuleEffect, project: Project): Iterable<Diagnostic> {
  const { scope, except } = rule;
  if (!except || !scope || scope.kind === "command") return;
  const reading = readingOfExceptions(effect);
  const cover = coverByExceptions(rule, reading, project);
  const parts = scope.kind === "domain" ? patternsOf(scope, effect) : [scope.pattern];
  if (parts.every((part) => cover(exceptionRule(rule, part), effect))) {
    const message = `"${rule.text}" has no effect: its \`except\` leaves out all that it matches. Narrow the exception, or remove the rule.`;
    yield warning("idle-exception", message, rule);
  }
  for (const pattern of except) {
    if (!liesOutside(rule, effect, exceptionRule(rule, pattern), reading, project)) continue;
    const cure =
      scope.kind === "path"
        ? "An exception starts at the project root, not at the rule's folder."
        : "Name a host that the rule matches.";
    const message = `"${rule.text}" matches nothing in its exception ${pattern}, so that leaves nothing out. ${cure}`;
    yield warning("idle-exception", message, rule);
  }
}
