import type { Diagnostic } from "../../diagnostics.js";
import { memoize } from "../../memoize.js";
import { createWildcardSet } from "../../persona/matching/wildcard-set.js";
import type { AllowList } from "../../persona/persona.js";
import { describeRule } from "../../persona/rules/describe-rule.js";
import type { Rule } from "../../persona/rules/rule.js";
import { MAX_CANDIDATES, matchKey } from "../../policy/cover/condition-cover.js";
import { type Cover, coverBy } from "../../policy/cover/cover.js";
import { exceptionRule } from "../../policy/cover/exception-cover.js";
import { type LintContext, warning } from "../lint-context.js";

/** An allow's `when`, `except` or `max_calls` that holds nothing back, as another allow is wider. */
export function* idleLimits(context: LintContext): Iterable<Diagnostic> {
  // A call must pass every list, so a limit holds while one list needs it.
  const found = new Map<Rule, string | undefined>();
  for (const list of context.persona.allow) {
    const limited = list.rules.filter(({ when, except, maxCalls }) => when ?? except ?? maxCalls);
    if (limited.length === 0) continue;
    const problemOf = problemFinder(list, context);
    for (const rule of limited)
      if (!found.has(rule) || found.get(rule)) found.set(rule, problemOf(rule));
  }
  for (const [rule, message] of found) if (message) yield warning("idle-limit", message, rule);
}

function problemFinder(list: AllowList, { persona, planner, project, namingRules }: LintContext) {
  const byTool = new Map<string, Rule[]>();
  for (const rule of list.rules.filter(({ maxCalls }) => maxCalls === undefined))
    if (!byTool.get(rule.tool)?.push(rule)) byTool.set(rule.tool, [rule]);
  const coverOn = memoize((tool) => coverBy(byTool.get(tool) ?? [], "allow", project));
  const globs = [...byTool.keys()].filter((tool) => tool.includes("*"));
  const findGlob = createWildcardSet(globs, (glob) => [glob]);
  // Under one of these, an allow that spells a tool's name grants more than a glob does.
  const namesMatter = [...persona.deny, ...persona.ask].some(
    ({ tool, scope, when }) => !scope && !when && /^(?:Read|Write|Edit|Bash)$/.test(tool),
  );
  const coversOf = memoize((tool): Cover[] => {
    const names = new Set([tool]);
    if (!namesMatter) findGlob(tool, (glob) => names.add(glob).size > MAX_CANDIDATES);
    return [...names].map((name) => coverOn(name));
  });
  const keyOf = new Map(list.rules.map((rule) => [rule, matchKey(rule)]));

  function widerThan(calls: Rule, own: Rule): string | undefined {
    const { builtIn, readOnly } = planner.profileOf({ name: own.tool });
    if (list.readOnly && builtIn && readOnly && !namesMatter) return "The read-only preset";
    // A rule that is written twice is reported as that.
    const accepts = (other: Rule) => !!own.maxCalls || keyOf.get(other) !== keyOf.get(own);
    for (const cover of coversOf(own.tool)) {
      const wider = cover(calls, "allow", { accepts });
      if (wider) return `"${describeRule(wider)}"`;
    }
    return undefined;
  }

  return (rule: Rule): string | undefined => {
    if (namingRules.has(rule) && !rule.maxCalls) return undefined;
    const wider = widerThan(rule, rule);
    if (wider) {
      const keys = [
        rule.when && "`when`",
        rule.except && "`except`",
        rule.maxCalls && "`max_calls`",
      ];
      const cure = rule.maxCalls
        ? "Narrow that allow"
        : "Narrow that allow, or write the limit as a deny";
      return `"${describeRule(rule)}" limits nothing by its ${keys.filter(Boolean).join(" and ")}. ${wider} allows the same calls, and allows add up. ${cure}.`;
    }
    for (const pattern of rule.scope?.kind === "command" ? [] : (rule.except ?? [])) {
      const other = widerThan({ ...exceptionRule(rule, pattern), when: rule.when }, rule);
      if (other)
        return `"${rule.text}" leaves out ${pattern} in vain. ${other} allows it, and allows add up. Narrow that allow, or write the limit as a deny.`;
    }
    return undefined;
  };
}
