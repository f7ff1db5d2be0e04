import {
  formatRefusal,
  type Guard,
  type OpenCall,
  type ToolCall,
  type Turn,
} from "@personakit/core";
import { refusal } from "../guard.js";
import { callOfHookInput, type HookOutput, hookOutput } from "../hook/protocol.js";
import type { BeforeTool } from "../setup/before-tool.js";
import { hostNameOf } from "./caller-tools.js";
import type { Block, Fields, PermissionRequest, ResultNote } from "./wire.js";

/**
 * Follows each call of one headless turn through the guard. An allow is reported with the call's
 * result, since the user's own rules and hooks can still refuse it after ours.
 */
export class TurnCalls {
  /** Whether a command was started in the background. */
  hasBackground = false;
  readonly #guard: Guard;
  readonly #turn: Turn;
  readonly #plainNames: ReadonlyMap<string, string>;
  /** By id, the calls that the model has made and that have no result yet. */
  readonly #made = new Map<string, ToolCall>();
  /** Those of them that have reached our hook. */
  readonly #open = new Map<string, OpenCall>();

  constructor(guard: Guard, turn: Turn) {
    this.#guard = guard;
    this.#turn = turn;
    this.#plainNames = new Map(turn.tools?.map((tool) => [hostNameOf(tool), tool.name]));
  }

  /** Answers the PreToolUse hook. */
  async decide({ input, refused, merge }: BeforeTool): Promise<HookOutput> {
    const { approve, signal } = this.#turn;
    const asked = callOfHookInput(input);
    const open = this.#guard.begin({ ...asked, tool: this.#plain(asked.tool) });
    this.#open.set(String(input.tool_use_id), open);
    if (refused && open.decision.verdict !== "deny") open.overrule(refused, "host");
    // With a person present, Claude Code's own prompts remain, but nobody is asked twice.
    const approves = !approve || open.call.tool !== asked.tool || open.decision.verdict === "ask";
    await open.settle(approve);
    if (signal?.aborted) open.overrule(refusal("The turn was stopped."), "person");
    if (open.decision.verdict === "deny") open.end();
    const { decision, call } = open;
    if (call.tool === "Bash") this.hasBackground ||= call.input?.run_in_background === true;
    // The turn ends with the reply, so a subagent must have ended by then.
    const waited = call.tool === "Agent" && {
      input: { ...(decision.input ?? call.input), run_in_background: false },
    };
    return merge(hookOutput({ ...decision, ...waited }, { approves }));
  }

  /** Answers Claude Code's own approval prompt. */
  async permit(request: PermissionRequest): Promise<Fields> {
    const { tool_name: tool, input, tool_use_id: id } = request;
    const hooked = this.#open.get(id);
    const open = hooked ?? this.#guard.begin({ tool: this.#plain(tool), input });
    this.#open.set(id, open);
    // One of the user's hooks may have changed the input since we saw it.
    if (open.replaceInput(input).verdict !== "deny")
      await this.#askForHost(open, request, hooked && this.#turn.approve);
    const { decision } = open;
    if (decision.verdict === "allow")
      return { behavior: "allow", updatedInput: decision.input ?? input };
    return { behavior: "deny", message: formatRefusal(open.end()) };
  }

  /** Reports a call that shows signs of running, as a subagent does long before its result. */
  started(id: string | null | undefined): void {
    const open = this.#open.get(id ?? "");
    if (open?.decision.verdict === "allow") open.end();
  }

  /** Notes that Claude Code itself refused a call that we had let through. */
  overrule(id: string, reason: string): void {
    const open = this.#open.get(id);
    if (open?.decision.verdict === "allow") open.overrule(refusal(reason), "host");
  }

  /** Follows the conversation, in which each call and its result appear. */
  observe(block: Block, notes: readonly ResultNote[] = []): void {
    const { type, id = "", name = "", input, tool_use_id: finished = "" } = block;
    if (type === "tool_use") this.#made.set(id, { tool: this.#plain(name), input });
    if (type !== "tool_result") return;
    const reason = `Claude Code did not run it. ${textOf(block.content)}`.trim();
    const made = this.#made.get(finished);
    // A call to a hidden tool, or with a malformed input, fails before any hook.
    const unseen = made && !this.#open.has(finished) ? this.#guard.begin(made) : undefined;
    if (unseen && unseen.decision.verdict !== "deny") unseen.overrule(refusal(reason), "host");
    if (
      notes.some((note) => note.id === finished && note.permission_decision?.decision === "reject")
    )
      this.overrule(finished, reason);
    (unseen ?? this.#open.get(finished))?.end();
    this.#made.delete(finished);
    this.#open.delete(finished);
  }

  /** Reports the calls that were under way when the turn ended. */
  flush(): void {
    for (const open of this.#open.values()) {
      if (open.decision.verdict === "ask")
        open.overrule(refusal("The turn was stopped."), "person");
      open.end();
    }
  }

  async #askForHost(
    open: OpenCall,
    request: PermissionRequest,
    approve: Turn["approve"],
  ): Promise<void> {
    const { call, decision } = open;
    const reason = `Claude Code asks before ${call.tool}. ${request.decision_reason ?? ""}`.trim();
    if (!approve) return open.overrule(refusal(`${reason} Nobody is here to approve it.`), "host");
    const given =
      (await approve({ call, reason }).catch(() => false)) && !this.#turn.signal?.aborted;
    const declined = refusal(`${reason} The user declined.`, "Ask what to do instead.");
    open.overrule(given ? { ...decision, verdict: "allow", hint: null } : declined, "person");
  }

  #plain(tool: string): string {
    return this.#plainNames.get(tool) ?? tool;
  }
}

function textOf(content: unknown): string {
  return typeof content === "string"
    ? content.replace(/<\/?tool_use_error>/g, "").slice(0, 400)
    : "";
}
