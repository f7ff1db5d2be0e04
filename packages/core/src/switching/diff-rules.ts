import type { AllowList, Persona } from "../persona/persona.js";
import { type ToolPlan, ToolPlanner } from "../policy/tool-plan.js";
import type { Rule } from "../rules/rule.js";
import { findBuiltInTool } from "../tools/built-in-tools.js";
import type { ToolProfile } from "../tools/tool-profile.js";
import { type Cover, textCover } from "./diff-cover.js";
import type { Samples } from "./diff-samples.js";

const STRICTNESS = { allow: 0, ask: 1, deny: 2 };

/** How a diff writes the readonly preset, and the absence of any allow list. */
export const READ_ONLY = "allow read-only tools";
export const EVERY_TOOL = "allow every tool";

/** Finds the rules by which `to` may let a call through that `from` holds back. */
export function wideningRules(
  from: Persona,
  to: Persona,
  samples: Samples,
  cover: Cover,
): Set<string> {
  const comparison = new Comparison(from, to, cover);
  const alone = samples.exact.map((tool) => [tool]);
  return new Set([
    ...[...alone, samples.open].flatMap((tools) => comparison.newAllows(tools)),
    ...[...samples.exact, ...samples.open].flatMap((tool) => comparison.liftedFrom(tool)),
    ...comparison.liftedFromUnseen(),
  ]);
}

class Comparison {
  readonly #before: ToolPlanner;
  readonly #after: ToolPlanner;
  readonly #oldLists: readonly AllowList[];
  readonly #newLists: readonly AllowList[];
  /** The deny and ask rules that bind all tools, and that the new persona does not keep. */
  readonly #lifted: readonly Restriction[];

  constructor(
    readonly from: Persona,
    readonly to: Persona,
    readonly cover: Cover,
  ) {
    this.#before = new ToolPlanner(from);
    this.#after = new ToolPlanner(to);
    // A list with a fallback may limit nothing, so it vouches only for its own twin.
    const identity = (list: AllowList, { remove }: Persona) =>
      JSON.stringify([!!list.readOnly, list.fallback, texts(list.rules), texts(remove)]);
    const twins = new Set(to.allow.map((list) => identity(list, to)));
    this.#oldLists = from.allow.filter(
      (list) => !list.fallback || !twins.has(identity(list, from)),
    );
    this.#newLists = to.allow.filter(({ fallback }) => !fallback);
    this.#lifted = [["Read"], ["Write", "Edit"], ["WebFetch"]].flatMap((tools) => {
      const on = (rules: readonly Rule[]) =>
        rules.filter(({ tool, scope }) => scope && tools.includes(tool));
      const shared = ({ deny, ask }: Persona) => ({ deny: on(deny), ask: on(ask) });
      return this.#notKept(shared(from), shared(to));
    });
  }

  /** For these tools, each old list must hold all that one of the new lists allows. */
  newAllows(tools: readonly ToolProfile[]): string[] {
    const choices = this.#newLists.length > 0 ? this.#newLists.map((list) => [list]) : [[]];
    return this.#oldLists.flatMap((old) => {
      const beyond = choices.map((lists) =>
        tools.flatMap((tool) => this.#beyond(tool, old, lists)),
      );
      return beyond.some((rules) => rules.length === 0) ? [] : beyond.flat();
    });
  }

  #beyond(tool: ToolProfile, old: AllowList, lists: readonly AllowList[]): string[] {
    const after = this.#after.plan(tool, lists);
    // What a deny held back is for `liftedFrom` to report.
    if (isDenied(after) || isDenied(this.#before.plan(tool, []))) return [];
    const before = this.#before.plan(tool, [old]);
    if (!isDenied(before) && before.grants.length === 0) return [];
    const covered = this.cover.by(before.grants[0]?.rules ?? [], "narrow");
    const label = (rule: Rule) => `${this.to.ask.includes(rule) ? "ask" : "allow"} ${rule.text}`;
    const [scoped] = after.grants;
    if (scoped) return scoped.rules.filter((rule) => isDenied(before) || !covered(rule)).map(label);
    const [list] = lists;
    if (!list) return [EVERY_TOOL];
    if (list.readOnly && tool.readOnly) return [READ_ONLY];
    return [`${after.decision.verdict} ${after.decision.rule}`];
  }

  /** The denies and asks that no longer hold a tool which the new persona may use. */
  liftedFrom(tool: ToolProfile): string[] {
    const usable = this.#after.plan(tool, this.#newLists);
    if (isDenied(usable)) return [];
    const before = this.#before.plan(tool, []);
    const { verdict, rule } = before.decision;
    if (STRICTNESS[verdict] > STRICTNESS[usable.decision.verdict]) {
      // An empty list of hosts or skills is no rule, and has its own area.
      const isRule =
        verdict === "ask" ||
        [...this.from.deny, ...this.from.remove].some(({ text }) => text === rule);
      return isRule ? [`${verdict} ${rule}`] : [];
    }
    return this.#scopedLifts(before, usable)
      .concat(this.#blanketLifts(before, usable))
      .map(({ kind, rule }) => `${kind} ${rule.text}`);
  }

  #scopedLifts(before: ToolPlan, after: ToolPlan): Restriction[] {
    const { profile } = before;
    const lifted = [
      ...this.#notKept(before, after),
      ...this.#lifted.filter(({ rule }) => binds(rule.tool, profile)),
    ];
    // Under any scoped rule, these tools refuse what they cannot check, and asking is looser than that.
    const refusesUnchecked = (rule: Rule) =>
      profile.name === "PowerShell" ||
      (rule.scope?.kind !== "command" && /^(?:shell|fetch)$/.test(profile.builtIn?.action ?? ""));
    const asksAlways = after.decision.verdict === "ask";
    return lifted.filter(
      ({ kind, rule }) => kind === "deny" || !asksAlways || refusesUnchecked(rule),
    );
  }

  /** `Read` and `Write` in `permissions.deny` also bind the shell, and tools that no allow names. */
  #blanketLifts(before: ToolPlan, after: ToolPlan): Restriction[] {
    const { builtIn, known } = before.profile;
    if (known || (builtIn && builtIn.action !== "shell" && builtIn.action !== "fetch")) return [];
    const holds = ({ deny }: Persona, plan: ToolPlan, name: string) =>
      builtIn || !plan.allowedByName
        ? deny.find(({ tool, scope }) => tool === name && !scope)
        : undefined;
    return ["Read", "Write"].flatMap((name) => {
      const rule = binds(name, before.profile) && holds(this.from, before, name);
      return rule && !holds(this.to, after, name) ? [{ kind: "deny" as const, rule }] : [];
    });
  }

  /** A dropped `*delete*` matters under `mcp__db__*`, though no sample is matched by both. */
  liftedFromUnseen(): string[] {
    const { from, to } = this;
    const key = ({ tool, scope }: Rule) => `${tool}(${scope?.pattern})`;
    const dropped = (kind: Restriction["kind"], old: readonly Rule[], kept: readonly Rule[]) => {
      const same = new Set(kept.map(key));
      const whole = textCover(
        kept.filter(({ scope }) => !scope).map(({ tool }) => tool.toLowerCase()),
      );
      return old
        .filter((rule) => !(rule.scope && findBuiltInTool(rule.tool)))
        .filter((rule) => !same.has(key(rule)) && !whole(rule.tool.toLowerCase()))
        .filter((rule) => this.#newLists.every((list) => this.#mayReach(list, rule)))
        .map(({ text }) => `${kind} ${text}`);
    };
    const denies = [...to.deny, ...to.remove];
    return [
      ...dropped("deny", [...from.deny, ...from.remove], denies),
      ...dropped("ask", from.ask, [...denies, ...to.ask]),
    ];
  }

  #mayReach({ key, rules, readOnly }: AllowList, { tool }: Rule): boolean {
    const builtIn = findBuiltInTool(tool);
    if (readOnly && !builtIn) return true;
    const allows = key.includes("permissions") ? [...rules, ...this.to.ask] : rules;
    // A deny may leave out `mcp__server__`.
    const spellings = tool.startsWith("mcp__") ? [tool] : [tool, `mcp__*__${tool}`];
    return allows.some(
      (allow) => allow.tool.includes("*") && spellings.some((each) => mayOverlap(allow.tool, each)),
    );
  }

  #notKept(
    before: Pick<ToolPlan, "deny" | "ask">,
    after: Pick<ToolPlan, "deny" | "ask">,
  ): Restriction[] {
    const kept = {
      deny: this.cover.by(after.deny, "wide"),
      ask: this.cover.by([...after.deny, ...after.ask], "wide"),
    };
    return (["deny", "ask"] as const).flatMap((kind) =>
      before[kind].filter((rule) => !kept[kind](rule)).map((rule) => ({ kind, rule })),
    );
  }
}

interface Restriction {
  readonly kind: "deny" | "ask";
  readonly rule: Rule;
}

const isDenied = ({ decision }: ToolPlan): boolean => decision.verdict === "deny";
const texts = (rules: readonly Rule[]): string[] => rules.map(({ text }) => text).sort();

/** Whether a rule on `Read`, `Write`, `Edit` or `WebFetch` has a say in a tool's calls. */
export function binds(ruleTool: string, { builtIn, known, readOnly }: ToolProfile): boolean {
  const action = builtIn?.action;
  if (ruleTool === "WebFetch") return action === "fetch" || action === "shell";
  if (builtIn && (!action || action === "name")) return false;
  if (ruleTool === "Read")
    return action !== "write" && !known?.files.every(({ access }) => access === "write");
  return known ? known.like !== "Read" : !readOnly;
}

/** False when the fixed ends of two name globs rule out any common name. */
function mayOverlap(first: string, second: string): boolean {
  const [a = [], b = []] = [first, second].map((glob) => glob.toLowerCase().split("*"));
  const [headA = "", headB = "", tailA = "", tailB = ""] = [a[0], b[0], a.at(-1), b.at(-1)];
  return (
    (headA.startsWith(headB) || headB.startsWith(headA)) &&
    (tailA.endsWith(tailB) || tailB.endsWith(tailA))
  );
}
