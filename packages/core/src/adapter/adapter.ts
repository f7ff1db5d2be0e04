import type { Diagnostic } from "../diagnostics.js";
import type { Decision, Policy } from "../policy/types.js";
import type { ToolCall } from "../tools/types.js";
import type { LimitReport } from "./limits.js";

/** What a host has for one turn. A templated prompt is rendered from this. */
export interface HostFacts {
  /** All of the host's tools, before the persona's filter. */
  readonly tools: readonly string[];
  readonly skills?: readonly string[];
  readonly mcpServers?: readonly string[];
  /** The model that will answer, as the host names it. */
  readonly model?: string;
  readonly provider?: string;
  readonly supportsVision?: boolean;
  readonly sessionId?: string;
}

/** A persona that is ready for a host. */
export interface Launch {
  /** Decides every call. `policy.persona` has the limits and `policy.root` the project. */
  readonly policy: Policy;
  /** The system prompt. Call it again for each turn. */
  systemPrompt(host: HostFacts): string;
  /** The user's choice of model, else the persona's. Absent means the host's default. */
  readonly model?: string | undefined;
  readonly cwd: string;
  /** The whole environment of any process that the host starts. */
  readonly env: Readonly<Record<string, string | undefined>>;
}

/** What an adapter makes of a persona. */
export interface Compiled {
  /** One report for each of `listLimits(persona)`. */
  readonly limits: readonly LimitReport[];
  /** Settings that are no limits, and that the host cannot take, such as a temperature. */
  readonly diagnostics?: readonly Diagnostic[];
}

/** A question for the person present: the persona's `ask`, or the host's own approval. */
export interface Approval {
  readonly call: ToolCall;
  readonly reason: string;
}

/** One prompt to answer. */
export interface Turn {
  readonly prompt: string;
  /** Absent when nobody is there to ask. Then `ask` is a refusal. */
  readonly approve?: ((question: Approval) => Promise<boolean>) | undefined;
  /** The `history` of an earlier turn, to carry on from, under this or another persona. */
  readonly history?: unknown;
  /** The conversation will go on, so `done` must have a `history`. Otherwise nothing is kept. */
  readonly keepHistory?: boolean | undefined;
  /** Tools of the caller's own, offered beside the host's and decided by the same policy. */
  readonly tools?: readonly CallerTool[] | undefined;
  /** Stops the turn. It then ends with `done` and the status `stopped`. */
  readonly signal?: AbortSignal | undefined;
}

/** A tool that runs in the caller's process, such as `flag_important`. */
export interface CallerTool {
  readonly name: string;
  readonly description: string;
  /** A JSON Schema of type `object`. */
  readonly inputSchema: Readonly<Record<string, unknown>>;
  /** Returns the text that the model reads. */
  call(input: Readonly<Record<string, unknown>>): string | Promise<string>;
}

/** What happens during a turn. The last event is always `done`. */
export type RunEvent =
  /** The next piece of the model's reply. */
  | { readonly type: "text"; readonly text: string }
  /** A call with the decision that was acted on: `allow` or `deny`, once any question is answered. */
  | { readonly type: "decision"; readonly call: ToolCall; readonly decision: Decision }
  | { readonly type: "warning"; readonly diagnostic: Diagnostic }
  | {
      readonly type: "done";
      readonly status: "completed" | "stopped";
      /** The model's last message. */
      readonly reply: string;
      readonly history?: unknown;
    };

/**
 * Makes one host obey personas. It is a plain object; settings of its own belong in the function
 * that creates it. Every method throws a `PersonaError` rather than go on with a limit missing.
 */
export interface Adapter {
  /** The version of this contract. */
  readonly contract: 1;
  /** What a persona's `adapter:` key calls it. */
  readonly name: string;
  /** Paths that configure the host, for `createPolicy`'s `protect`. */
  readonly protect?: readonly string[];
  /** Says how the host will hold each limit. It starts no model and changes nothing. */
  compile(launch: Launch): Compiled | Promise<Compiled>;
  /** Answers one prompt. */
  run?(launch: Launch, turn: Turn): AsyncIterable<RunEvent>;
  /** Opens the host's own interface on this terminal, and resolves to its exit status. */
  open?(launch: Launch): Promise<number>;
}
