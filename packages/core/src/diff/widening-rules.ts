import type { Project } from "../paths/project.js";
import { forAnyCall } from "../persona/for-any-call.js";
import type { AllowList, Persona } from "../persona/persona.js";
import type { Rule } from "../persona/rules/rule.js";
import { restrictCommands } from "../policy/checks/other-tool-check.js";
import { ClosedStores } from "../policy/closed-stores.js";
import { coverBy } from "../policy/cover/cover.js";
import { isBoundBy, isUnknownTool, LIKENED_TOOLS, RESOURCE_OF } from "../policy/cover/resources.js";
import { textCover } from "../policy/cover/text-cover.js";
import { hasLimits } from "../policy/create-policy.js";
import { STRICTNESS } from "../policy/decision.js";
import { ProtectedFiles, writeAllowsOf } from "../policy/protected-files.js";
import { grantingTools, type ToolPlan } from "../policy/tool-plan.js";
import type { Decision } from "../policy/types.js";
import type { ToolProfile } from "../tools/tool-profile.js";
import { countedKey } from "./call-budget.js";
import type { GroupedPersona, RuleGroup } from "./grouped-persona.js";
import { liftedFromUnseen, usablePlans } from "./unseen-tools.js";

/** Rules of one kind that widen. */
export interface Finding {
  readonly kind: RuleGroup["kind"];
  readonly rules: readonly Pick<Rule, "text" | "when" | "except" | "maxCalls">[];
}

const finding = (kind: Finding["kind"], text: string): Finding => ({ kind, rules: [{ text }] });

/** The readonly preset, and the absence of any allow list, as allows. */
export const READ_ONLY = finding("allow", "read-only tools");
export const EVERY_TOOL = finding("allow", "every tool");

/** Finds the rules by which `to` may let a call through that `from` holds back. */
export function wideningRules(
  from: GroupedPersona,
  to: GroupedPersona,
  tools: readonly ToolProfile[],
  project: Project,
): Set<Finding> {
  const usable = usablePlans(to, tools);
  const writes = usable.some(({ profile }) => isBoundBy("writes", profile));
  const reads = usable.some(({ profile }) => isBoundBy("reads", profile));
  const [before, after] = [forAnyCall(from.persona), forAnyCall(to.persona)];
  from.shareCallsWith(to);
  return new Set([
    ...newAllows(from, to, tools),
    ...usable.flatMap(liftFinder(from, to)),
    ...usable.flatMap(({ profile }) => changedKind(from, to, profile)),
    ...liftedFromUnseen(from.persona, to),
    ...(writes ? newlyNamedWrites(before, after, project) : []),
    ...(reads && hasLimits(from.persona) ? newlyNamedStores(before, after, project) : []),
  ]);
}

/** An allow that spells a well-known name makes the tool the user's own, so other rules bind it. */
function changedKind(from: GroupedPersona, to: GroupedPersona, tool: ToolProfile): Finding[] {
  const name = tool.mapped?.guess && tool.name !== "Bash" ? tool.mapped.hostName : undefined;
  return name && from.names(name) !== to.names(name) ? [finding("allow", name)] : [];
}

/** The allows that newly name a protected file, or a path outside the project. */
function newlyNamedWrites(from: Persona, to: Persona, project: Project): Finding[] {
  if (writeAllowsOf(to).length === 0) return [];
  const namedBy = (persona: Persona) =>
    new ProtectedFiles({ ...persona, files: from.files }, [], project).namedWrites();
  const after = namedBy(to);
  // A persona with no limits has no protected files.
  return notCovered(namedBy(from), hasLimits(from) ? after : [after[0]], to, project);
}

/** The allows that newly name a credential store. */
function newlyNamedStores(from: Persona, to: Persona, project: Project): Finding[] {
  const namedBy = (persona: Persona) => new ClosedStores(persona, project).namedReads();
  return notCovered(namedBy(from), namedBy(to), to, project);
}

/** The rules of each list in `after` that the same list in `before` does not cover. */
function notCovered(before: Rule[][], after: Rule[][], to: Persona, project: Project): Finding[] {
  const asks = new Set(to.ask);
  return after.flatMap((rules, at) => {
    if (rules.length === 0) return [];
    const cover = coverBy(before[at] ?? [], "allow", project);
    return rules
      .filter((rule) => !cover(rule, "allow"))
      .map((rule) => ({ kind: asks.has(rule) ? "ask" : "allow", rules: [rule] }));
  });
}

/** For each tool, each old list must hold all that one of the new lists allows. */
function newAllows(
  from: GroupedPersona,
  to: GroupedPersona,
  tools: readonly ToolProfile[],
): Finding[] {
  function beyond(tool: ToolProfile, old: AllowList, list: AllowList | undefined): Finding[] {
    const after = to.use(tool, list ? [list] : []);
    if (!after) return [];
    const before = from.use(tool, [old]);
    // What a deny held back is for `liftFinder` to report.
    if (before ? before.grants.length === 0 : from.restrict(tool).decision.verdict === "deny")
      return [];
    const [scoped] = after.grants;
    if (scoped) return from.uncovered(to.groupsOf(scoped.rules), before?.grants[0]?.rules ?? []);
    if (!list) return [EVERY_TOOL];
    if (list.readOnly && tool.readOnly) return [READ_ONLY];
    return [finding(after.decision.verdict, `${after.decision.rule}`)];
  }

  // A list with a fallback may limit nothing. It is skipped when the new persona has the same list.
  const [own, kept] = [fallbackIdentities(from.persona), new Set(fallbackIdentities(to.persona))];
  const oldLists = from.condensed.allow.filter((_, at) => !own[at] || !kept.has(own[at]));
  const newLists = to.certainLists.length > 0 ? to.certainLists : [undefined];
  const isWildcard = ({ name }: ToolProfile) => name.includes("*");
  const exact = tools.filter((tool) => !isWildcard(tool)).map((tool) => [tool]);
  return [...exact, tools.filter(isWildcard)].flatMap((some) =>
    oldLists.flatMap((old) => {
      const found = newLists.map((list) => some.flatMap((tool) => beyond(tool, old, list)));
      return found.some((rules) => rules.length === 0) ? [] : found.flat();
    }),
  );
}

type Restrictions = Pick<ToolPlan, "deny" | "ask">;

/** Returns a function that gives the denies and asks that no longer hold a usable tool. */
function liftFinder(from: GroupedPersona, to: GroupedPersona) {
  const notKept = (before: Restrictions, after: Restrictions): RuleGroup[] => [
    ...to.uncovered(from.groupsOf(before.deny), after.deny),
    ...to.uncovered(from.groupsOf(before.ask), [...after.deny, ...after.ask]),
  ];
  const resources = [...new Set(RESOURCE_OF.values())].map((resource) => {
    const isOn = ({ tool, when }: Rule) => !when && RESOURCE_OF.get(tool) === resource;
    const on = ({ deny, ask }: Persona) => ({ deny: deny.filter(isOn), ask: ask.filter(isOn) });
    const [before, after] = [on(from.condensed), on(to.condensed)];
    const deniesAllPaths = ({ tool, scope }: Rule) =>
      !scope && (tool === "Read" || tool === "Write");
    const [oldBlanket, blanket] = [before, after].map(({ deny }) => deny.find(deniesAllPaths));
    return { resource, scoped: notKept(before, after), kept: after, oldBlanket, blanket };
  });
  const oldDenies = new Set(
    [...from.condensed.deny, ...from.condensed.remove].map(({ text }) => text),
  );
  const [oldShell, shell] = [from, to].map(({ persona }) =>
    restrictCommands(forAnyCall(persona), "a tool"),
  );
  const namedMore = from.namedLessThan(to);

  /** The tool's own scoped rules, and those with `when`, that are no longer kept. */
  function ownNotKept(before: ToolPlan, after: ToolPlan, isNewlyNamed: boolean): RuleGroup[] {
    const { profile } = after;
    const asks = (side: GroupedPersona) =>
      side
        .conditionalRestrictions(profile)
        .filter((rule) => side.groupsOf([rule])[0]?.kind === "ask");
    // A plan leaves out the rules that bind all tools, which can take the place of one with `when`.
    const names = [profile.name, ...grantingTools(profile)];
    const shared = (kind: keyof Restrictions) =>
      resources.flatMap(({ kept }) => kept[kind]).filter(({ tool }) => names.includes(tool));
    return notKept(
      { deny: before.deny, ask: [...new Set([...before.ask, ...asks(from)])] },
      {
        deny: [...after.deny, ...shared("deny")],
        ask: [...after.ask, ...shared("ask"), ...(isNewlyNamed ? [] : asks(to))],
      },
    );
  }

  return (after: ToolPlan): Finding[] => {
    const { profile, decision } = after;
    const planned = from.restrict(profile);
    // An allow that names a tool lifts some denies, but only for the calls that it holds for.
    const names = [profile.name, profile.mapped?.hostName ?? "", "Edit"];
    const before = names.some((name) => namedMore.has(name))
      ? from.restrictOtherwise(profile)
      : planned;
    const isNewlyNamed = after.allowedByName && !before.allowedByName;
    const { verdict, rule } = before.decision;
    // An empty list of hosts or skills is no rule, and has its own area.
    if (isStricter(before.decision, decision))
      return verdict === "ask" || oldDenies.has(`${rule}`) ? [finding(verdict, `${rule}`)] : [];

    const action = profile.builtIn?.action;
    const isUnknown = isUnknownTool(profile);
    const isShellOrFetch = action === "shell" || action === "fetch";
    const groups = ownNotKept(planned, after, isNewlyNamed);
    const found: Finding[] = [];
    // Rules on all paths or on the whole shell spare the arguments of a tool that an allow names.
    const newlyNamed = isUnknown && isNewlyNamed;
    for (const { resource, scoped, oldBlanket, blanket } of resources) {
      if (!isBoundBy(resource, profile)) continue;
      if (!(blanket && resource === "writes" && action === "shell")) groups.push(...scoped);
      if (oldBlanket && (isUnknown || isShellOrFetch) && (!blanket || newlyNamed))
        found.push(finding("deny", oldBlanket.text));
    }
    const wasBound = isUnknown && !before.allowedByName && oldShell;
    if (
      wasBound &&
      isStricter(oldShell, decision) &&
      (newlyNamed || !shell || isStricter(oldShell, shell))
    )
      found.push(finding(oldShell.verdict, `${oldShell.rule}`));

    // Asking about every call replaces a scoped ask, unless that also refused what it could not check.
    const isReplaced = ({ kind, rules: [first] }: RuleGroup) =>
      kind === "ask" &&
      decision.verdict === "ask" &&
      (!first?.scope ||
        (!(isUnknown || profile.name === "PowerShell") &&
          !(isShellOrFetch && first.scope.kind !== "command")));
    return [...groups.filter((group) => !isReplaced(group)), ...found];
  };
}

const isStricter = (a: Decision, b: Decision) => STRICTNESS[a.verdict] > STRICTNESS[b.verdict];

/** For each list with a fallback, all that decides what it allows and when it falls back. */
function fallbackIdentities({ allow, remove }: Persona): (string | undefined)[] {
  return allow.map(({ fallback, readOnly, rules }) => {
    if (!fallback) return undefined;
    // Once removed, these no longer make a list match the MCP tools that are like them.
    const isRemoved = textCover(remove.map(({ tool }) => tool.toLowerCase()));
    const removed = [...LIKENED_TOOLS].filter(
      (name) => isRemoved(name.toLowerCase()) && rules.some(({ tool }) => tool === name),
    );
    return JSON.stringify([!!readOnly, rules.map(countedKey).sort(), removed]);
  });
}
