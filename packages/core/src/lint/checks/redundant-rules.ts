import type { Diagnostic } from "../../diagnostics.js";
import { describeRule } from "../../persona/rules/describe-rule.js";
import type { Rule } from "../../persona/rules/rule.js";
import { matchKey } from "../../policy/cover/condition-cover.js";
import { isConditional } from "../../policy/tool-plan.js";
import { type LintContext, warning } from "../lint-context.js";

/** Rules that are written twice, and scoped allows that add nothing to the bare tool beside them. */
export function* redundantRules({ persona, namingRules }: LintContext): Iterable<Diagnostic> {
  const { allow, ask, deny, remove } = persona;
  for (const rules of [...allow.map((list) => list.rules), ask, deny, remove]) {
    yield* duplicates(rules);
  }

  for (const list of allow) {
    const rules = list.rules.filter((rule) => !isConditional(rule) && !rule.except);
    const bare = new Map(rules.filter(({ scope }) => !scope).map((rule) => [rule.tool, rule]));
    for (const rule of rules) {
      const wider = rule.scope && bare.get(rule.tool);
      if (!wider || namingRules.has(rule)) continue;
      const message = `"${rule.text}" limits nothing: "${wider.text}" beside it allows every call. Remove "${wider.text}" to keep to the pattern, or else remove this rule.`;
      yield warning("redundant-rule", message, rule);
    }
  }
}

function* duplicates(rules: readonly Rule[]): Iterable<Diagnostic> {
  const seen = new Map<string, Rule>();
  for (const rule of rules) {
    const key = `${rule.file}\n${matchKey(rule)}\n${rule.maxCalls}`;
    const first = seen.get(key);
    if (first) {
      const message = `"${describeRule(rule)}" repeats "${describeRule(first)}" on line ${first.line}. Remove one.`;
      yield warning("duplicate-rule", message, rule);
    } else {
      seen.set(key, rule);
    }
  }
}
