import type { Project } from "../paths/project.js";
import type { AllowList, Persona } from "../persona/persona.js";
import type { Rule } from "../persona/rules/rule.js";
import { coverBy } from "../policy/cover/cover.js";
import { namedWrites } from "../policy/cover/named-writes.js";
import {
  isBoundBy,
  isUnknownTool,
  LIKENED_TOOLS,
  RESOURCES,
  type Resource,
  resourceOf,
} from "../policy/cover/resources.js";
import { textCover } from "../policy/cover/text-cover.js";
import { hasLimits } from "../policy/create-policy.js";
import { STRICTNESS } from "../policy/decision.js";
import { writeAllowsOf } from "../policy/protected-files.js";
import type { ToolPlan } from "../policy/tool-plan.js";
import { profileTool, type ToolProfile } from "../tools/tool-profile.js";
import type { GroupedPersona, RuleGroup } from "./grouped-persona.js";
import type { Samples } from "./samples.js";
import { uncoveredFinder } from "./uncovered.js";
import { liftedFromUnseen } from "./unseen-tools.js";

/** Rules of one kind that widen. */
export interface Finding {
  readonly kind: RuleGroup["kind"];
  readonly rules: readonly Pick<Rule, "text">[];
}

const finding = (kind: Finding["kind"], text: string): Finding => ({ kind, rules: [{ text }] });

/** The readonly preset, and the absence of any allow list, as allows. */
export const READ_ONLY = finding("allow", "read-only tools");
export const EVERY_TOOL = finding("allow", "every tool");

/** Finds the rules by which `to` may let a call through that `from` holds back. */
export function wideningRules(
  from: GroupedPersona,
  to: GroupedPersona,
  { exact, wildcards }: Samples,
  project: Project,
): Set<Finding> {
  const comparison = new Comparison(from, to, project);
  const usable = (tool: ToolProfile) => to.use(tool, to.certainLists);
  const tools = [...exact, ...wildcards];
  const writes = tools.some((tool) => isBoundBy("writes", tool) && usable(tool));
  const named = writes ? newlyNamedWrites(from.persona, to.persona, project) : [];
  const asks = new Set(to.persona.ask);
  return new Set<Finding>([
    ...[...exact.map((tool) => [tool]), wildcards].flatMap((some) => comparison.newAllows(some)),
    ...tools.flatMap((tool) => comparison.liftedFrom(usable(tool))),
    ...liftedFromUnseen(from.persona, to),
    ...named.map((rule) => finding(asks.has(rule) ? "ask" : "allow", rule.text)),
  ]);
}

/** The allows that newly name a protected file, or a path outside the project. */
function newlyNamedWrites(from: Persona, to: Persona, project: Project): Rule[] {
  const beyond = (rules: readonly Rule[], old: readonly Rule[] = []): Rule[] => {
    const cover = coverBy(old, "allow", project);
    return rules.filter((rule) => !cover(rule, "allow"));
  };
  const after = namedWrites({ ...to, files: from.files }, project);
  const named = beyond(after.outside, writeAllowsOf(from));
  const unlocking = [...after.unlocking].filter(([, rules]) => rules.length > 0);
  if (unlocking.length === 0 || !hasLimits(from)) return named;
  const before = namedWrites(from, project).unlocking;
  return named.concat(unlocking.flatMap(([pattern, rules]) => beyond(rules, before.get(pattern))));
}

class Comparison {
  readonly #oldLists: readonly AllowList[];
  readonly #oldDenies: ReadonlySet<string>;
  readonly #notAllowed;
  readonly #notRestricted;
  /** The scoped denies and asks on each resource that the new persona does not keep. */
  readonly #lifted: readonly (readonly [Resource, RuleGroup[]])[];
  /** `Read` and `Write` in `permissions.deny`, in the old persona and in the new. */
  readonly #blankets;
  /** The decision on the whole shell, under the denies and asks of each persona. */
  readonly #shell;

  constructor(
    readonly from: GroupedPersona,
    readonly to: GroupedPersona,
    project: Project,
  ) {
    this.#notAllowed = uncoveredFinder("allow", project);
    this.#notRestricted = uncoveredFinder("restrict", project);
    // A list with a fallback may limit nothing. It is skipped when the new persona has the same list.
    const [own, kept] = [fallbackIdentities(from), new Set(fallbackIdentities(to))];
    this.#oldLists = from.condensed.allow.filter((_, at) => !own[at] || !kept.has(own[at]));
    const { deny, remove } = from.condensed;
    this.#oldDenies = new Set([...deny, ...remove].map(({ text }) => text));
    this.#lifted = RESOURCES.map((resource) => {
      const on = (rules: readonly Rule[]) =>
        rules.filter(({ tool }) => resourceOf(tool) === resource);
      const shared = ({ condensed }: GroupedPersona) => ({
        deny: on(condensed.deny),
        ask: on(condensed.ask),
      });
      return [resource, this.#notKept(shared(from), shared(to))];
    });
    const both = (name: string) => {
      const [old, kept] = [from, to].map(({ condensed }) =>
        condensed.deny.find(({ tool, scope }) => tool === name && !scope),
      );
      return { old, kept };
    };
    this.#blankets = { reads: both("Read"), writes: both("Write") };
    const bash = profileTool({ name: "Bash" });
    this.#shell = { old: from.restrict(bash).decision, now: to.restrict(bash).decision };
  }

  /** For these tools, each old list must hold all that one of the new lists allows. */
  newAllows(tools: readonly ToolProfile[]): Finding[] {
    const { certainLists } = this.to;
    const choices = certainLists.length > 0 ? certainLists.map((list) => [list]) : [[]];
    return this.#oldLists.flatMap((old) => {
      const beyond = choices.map((lists) =>
        tools.flatMap((tool) => this.#beyond(tool, old, lists)),
      );
      return beyond.some((rules) => rules.length === 0) ? [] : beyond.flat();
    });
  }

  #beyond(tool: ToolProfile, old: AllowList, lists: readonly AllowList[]): Finding[] {
    const { from, to } = this;
    const after = to.use(tool, lists);
    if (!after) return [];
    const before = from.use(tool, [old]);
    // What a deny held back is for `liftedFrom` to report.
    if (before ? before.grants.length === 0 : from.restrict(tool).decision.verdict === "deny")
      return [];
    const [scoped] = after.grants;
    if (scoped) {
      const held = from.groupsOf(before?.grants[0]?.rules ?? []);
      return this.#notAllowed(to.groupsOf(scoped.rules), held);
    }
    const [list] = lists;
    if (!list) return [EVERY_TOOL];
    if (list.readOnly && tool.readOnly) return [READ_ONLY];
    return [finding(after.decision.verdict, `${after.decision.rule}`)];
  }

  /** The denies and asks that no longer hold a tool which the new persona may use. */
  liftedFrom(after: ToolPlan | undefined): Finding[] {
    if (!after) return [];
    const before = this.from.restrict(after.profile);
    const { verdict, rule } = before.decision;
    if (STRICTNESS[verdict] > STRICTNESS[after.decision.verdict]) {
      // An empty list of hosts or skills is no rule, and has its own area.
      return verdict === "ask" || this.#oldDenies.has(rule ?? "")
        ? [finding(verdict, `${rule}`)]
        : [];
    }
    return [
      ...this.#scopedLifts(before, after),
      ...this.#blanketLifts(before, after),
      ...this.#shellLift(before, after),
    ];
  }

  #scopedLifts(before: ToolPlan, after: ToolPlan): RuleGroup[] {
    const { profile } = before;
    const action = profile.builtIn?.action;
    const isBound = (resource: Resource) =>
      isBoundBy(resource, profile) &&
      !(resource === "writes" && action === "shell" && this.#blankets.writes.kept);
    // Under a scoped ask, these tools refuse a call that they cannot check. Asking about it is looser.
    const refusesUnchecked = ({ scope }: Rule) =>
      profile.name === "PowerShell" ||
      (scope?.kind !== "path" && isUnknownTool(profile)) ||
      (scope?.kind !== "command" && (action === "shell" || action === "fetch"));
    const asksAlways = after.decision.verdict === "ask";
    return [
      ...this.#notKept(before, after),
      ...this.#lifted.flatMap(([resource, groups]) => (isBound(resource) ? groups : [])),
    ].filter(
      ({ kind, rules: [rule] }) =>
        kind === "deny" || !asksAlways || (rule && refusesUnchecked(rule)),
    );
  }

  /** `Read` and `Write` in `permissions.deny` also bind commands, and the paths of a tool that no allow names. */
  #blanketLifts(before: ToolPlan, after: ToolPlan): Finding[] {
    const { builtIn, known } = before.profile;
    if (known || (builtIn && builtIn.action !== "shell" && builtIn.action !== "fetch")) return [];
    const newlyNamed = !builtIn && after.allowedByName && !before.allowedByName;
    return (["reads", "writes"] as const).flatMap((resource) => {
      const { old, kept } = this.#blankets[resource];
      const lifted = old && isBoundBy(resource, before.profile) && (!kept || newlyNamed);
      return lifted ? finding("deny", old.text) : [];
    });
  }

  /** A rule on the whole shell also binds the command arguments of a tool that no allow names. */
  #shellLift(before: ToolPlan, after: ToolPlan): Finding[] {
    const { old, now } = this.#shell;
    if (!isUnknownTool(before.profile) || before.allowedByName) return [];
    const left = after.allowedByName ? [after.decision] : [after.decision, now];
    const lifted = left.every(({ verdict }) => STRICTNESS[verdict] < STRICTNESS[old.verdict]);
    return lifted ? [finding(old.verdict, `${old.rule}`)] : [];
  }

  #notKept(
    before: Pick<ToolPlan, "deny" | "ask">,
    after: Pick<ToolPlan, "deny" | "ask">,
  ): RuleGroup[] {
    const { from, to } = this;
    if (before.deny.length + before.ask.length === 0) return [];
    return [
      ...this.#notRestricted(from.groupsOf(before.deny), to.groupsOf(after.deny)),
      ...this.#notRestricted(from.groupsOf(before.ask), to.groupsOf([...after.deny, ...after.ask])),
    ];
  }
}

/** For each list with a fallback, all that decides what it allows and when it falls back. */
function fallbackIdentities({
  persona: { allow, remove },
}: GroupedPersona): (string | undefined)[] {
  return allow.map(({ fallback, readOnly, rules }) => {
    if (!fallback) return undefined;
    // Once removed, these no longer make a list match the MCP tools that are like them.
    const isRemoved = textCover(remove.map(({ tool }) => tool.toLowerCase()));
    const removed = [...LIKENED_TOOLS].filter(
      (name) => isRemoved(name.toLowerCase()) && rules.some(({ tool }) => tool === name),
    );
    return JSON.stringify([!!readOnly, rules.map(({ text }) => text).sort(), removed]);
  });
}
