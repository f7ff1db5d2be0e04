import {
  type Approval,
  type Decision,
  formatRefusal,
  type RunEvent,
  settleCall,
  type ToolCall,
  type Turn,
} from "@personakit/core";
import { callOfHookInput, type HookOutput, hookOutput } from "../hook/protocol.js";
import { refusal } from "../host-locks.js";
import { hostNameOf } from "./caller-tools.js";
import { type Outfit, withNetworkHint } from "./outfit.js";
import type { Plan } from "./plan.js";
import type { Block, Fields, PermissionRequest } from "./wire.js";

/** The name under which the sandbox asks to reach a host. */
const NETWORK_REQUEST = "SandboxNetworkAccess";

/** Decides the calls of one headless turn, and reports what became of each. */
export class Referee {
  readonly #plan: Plan;
  readonly #outfit: Outfit;
  readonly #turn: Turn;
  readonly #emit: (event: RunEvent) => void;
  readonly #plainNames: ReadonlyMap<string, string>;
  /** Calls without a result, by id. An unreported allow may yet meet the host's own prompt. */
  readonly #open = new Map<string, { call: ToolCall; decision?: Decision; reported?: boolean }>();

  constructor(plan: Plan, outfit: Outfit, turn: Turn, emit: (event: RunEvent) => void) {
    this.#plan = plan;
    this.#outfit = outfit;
    this.#turn = turn;
    this.#emit = emit;
    this.#plainNames = new Map(turn.tools?.map((tool) => [hostNameOf(tool), tool.name]));
  }

  /** Answers the PreToolUse hook. */
  async decide(input: Fields): Promise<HookOutput> {
    const { approve, signal } = this.#turn;
    const id = String(input.tool_use_id);
    const asked = callOfHookInput(input);
    const call = { ...asked, tool: this.#plain(asked.tool) };
    let approves = !approve || call.tool !== asked.tool;
    const askOnce = (question: Approval): Promise<boolean> => {
      approves = true;
      return approve?.(question) ?? Promise.resolve(false);
    };
    let decision =
      this.#outfit.veto(call) ??
      (await settleCall(this.#plan.launch.policy, call, approve && askOnce));
    decision = signal?.aborted
      ? refusal("The turn was stopped.")
      : withNetworkHint(this.#plan, decision);
    this.#open.set(id, { call, decision });
    if (approves || decision.verdict === "deny") this.#report(id);
    return hookOutput(decision, { approves });
  }

  /** Answers Claude Code's own approval prompt. */
  async permit(request: PermissionRequest): Promise<Fields> {
    const { tool_name: tool, input, tool_use_id: id } = request;
    const known = this.#open.get(id);
    const call = { ...known?.call, tool: this.#plain(tool), input };
    const decision = await this.#askForHost(call, request, known?.decision);
    if (!known?.reported || decision.verdict === "deny") {
      this.#open.set(id, { call, decision });
      this.#report(id);
    }
    return decision.verdict === "allow"
      ? { behavior: "allow", updatedInput: decision.input ?? input }
      : { behavior: "deny", message: formatRefusal(decision) };
  }

  /** Notes that one of the user's own Claude Code rules refused a call. */
  overrule(id: string, reason: string): void {
    const known = this.#open.get(id);
    if (known?.decision?.verdict !== "allow") return;
    this.#open.set(id, { call: known.call, decision: refusal(reason) });
    this.#report(id);
  }

  /** Follows the conversation, since a call to a hidden tool fails before any hook. */
  observe({ type, id = "", name = "", input, tool_use_id: finished = "" }: Block): void {
    if (type === "tool_use" && !this.#open.has(id))
      this.#open.set(id, { call: { tool: this.#plain(name), input } });
    const known = this.#open.get(finished);
    if (!known) return;
    if (!known.decision) {
      const decision = this.#plan.launch.policy.check(known.call);
      if (decision.verdict === "deny") known.decision = decision;
    }
    this.#report(finished);
    this.#open.delete(finished);
  }

  /** Reports the calls that were under way when the turn ended. */
  flush(): void {
    for (const id of this.#open.keys()) this.#report(id);
  }

  async #askForHost(
    call: ToolCall,
    request: PermissionRequest,
    earlier: Decision | undefined,
  ): Promise<Decision> {
    const { approve, signal } = this.#turn;
    if (call.tool === NETWORK_REQUEST)
      return refusal(`The sandbox does not reach ${call.input?.host}.`, this.#plan.networkHint);
    // One of the user's hooks may have changed the input since we saw it.
    const decision = this.#plan.launch.policy.check(call);
    if (decision.verdict === "deny") return decision;
    const reason = `Claude Code asks before ${call.tool}. ${request.decision_reason ?? ""}`.trim();
    if (!approve || !earlier) return refusal(`${reason} Nobody is here to approve it.`);
    const given = await approve({ call, reason }).catch(() => false);
    if (given && !signal?.aborted) return { ...decision, verdict: "allow", hint: null };
    return refusal(`${reason} The user declined.`, "Ask what to do instead.");
  }

  #plain(tool: string): string {
    return this.#plainNames.get(tool) ?? tool;
  }

  #report(id: string): void {
    const known = this.#open.get(id);
    if (!known?.decision || known.reported) return;
    known.reported = true;
    this.#emit({ type: "decision", call: known.call, decision: known.decision });
  }
}
