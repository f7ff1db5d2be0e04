import { deny } from "../policy/decision.js";
import type { CallLog, Decider, Decision, LogEntry } from "../policy/types.js";
import type { ToolCall } from "../tools/types.js";
import type { Counted } from "./call-tally.js";
import { type Approve, settleAsk } from "./settle.js";

/** A decision with whoever made it. */
export interface Outcome extends Counted {
  readonly by: Decider;
  readonly needed?: LogEntry["needed"];
}

const UNREPORTED = deny(null, "The call could not be reported.", "Go on without it.");

/** A call whose outcome may still change, since a person or the host has a say after the policy. */
export class OpenCall {
  readonly #judge: (call: ToolCall) => Outcome;
  #report: ((call: ToolCall, outcome: Outcome) => void) | undefined;
  #call: ToolCall;
  #outcome: Outcome;
  /** Takes back what the last judgement has counted towards `max_calls`. */
  #giveBack: (() => void) | undefined;
  #needed: Outcome["needed"];
  readonly #log: CallLog | undefined;
  readonly #table: LogEntry["table"];
  #amend: ReturnType<CallLog["add"]> | undefined;

  constructor(
    call: ToolCall,
    judge: (call: ToolCall) => Outcome,
    report: (call: ToolCall, outcome: Outcome) => void,
    log?: CallLog,
    table?: LogEntry["table"],
  ) {
    this.#call = call;
    this.#judge = judge;
    this.#report = report;
    this.#log = log;
    this.#table = table;
    this.#outcome = this.#judgeAnew();
    this.#record();
  }

  get call(): ToolCall {
    return this.#call;
  }

  /** The decision so far. It may be `ask`. */
  get decision(): Decision {
    return this.#outcome.decision;
  }

  /** Puts an `ask` to the person. With nobody to ask, it becomes a refusal. */
  async settle(approve: Approve | undefined): Promise<Decision> {
    while (this.decision.verdict === "ask") {
      const { reason } = this.decision;
      const answer = await settleAsk(this.decision, this.#call, approve);
      // Files can change while a person thinks, and a yes holds only for the question that was put.
      const now = answer.verdict === "allow" ? this.#judgeAnew() : undefined;
      const isAnswered = !now || (now.decision.verdict === "ask" && now.decision.reason === reason);
      this.#outcome = isAnswered ? { decision: answer, by: approve ? "person" : "policy" } : now;
      this.#record();
    }
    return this.decision;
  }

  /** Judges the call again, after the host has replaced its input. */
  replaceInput(input: ToolCall["input"]): Decision {
    this.#call = { ...this.#call, input };
    this.#outcome = this.#judgeAnew();
    this.#record();
    return this.decision;
  }

  /** Notes what really became of the call. */
  overrule(decision: Decision, by: Decider): void {
    this.#outcome = { decision, by };
    this.#record();
  }

  /** Reports the call, the first time only. An `ask` is then one that the host put to the person. */
  end(): Decision {
    const report = this.#report;
    this.#report = undefined;
    if (report && this.decision.verdict === "deny") this.#uncount();
    try {
      report?.(this.#call, this.#outcome);
    } catch (error) {
      if (this.decision.verdict !== "deny")
        this.#amend?.({ call: this.#call, table: this.#table, decision: UNREPORTED, by: "host" });
      throw error;
    }
    return this.decision;
  }

  /** Drops the call without a report, as when it is to be begun anew. It no longer counts. */
  withdraw(): void {
    if (!this.#report) return;
    this.#uncount();
    this.#amend?.();
    this.#report = undefined;
  }

  /** The call may run long before it ends, so the log has each outcome as soon as it is known. */
  #record(): void {
    if (!this.#log || !this.#report) return;
    const { decision, by } = this.#outcome;
    const entry = { call: this.#call, table: this.#table, decision, by, needed: this.#needed };
    if (this.#amend) this.#amend(entry);
    else this.#amend = this.#log.add(entry);
  }

  #judgeAnew(): Outcome {
    this.#uncount();
    const outcome = this.#judge(this.#call);
    this.#giveBack = outcome.giveBack;
    this.#needed = outcome.needed;
    return outcome;
  }

  #uncount(): void {
    this.#giveBack?.();
    this.#giveBack = undefined;
  }
}
