import type { Diagnostic } from "../../diagnostics.js";
import { memoize } from "../../memoize.js";
import { describeRule } from "../../persona/rules/describe-rule.js";
import type { Rule } from "../../persona/rules/rule.js";
import { coverBy } from "../../policy/cover/cover.js";
import { RESOURCE_OF, type Resource } from "../../policy/cover/resources.js";
import type { ToolAction } from "../../tools/built-in-tools.js";
import { type LintContext, warning } from "../lint-context.js";

/** The resource that every call of an action uses. */
const USES: Partial<Record<ToolAction, Resource>> = {
  read: "reads",
  search: "reads",
  write: "writes",
  edit: "writes",
  fetch: "hosts",
  shell: "commands",
};

/** Allows and asks that a deny covers whole. */
export function* shadowedRules(context: LintContext): Iterable<Diagnostic> {
  const { persona, planner, project, namingRules } = context;
  const restrictions = new Map(
    [...persona.remove, ...persona.deny]
      .filter(({ scope, when }) => !scope && !when)
      .map((rule) => [rule.text, rule]),
  );
  const sharedCover = memoize((resource) => {
    const rules = persona.deny.filter(
      ({ tool, scope, when }) => scope && !when && RESOURCE_OF.get(tool) === resource,
    );
    return coverBy(rules, "restrict", project);
  });
  const deniesOf = memoize((tool) => {
    const { decision, deny, profile } = planner.plan(planner.profileOf({ name: tool }), []);
    const action = profile.builtIn?.action;
    const whole = decision.verdict === "deny" ? restrictions.get(decision.rule ?? "") : undefined;
    const conditional = planner.conditionalRules(profile, [])?.restrictions ?? [];
    const rules = [...deny, ...conditional.filter((rule) => denies.has(rule))];
    return { whole, resource: action && USES[action], own: coverBy(rules, "restrict", project) };
  });
  const [asks, denies] = [new Set(persona.ask), new Set(persona.deny)];

  function shadowOf(rule: Rule): Rule | undefined {
    const effect = asks.has(rule) ? "restrict" : "allow";
    const { whole, resource, own } = deniesOf(rule.tool);
    const shared = rule.scope && resource && sharedCover(resource)(rule, effect);
    const bindsOthers =
      namingRules.has(rule) || (asks.has(rule) && !rule.when && RESOURCE_OF.has(rule.tool));
    if (!resource || !bindsOthers) return whole ?? own(rule, effect) ?? shared;
    // The rule also applies to other tools, so only a deny that binds them too leaves nothing of it.
    return !rule.scope && whole && denies.has(whole) ? whole : shared;
  }

  for (const rule of [...persona.allow.flatMap(({ rules }) => rules), ...persona.ask]) {
    const deny = shadowOf(rule);
    if (!deny) continue;
    const message = `"${describeRule(rule)}" has no effect: "${describeRule(deny)}" refuses all that it matches, and a deny always wins. Remove it, or narrow the deny.`;
    yield warning("shadowed-rule", message, rule);
  }
}
