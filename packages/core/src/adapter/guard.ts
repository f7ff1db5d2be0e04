import { PersonaError } from "../diagnostics.js";
import type { Rule } from "../persona/rules/rule.js";
import { collectNeeded } from "../policy/needed-rules.js";
import type { CallTally, Decider, Decision, Policy, ToolAccess } from "../policy/types.js";
import { suggestTool } from "../tools/built-in-tools.js";
import type { Host, ToolCall, ToolInfo, ToolTable } from "../tools/types.js";
import type { RunEvent } from "./adapter.js";
import { argumentOf, profileOfCall } from "./call-subject.js";
import { countingCheck, createTally } from "./call-tally.js";
import { OpenCall, type Outcome } from "./open-call.js";
import type { Approve } from "./settle.js";

/** What became of one call. */
export interface DecisionRecord extends Decision {
  /** As the host made it. */
  readonly call: ToolCall;
  /** The tool as rules name it. */
  readonly tool: string;
  /** The command, path, URL or name that was judged. Never a file's contents. */
  readonly argument: string | undefined;
  readonly by: Decider;
}

/** Options of `createGuard`. */
export interface GuardOptions {
  /** What the host's tools are in a persona's rules. Well-known names need no entry. */
  readonly tools?: ToolTable | undefined;
  /** Answers the persona's `ask`. Without it, an `ask` is a refusal. */
  readonly approve?: Approve | undefined;
  /**
   * A person watches the host. Otherwise a write outside the project needs a rule that names it.
   * Defaults to whether there is an `approve`.
   */
  readonly attended?: boolean | undefined;
  /** The host is sure to run commands in bash. Otherwise a line must be safe in zsh too. */
  readonly shell?: "bash" | undefined;
  /** Shell lines run in the sandbox, whose loopback holds only the run's own servers. */
  readonly sandboxed?: boolean | undefined;
  /** Where `max_calls` is counted. Defaults to the policy's, else to one of this guard's own. */
  readonly tally?: CallTally | undefined;
  /** Refuses a call for a reason of the host's, before the policy sees it. */
  readonly veto?: ((call: ToolCall) => Decision | undefined) | undefined;
  /** Called once for each call. If it throws, so does `decide`, and the call must not run. */
  readonly onDecision?: ((record: DecisionRecord) => void) | undefined;
}

/** Holds one host to a policy. Names and inputs are the host's own, on the way in and out. */
export interface Guard {
  readonly policy: Policy;
  /** How many calls have ended with each verdict. */
  readonly counts: Readonly<Record<Decision["verdict"], number>>;
  /** The tools to offer the model. Pass all at once: calls are judged by what was seen here. */
  filter<Tool extends string | ToolInfo>(tools: readonly Tool[]): Tool[];
  access(tool: string): ToolAccess;
  /** Decides a call to the end: `allow` or `deny`. Run an allowed call with any `input` given. */
  decide(call: ToolCall): Promise<Decision>;
  /** Starts on a call that the host may still ask about or refuse. `end` it once that is known. */
  begin(call: ToolCall): OpenCall;
}

/**
 * Makes a guard for one run or session. Guards on one policy share nothing but its `tally` and `log`.
 *
 * @throws PersonaError when `tools` misspells a built-in tool.
 */
export function createGuard(policy: Policy, options: GuardOptions = {}): Guard {
  const { tools: table = {}, approve, attended = !!approve, shell, veto, onDecision } = options;
  checkTable(table);
  const host: Host = { table };
  const counts = { allow: 0, ask: 0, deny: 0 };

  const check = countingCheck(policy, options.tally ?? policy.tally ?? createTally());
  const { log } = policy;

  function judge(call: ToolCall): Outcome {
    const refusal = veto?.(call);
    if (refusal) return { decision: refusal, by: "host" };
    const { tool, input, cwd, sandboxed = options.sandboxed } = call;
    const needed = log && new Set<Rule>();
    const { decision, giveBack } = collectNeeded(needed, () =>
      check({ tool, input, cwd, unattended: !attended, shell, sandboxed, host }),
    );
    return { decision, by: "policy", giveBack, needed };
  }

  function report(call: ToolCall, { decision, by }: Outcome): void {
    counts[decision.verdict]++;
    if (!onDecision) return;
    const profile = profileOfCall(call, table);
    const argument = argumentOf(profile, call.input ?? {});
    onDecision({ ...decision, call, tool: profile.name, argument, by });
  }

  const begin = (call: ToolCall): OpenCall => new OpenCall(call, judge, report, log, table);
  return {
    policy,
    counts,
    begin,
    filter: (tools) => policy.filter(tools, host),
    access: (tool) => policy.access(tool, host),
    async decide(call) {
      const open = begin(call);
      if (open.decision.verdict === "ask") await open.settle(approve);
      return open.end();
    },
  };
}

/** A record as the event that an adapter's `run` yields. */
export function decisionEvent(record: DecisionRecord): RunEvent {
  const { call, by, tool: _tool, argument: _argument, ...decision } = record;
  return { type: "decision", call, decision, by };
}

/** A misspelt `as` would leave the tool outside the rules that were meant for it. */
function checkTable(table: ToolTable): void {
  for (const [name, { as }] of Object.entries(table)) {
    const meant = typeof as === "string" ? suggestTool(as, 1) : "Bash";
    if (!meant) continue;
    const message = `The tool table maps ${name} to ${JSON.stringify(as)}, which is no known tool. Did you mean as: "${meant}"?`;
    throw PersonaError.of("invalid-tool-table", message);
  }
}
