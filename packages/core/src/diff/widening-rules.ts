import type { Project } from "../paths/project.js";
import type { AllowList } from "../persona/persona.js";
import type { Rule } from "../persona/rules/rule.js";
import { remainderFinder, textCover } from "../policy/cover/cover.js";
import { STRICTNESS } from "../policy/decision.js";
import type { ToolPlan } from "../policy/tool-plan.js";
import type { ToolProfile } from "../tools/tool-profile.js";
import type { GroupedPersona, RuleGroup } from "./grouped-persona.js";
import { newlyNamedWrites } from "./named-writes.js";
import type { Samples } from "./samples.js";
import { liftedFromUnseen } from "./unseen-tools.js";

/** How a diff writes the readonly preset, and the absence of any allow list. */
export const READ_ONLY = "allow read-only tools";
export const EVERY_TOOL = "allow every tool";

/** Rules that widen, or one as the diff writes it. */
type Finding = RuleGroup | string;

/** Finds the rules by which `to` may let a call through that `from` holds back. */
export function wideningRules(
  from: GroupedPersona,
  to: GroupedPersona,
  { exact, open }: Samples,
  project: Project,
): Set<string> {
  const comparison = new Comparison(from, to, project);
  const usable = (tool: ToolProfile) => to.use(tool, to.certainLists);
  const tools = [...exact, ...open];
  const writes = tools.some((tool) => binds("Write", tool) && usable(tool));
  const named = writes ? newlyNamedWrites(from.persona, to.persona, project) : [];
  const asks = new Set(to.persona.ask);
  const findings = new Set<Finding>([
    ...[...exact.map((tool) => [tool]), open].flatMap((some) => comparison.newAllows(some)),
    ...tools.flatMap((tool) => comparison.liftedFrom(usable(tool))),
    ...liftedFromUnseen(from.persona, to),
    ...named.map((rule) => `${asks.has(rule) ? "ask" : "allow"} ${rule.text}`),
  ]);
  return new Set(
    [...findings].flatMap((found) =>
      typeof found === "string" ? found : found.rules.map(({ text }) => `${found.kind} ${text}`),
    ),
  );
}

class Comparison {
  readonly #oldLists: readonly AllowList[];
  readonly #oldDenies: ReadonlySet<string>;
  readonly #notAllowed;
  readonly #notRestricted;
  /** The deny and ask rules that bind all tools, and that the new persona does not keep. */
  readonly #lifted: readonly RuleGroup[];
  /** `Read` and `Write` in `permissions.deny`, in the old persona and in the new. */
  readonly #blankets;

  constructor(
    readonly from: GroupedPersona,
    readonly to: GroupedPersona,
    project: Project,
  ) {
    this.#notAllowed = remainderFinder("allow", project);
    this.#notRestricted = remainderFinder("restrict", project);
    // A list with a fallback may limit nothing, so it vouches only for its own twin.
    const [own, twins] = [fallbackIdentities(from), new Set(fallbackIdentities(to))];
    this.#oldLists = from.condensed.allow.filter((_, at) => !own[at] || !twins.has(own[at]));
    const { deny, remove } = from.condensed;
    this.#oldDenies = new Set([...deny, ...remove].map(({ text }) => text));
    this.#lifted = [["Read"], ["Write", "Edit"], ["WebFetch"]].flatMap((tools) => {
      const on = (rules: readonly Rule[]) => rules.filter(({ tool }) => tools.includes(tool));
      const shared = ({ condensed }: GroupedPersona) => ({
        deny: on(condensed.deny),
        ask: on(condensed.ask),
      });
      return this.#notKept(shared(from), shared(to));
    });
    const blanket = ({ condensed }: GroupedPersona, name: string) =>
      condensed.deny.find(({ tool, scope }) => tool === name && !scope);
    const both = (name: string) => ({ old: blanket(from, name), kept: blanket(to, name) });
    this.#blankets = { Read: both("Read"), Write: both("Write") };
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
    return [`${after.decision.verdict} ${after.decision.rule}`];
  }

  /** The denies and asks that no longer hold a tool which the new persona may use. */
  liftedFrom(after: ToolPlan | undefined): Finding[] {
    if (!after) return [];
    const before = this.from.restrict(after.profile);
    const { verdict, rule } = before.decision;
    if (STRICTNESS[verdict] > STRICTNESS[after.decision.verdict]) {
      // An empty list of hosts or skills is no rule, and has its own area.
      return verdict === "ask" || this.#oldDenies.has(rule ?? "") ? [`${verdict} ${rule}`] : [];
    }
    return [...this.#scopedLifts(before, after), ...this.#blanketLifts(before, after)];
  }

  #scopedLifts(before: ToolPlan, after: ToolPlan): RuleGroup[] {
    const { profile } = before;
    const action = profile.builtIn?.action;
    const writesNothing = action === "shell" && this.#blankets.Write.kept !== undefined;
    const isBound = ({ tool }: Rule) =>
      binds(tool, profile) && !(writesNothing && (tool === "Write" || tool === "Edit"));
    // Under any scoped rule, these tools refuse what they cannot check, and asking is looser than that.
    const refusesUnchecked = ({ scope }: Rule) =>
      profile.name === "PowerShell" ||
      (scope?.kind !== "command" && (action === "shell" || action === "fetch"));
    const asksAlways = after.decision.verdict === "ask";
    return [
      ...this.#notKept(before, after),
      ...this.#lifted.filter(({ rules: [rule] }) => rule && isBound(rule)),
    ].filter(
      ({ kind, rules: [rule] }) =>
        kind === "deny" || !asksAlways || (rule && refusesUnchecked(rule)),
    );
  }

  /** `Read` and `Write` in `permissions.deny` also bind the shell, and tools that no allow names. */
  #blanketLifts(before: ToolPlan, after: ToolPlan): string[] {
    const { builtIn, known } = before.profile;
    if (known || (builtIn && builtIn.action !== "shell" && builtIn.action !== "fetch")) return [];
    const isHeld = (plan: ToolPlan) => builtIn || !plan.allowedByName;
    return Object.entries(this.#blankets).flatMap(([name, { old, kept }]) =>
      old && binds(name, before.profile) && isHeld(before) && !(kept && isHeld(after))
        ? `deny ${old.text}`
        : [],
    );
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
    const removed = ["read", "write", "edit"].filter(
      (name) => isRemoved(name) && rules.some(({ tool }) => tool.toLowerCase() === name),
    );
    return JSON.stringify([!!readOnly, rules.map(({ text }) => text).sort(), removed]);
  });
}

/** Whether a rule on `Read`, `Write`, `Edit` or `WebFetch` has a say in a tool's calls. */
function binds(ruleTool: string, { builtIn, known, readOnly }: ToolProfile): boolean {
  const action = builtIn?.action;
  if (ruleTool === "WebFetch") return action === "fetch" || action === "shell";
  if (builtIn && (!action || action === "name")) return false;
  if (ruleTool === "Read")
    return action !== "write" && !known?.files.every(({ access }) => access === "write");
  return known ? known.like !== "Read" : !readOnly;
}
