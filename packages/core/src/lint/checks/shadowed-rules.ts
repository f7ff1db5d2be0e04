import type { Diagnostic } from "../../diagnostics.js";
import { memoize } from "../../memoize.js";
import type { Rule } from "../../persona/rules/rule.js";
import { coverBy } from "../../policy/cover/cover.js";
import { RESOURCE_OF, type Resource } from "../../policy/cover/resources.js";
import type { ToolAction } from "../../tools/built-in-tools.js";
import { profileTool } from "../../tools/tool-profile.js";
import { type LintContext, warning } from "../lint-context.js";

/** The resources that every call of an action uses. An edit also reads its file. */
const USES: Partial<Record<ToolAction, readonly Resource[]>> = {
  read: ["reads"],
  search: ["reads"],
  write: ["writes"],
  edit: ["writes", "reads"],
  fetch: ["hosts"],
  shell: ["commands"],
};

/** Allows and asks that a deny covers whole. */
export function* shadowedRules({
  persona,
  planner,
  project,
  namedWrites,
}: LintContext): Iterable<Diagnostic> {
  const restrictions = new Map(
    [...persona.remove, ...persona.deny].map((rule) => [rule.text, rule]),
  );
  const deniesOn = (resources: readonly unknown[]): Rule[] =>
    persona.deny.filter(({ tool, scope }) => scope && resources.includes(RESOURCE_OF.get(tool)));
  const resourceCover = memoize((resource) => coverBy(deniesOn([resource]), "restrict", project));
  const deniesOf = memoize((tool) => {
    const { decision, deny, profile } = planner.plan(profileTool({ name: tool }), []);
    const action = profile.builtIn?.action;
    const uses = (action && USES[action]) ?? [];
    const whole = decision.verdict === "deny" ? restrictions.get(decision.rule ?? "") : undefined;
    return { whole, uses, cover: coverBy([...deny, ...deniesOn(uses)], "restrict", project) };
  });
  const [asks, denies] = [new Set(persona.ask), new Set(persona.deny)];

  function shadowOf(rule: Rule): Rule | undefined {
    const effect = asks.has(rule) ? "restrict" : "allow";
    const { whole, uses, cover } = deniesOf(rule.tool);
    const [resource] = uses;
    const bindsOthers = namedWrites.has(rule) || (asks.has(rule) && RESOURCE_OF.has(rule.tool));
    if (!resource || !bindsOthers) return whole ?? (rule.scope && cover(rule, effect));
    // The rule also applies to other tools, so only a deny that binds them too leaves nothing of it.
    if (rule.scope) return resourceCover(resource)(rule, effect);
    return whole && denies.has(whole) ? whole : undefined;
  }

  for (const rule of [...persona.allow.flatMap(({ rules }) => rules), ...persona.ask]) {
    const deny = shadowOf(rule);
    if (!deny) continue;
    const message = `"${rule.text}" has no effect: "${deny.text}" refuses all that it matches, and a deny always wins. Remove it, or narrow the deny.`;
    yield warning("shadowed-rule", message, rule);
  }
}
