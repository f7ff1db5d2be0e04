import { join } from "node:path";
import type { Decision, Guard, OpenCall, ToolCall } from "@personakit/core";
import { refusal } from "../guard.js";
import { callOfHookInput } from "../hook/protocol.js";
import { isRefusal } from "../import/refusals.js";
import { TranscriptTail } from "./transcript-tail.js";
import type { Block, Fields } from "./wire.js";

const READ_EVERY_MS = 1000;

/**
 * Decides the calls of a session in a terminal. No hook tells what the person answered, so the log
 * learns that from the transcript. It has no say in any verdict or count.
 */
export class TerminalCalls {
  readonly #guard: Guard;
  readonly #transcripts = new Map<string, TranscriptTail>();
  /** By id, the calls that have reached our hook and have no result yet. */
  readonly #open = new Map<string, OpenCall>();
  readonly #made = new Map<string, ToolCall>();
  readonly #timer = setInterval(() => this.#read(), READ_EVERY_MS).unref();

  constructor(guard: Guard) {
    this.#guard = guard;
  }

  /** Follows, from here on, the transcript that a hook's input belongs to. */
  follow({ transcript_path: main, agent_id: agent }: Fields): void {
    if (!this.#guard.policy.log || typeof main !== "string") return;
    const path = agent
      ? join(main.replace(/\.jsonl$/, ""), "subagents", `agent-${agent}.jsonl`)
      : main;
    if (!this.#transcripts.has(path)) this.#transcripts.set(path, new TranscriptTail(path));
  }

  /** Answers the PreToolUse hook. A project's own hook may have `refused` the call already. */
  decide(input: Fields, refused?: Decision): Decision {
    const open = this.#guard.begin(callOfHookInput(input));
    if (refused && open.decision.verdict !== "deny") open.overrule(refused, "host");
    if (this.#guard.policy.log) this.#open.set(String(input.tool_use_id), open);
    // Any other stays open, and so stays counted whatever the transcript says.
    return open.decision.verdict === "deny" ? open.end() : open.decision;
  }

  close(): void {
    clearInterval(this.#timer);
    this.#read();
  }

  #read(): void {
    for (const transcript of this.#transcripts.values()) {
      for (const record of transcript.read()) {
        if (record.type !== "user" && record.type !== "assistant") continue;
        const blocks = (record.message as { content?: unknown } | undefined)?.content;
        for (const block of Array.isArray(blocks) ? blocks : []) this.#observe(block ?? {}, record);
      }
    }
  }

  #observe(block: Block, record: Fields): void {
    const { type, id = "", name = "", input, tool_use_id: finished = "" } = block;
    if (type === "tool_use") this.#made.set(id, { tool: name, input });
    if (type !== "tool_result") return;
    const [made, open] = [this.#made.get(finished), this.#open.get(finished)];
    this.#made.delete(finished);
    this.#open.delete(finished);
    if (open) settle(open, refuserOf(record, block));
    else if (made && block.is_error) {
      // A call to a hidden tool, or with a malformed input, fails before any hook.
      const unseen = this.#guard.begin(made);
      if (unseen.decision.verdict !== "deny")
        unseen.overrule(refusal("Claude Code did not run it."), "host");
      unseen.end();
    }
  }
}

/** Who kept a call from running, if anyone did. */
function refuserOf(record: Fields, result: Block): "person" | "host" | undefined {
  const { toolDenialKind: kind, toolUseResult: summary } = record;
  if (!isRefusal(record, { ...result })) return undefined;
  return kind === "user-rejected" || summary === "User rejected tool use" ? "person" : "host";
}

function settle(open: OpenCall, refuser: "person" | "host" | undefined): void {
  const { decision } = open;
  if (decision.verdict === "deny") return;
  const wasAsked = decision.verdict === "ask";
  if (refuser) {
    const rule = wasAsked && refuser === "person" ? decision.rule : null;
    open.overrule({ ...refusal("It did not run."), rule }, refuser);
  } else if (wasAsked) open.overrule({ ...decision, verdict: "allow" }, "person");
}
