import type { Diagnostic } from "../../diagnostics.js";
import { PathSet } from "../../paths/path-set.js";
import type { Project } from "../../paths/project.js";
import { globsOf } from "../../persona/matching/wildcard.js";
import { createWildcardSet } from "../../persona/matching/wildcard-set.js";
import type { Rule } from "../../persona/rules/rule.js";
import { parseCommandPattern } from "../../policy/shell/command-pattern.js";
import { findBuiltInTool, type ToolAction } from "../../tools/built-in-tools.js";
import { profileTool } from "../../tools/tool-profile.js";
import { type LintContext, memoize, warning } from "../lint-context.js";
import { samplePaths } from "../sample-paths.js";

/** The tools whose scoped denies bind every tool of an action. */
const BOUND_BY: Partial<Record<ToolAction, readonly string[]>> = {
  read: ["Read"],
  search: ["Read"],
  write: ["Write", "Edit"],
  edit: ["Write", "Edit", "Read"],
  fetch: ["WebFetch"],
};

/** Allows and asks that a deny covers whole. */
export function* shadowedRules({ persona, planner, project }: LintContext): Iterable<Diagnostic> {
  const restrictions = new Map(
    [...persona.deny, ...persona.remove].map((rule) => [rule.text, rule]),
  );
  const coverOf = memoize((tool): ((rule: Rule) => Rule | undefined) => {
    const { decision, deny } = planner.plan(profileTool({ name: tool }), []);
    if (decision.verdict === "deny") return () => restrictions.get(decision.rule ?? "");
    const action = findBuiltInTool(tool)?.action;
    const binding = action && BOUND_BY[action];
    const shared = binding
      ? persona.deny.filter((rule) => rule.scope && binding.includes(rule.tool))
      : [];
    return compileCover([...deny, ...shared], project);
  });

  for (const rule of [...persona.allow.flatMap(({ rules }) => rules), ...persona.ask]) {
    const deny = coverOf(rule.tool)(rule);
    if (!deny) continue;
    const message = `"${rule.text}" has no effect: "${deny.text}" refuses all that it matches, and a deny always wins. Remove it, or narrow the deny.`;
    yield warning("shadowed-rule", message, rule);
  }
}

/** Finds one of a tool's scoped denies that leaves nothing of a rule. */
function compileCover(denies: readonly Rule[], project: Project): (rule: Rule) => Rule | undefined {
  if (denies.length === 0) return () => undefined;
  const onPaths = denies[0]?.scope?.kind === "path";
  const paths = onPaths ? new PathSet(denies, "restrict", project) : undefined;
  // Taken as text, a pattern's `*` is matched only by a `*` of the deny.
  const texts = createWildcardSet(onPaths ? [] : denies, (deny) =>
    deny.scope?.kind === "domain"
      ? [deny.scope.pattern, `*.${deny.scope.pattern}`]
      : globs(deny, project),
  );
  return (rule) => {
    if (!rule.scope) return undefined;
    const found = paths
      ? samplePaths(rule.scope.pattern, project).map((path) => paths.match(path))
      : // `git push:*` also matches `git push:x`, which is no command.
        globs(rule, project)
          .filter((glob) => !/^\S+ \S+:\*$/.test(glob))
          .map((glob) => texts(glob));
    return found.every(Boolean) ? found[0] : undefined;
  };
}

function globs(rule: Rule, { home }: Project): readonly string[] {
  return rule.scope?.kind === "command"
    ? parseCommandPattern(rule, home).globs
    : globsOf(rule.scope?.pattern ?? "*");
}
