import {
  createGuard,
  type Decision,
  formatRefusal,
  type Guard,
  type OpenCall,
  PersonaError,
  type Policy,
} from "@personakit/core";
import { type Candidate, chooseTools } from "./offer.js";
import type { FrameworkOptions } from "./options.js";

/** Nobody tells us of a question that is declined or dropped, so only so many are remembered. */
const MAX_QUESTIONS = 1000;

/** A call as a framework makes it. */
export interface Call {
  readonly tool: string;
  readonly input: unknown;
  readonly id?: string | undefined;
}

/** A refusal that no rule makes. */
export function refusal(reason: string, hint: string): Decision {
  return { verdict: "deny", rule: null, reason, hint };
}

/** A guard for a framework, which first finds out whether to ask, and runs the call later. */
export class ToolGuard {
  readonly options: FrameworkOptions;
  readonly #guard: Guard;
  /** For each call that waits for an answer, takes its `ask` out of the log. */
  readonly #questions = new Map<string, () => void>();
  #last: { key: string; names: Set<string> } | undefined;

  constructor(policy: Policy, options: FrameworkOptions) {
    if (typeof policy?.check !== "function") {
      const message = "The second argument must be a policy. Make one with createPolicy(persona).";
      throw PersonaError.of("invalid-policy", message);
    }
    const { tools, attended, shell, tally, onDecision } = options;
    this.options = options;
    this.#guard = createGuard(policy, { tools, attended, shell, tally, onDecision });
  }

  /** The names to offer. It is called on each turn, and works only when the tools have changed. */
  offer(tools: readonly Candidate[]): ReadonlySet<string> {
    const key = JSON.stringify(tools);
    if (this.#last?.key !== key)
      this.#last = { key, names: chooseTools(this.#guard, tools, this.options) };
    return this.#last.names;
  }

  /** What the policy would say now. Nothing is counted or reported. */
  preview(call: Call): Decision {
    const open = this.#open(call);
    open.withdraw();
    return open.decision;
  }

  /** The `ask`, if the call needs approval. It stays in the log until the call comes back. */
  question(call: Call): Decision | undefined {
    const open = this.#open(call);
    open.withdraw();
    const { decision } = open;
    if (decision.verdict !== "ask") return undefined;
    this.#dropQuestion(call);
    const table = this.options.tools;
    const amend = this.#guard.policy.log?.add({ call: open.call, table, decision, by: "policy" });
    if (amend && call.id) this.#questions.set(call.id, amend);
    const [oldest = ""] = this.#questions.keys();
    if (this.#questions.size > MAX_QUESTIONS) this.#questions.delete(oldest);
    return decision;
  }

  /** Judges a call that is about to run. An approval settles an `ask`, and nothing else. */
  begin(call: Call, isApproved: () => boolean): OpenCall {
    this.#dropQuestion(call);
    const open = this.#open(call);
    const { decision } = open;
    if (decision.verdict !== "ask") return open;
    if (isApproved()) {
      const reason = `${decision.reason} The user gave it.`;
      open.overrule({ ...decision, verdict: "allow", reason, hint: null }, "person");
    } else {
      const hint = "Go on without this call, and say that it needs approval.";
      const unanswered = refusal(`${decision.reason} Nobody gave it.`, hint);
      open.overrule({ ...unanswered, rule: decision.rule }, "policy");
    }
    return open;
  }

  /** The input to run a call with. Throws the refusal, for frameworks that show errors to the model. */
  admit<Input>(call: Call & { readonly input: Input }, isApproved: () => boolean): Input {
    const decision = this.begin(call, isApproved).end();
    if (decision.verdict !== "allow") throw new Error(formatRefusal(decision));
    return (decision.input as Input | undefined) ?? call.input;
  }

  #open({ tool, input }: Call): OpenCall {
    const isObject = typeof input === "object" && input !== null && !Array.isArray(input);
    const fields = (isObject ? input : { input }) as Record<string, unknown>;
    return this.#guard.begin({ tool, input: fields, cwd: this.options.cwd ?? process.cwd() });
  }

  #dropQuestion({ id = "" }: Call): void {
    this.#questions.get(id)?.();
    this.#questions.delete(id);
  }
}
