import { memoize } from "../memoize.js";
import type { AllowList, Persona } from "../persona/persona.js";
import type { Rule } from "../persona/rules/rule.js";
import { matchKey } from "../policy/cover/condition-cover.js";
import { textCover, textOverlap } from "../policy/cover/text-cover.js";
import { grantedBy } from "../policy/rule-lookups.js";
import type { ToolPlan } from "../policy/tool-plan.js";
import { findBuiltInTool } from "../tools/built-in-tools.js";
import type { ToolProfile } from "../tools/tool-profile.js";
import type { GroupedPersona, RuleGroup } from "./grouped-persona.js";

/**
 * Finds the dropped denies and asks that may have applied to a tool which is not among the samples.
 * A dropped `*delete*` matters under `mcp__db__*`, though no sample is matched by both.
 */
export function liftedFromUnseen(
  from: Persona,
  { persona: to, certainLists, coverBy }: GroupedPersona,
): RuleGroup[] {
  const lists = certainLists.map((list) => mayAllowTest(list, to));
  const dropped = (old: readonly Rule[], kept: readonly Rule[]): Rule[] => {
    const same = new Set(kept.map(matchKey));
    const gone = old.filter(
      (rule) =>
        !same.has(matchKey(rule)) && !((rule.scope || rule.when) && findBuiltInTool(rule.tool)),
    );
    if (gone.length === 0) return [];
    const whole = textCover(
      kept.filter(({ scope, when }) => !scope && !when).map(({ tool }) => tool.toLowerCase()),
    );
    const byTool = new Map<string, Rule[]>();
    for (const rule of kept) if (!byTool.get(rule.tool)?.push(rule)) byTool.set(rule.tool, [rule]);
    const coverOf = memoize((tool) => coverBy(byTool.get(tool) ?? [], "restrict"));
    return gone.filter(
      (rule) =>
        !whole(rule.tool.toLowerCase()) &&
        lists.every((mayAllow) => mayAllow(rule.tool)) &&
        !coverOf(rule.tool)(rule, "restrict"),
    );
  };
  const denies = [...to.deny, ...to.remove];
  return [
    { kind: "deny", rules: dropped([...from.deny, ...from.remove], denies) },
    { kind: "ask", rules: dropped(from.ask, [...denies, ...to.ask]) },
  ];
}

/**
 * The plans of the sample tools that a persona may use. Two lists can share tools that no sample
 * stands for, as `*send*` and `mcp__mail__*` do, so a wildcard counts if the other lists may overlap it.
 */
export function usablePlans(side: GroupedPersona, tools: readonly ToolProfile[]): ToolPlan[] {
  const lists = side.certainLists;
  const tests = lists.map((list) => mayAllowTest(list, side.persona));
  return tools.flatMap((tool) => {
    const plan = side.use(tool);
    if (plan || lists.length < 2 || !tool.name.includes("*")) return plan ?? [];
    const plans = lists.map((list) => side.use(tool, [list]));
    const mayPass = plans.every((each, at) => each ?? tests[at]?.(tool.name));
    return (mayPass && plans.find(Boolean)) || [];
  });
}

/** Tests whether a list's globs or preset may allow a tool that a name or glob matches. */
function mayAllowTest(list: AllowList, persona: Persona): (tool: string) => boolean {
  const allows = grantedBy(list, persona);
  const globs = new Set(allows.map(({ tool }) => tool).filter((tool) => tool.includes("*")));
  let overlaps: ((glob: string) => boolean) | undefined;
  return (tool) => {
    if (list.readOnly && !findBuiltInTool(tool)) return true;
    overlaps ??= textOverlap(globs);
    // A deny may leave out `mcp__server__`.
    return overlaps(tool) || (!tool.startsWith("mcp__") && overlaps(`mcp__*__${tool}`));
  };
}
