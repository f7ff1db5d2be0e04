import { advisoryLimits } from "../policy/reach/advisory-limits.js";
import type { Policy, PolicyOptions } from "../policy/types.js";
import { type Limit, type LimitReport, listLimits } from "./limits.js";

/** How a host holds a limit. */
export type Held = Omit<LimitReport, "limit">;

/** What sets a host apart from one that guards each call, and has a shell and no sandbox. */
export interface ReportOptions {
  /** False when the host offers no way to run commands. */
  readonly hasShell?: boolean;
  /** How it holds a limit on files or hosts that a program could pass, such as by a sandbox. */
  readonly pastText?: ((limit: Limit) => Held) | undefined;
  /** How it holds `maxTurns`. A guard cannot count turns, so without this that limit is lost. */
  readonly turns?: Held | undefined;
  /** How it holds any other limit, if not just by the guard. */
  readonly hold?: (limit: Limit) => Held | undefined;
}

const BY_GUARD: Held = { status: "enforced", reason: "Each call is checked before it runs." };
const NO_SANDBOX: Held = {
  status: "lost",
  reason:
    "The persona's shell can run code, and this host has no sandbox. Allow only commands that run none, or use a host with a sandbox.",
};
const NO_TURNS: Held = {
  status: "lost",
  reason: "This host does not count turns. Remove `maxTurns`, or use a host that does.",
};

/** The limits on files and hosts that a program started from the persona's shell could pass. */
export function limitsPastText({
  persona,
  root,
  programs,
}: Pick<Policy, "persona" | "root"> & Pick<PolicyOptions, "programs">): Limit[] {
  const advisory = new Set(
    advisoryLimits(persona, { root, programs }).flatMap(({ kind, limit }) =>
      kind === "command" ? [] : limit,
    ),
  );
  const denied = new Set(persona.deny.map(({ text }) => text));
  return listLimits(persona).filter(({ kind, effect, rule }) => {
    if (!rule) return kind === "network" && advisory.size > 0;
    // A deny or an ask with a `when` binds only the calls of its own tool.
    if (rule.when && effect !== "allow") return false;
    // A bare name in an ask or a name list is about that one tool only.
    return advisory.has(rule.text) && (rule.scope || (effect === "deny" && denied.has(rule.text)));
  });
}

/** Whether no sandbox can hold a limit: it can hide named paths, but programs must read to run. */
export function escapesSandbox({ effect, rule }: Limit): boolean {
  return rule?.tool === "Read" && (effect === "allow" || !rule.scope || !!rule.scope.implied);
}

/** One report for each limit, as `compile` returns them. By default, what needs a sandbox is lost. */
export function reportLimits(policy: Policy, options: ReportOptions = {}): LimitReport[] {
  const { hasShell = true, pastText = () => NO_SANDBOX, hold, turns = NO_TURNS } = options;
  const open = new Set(hasShell ? limitsPastText(policy).map(({ name }) => name) : []);
  const howHeld = (limit: Limit): Held => {
    if (limit.kind === "turns") return turns;
    return open.has(limit.name) ? pastText(limit) : (hold?.(limit) ?? BY_GUARD);
  };
  return listLimits(policy.persona).map((limit) => ({ limit: limit.name, ...howHeld(limit) }));
}
