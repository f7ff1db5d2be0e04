import type { Diagnostic } from "../diagnostics.js";
import type { Decider, Decision, Policy } from "../policy/types.js";
import type { ToolCall, ToolTable } from "../tools/types.js";
import type { DoctorContext, Examination } from "./examination.js";
import type { LimitReport } from "./limits.js";
import type { SetupItem, SetupPlace } from "./project-setup.js";
import type { Approve } from "./settle.js";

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
  /** How hard the model thinks, such as `high`. */
  readonly modelVariant?: string;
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
  /** The variables of `env` that hold the persona's forge tokens. Commands get these, and no other secret. */
  readonly grantedVariables?: readonly string[] | undefined;
  /** How git in the sandbox logs in to the forge at `url`: as `user`, with the token in `variable`. */
  readonly gitLogin?: Readonly<Record<"url" | "user" | "variable", string>> | undefined;
  /** The adapter's `loginVariables` as the user had them. They are for the host, and no command may get them. */
  readonly login?: Launch["env"] | undefined;
  /** What the adapter's `projectSetup` found, if the user trusts it. */
  readonly setup?: readonly SetupItem[] | undefined;
  /** Set when the project is a copy, such as a pipeline's workspace. The sandbox takes care of it. */
  readonly borrowed?: Borrowed | undefined;
}

/** What a copy of a project uses of the original, which it must not change. */
export interface Borrowed {
  /** Commands see `original` at `path`, with `changes` laid over it. What they write goes to `changes`. */
  readonly folders: readonly Readonly<Record<"path" | "original" | "changes", string>>[];
  /** Folders that must stay in view, even in `/tmp`. */
  readonly readable: readonly string[];
  /** Those of a command's variables that must change, to lead to the copy. */
  redirect(env: Launch["env"]): Launch["env"];
  /** Copies the folders into place instead. A `reason` is told to the user. */
  copy(reason?: string): Promise<void>;
}

/** What an adapter makes of a persona. */
export interface Compiled {
  /** One report for each of `listLimits(persona)`. */
  readonly limits: readonly LimitReport[];
  /** Settings that are no limits, and that the host cannot take, such as a temperature. */
  readonly diagnostics?: readonly Diagnostic[];
  /** Its commands will see the launch's `borrowed` folders. Otherwise the caller copies them. */
  readonly mountsBorrowed?: boolean | undefined;
}

/** One prompt to answer. */
export interface Turn {
  readonly prompt: string;
  /** Absent when nobody is there to ask. Then `ask` is a refusal. */
  readonly approve?: Approve | undefined;
  /** The `history` of an earlier turn, to carry on from, under this or another persona. */
  readonly history?: unknown;
  /** The conversation will go on, so `done` must have a `history`. Otherwise nothing is kept. */
  readonly keepHistory?: boolean | undefined;
  /** Tools of the caller's own, offered beside the host's and decided by the same policy. */
  readonly tools?: readonly CallerTool[] | undefined;
  /** Turns of one launch with the same `lifetime` share their servers and their `/tmp`, until it aborts. Otherwise those end with the turn. */
  readonly lifetime?: AbortSignal | undefined;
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
  | {
      readonly type: "decision";
      readonly call: ToolCall;
      readonly decision: Decision;
      readonly by?: Decider;
    }
  | { readonly type: "warning"; readonly diagnostic: Diagnostic }
  | {
      readonly type: "done";
      readonly status: "completed" | "stopped";
      /** The model's last message. */
      readonly reply: string;
      readonly history?: unknown;
    };

/** Answers a host's hook, which starts a process for each call. */
export interface Hook {
  /** Where the host was started. The hook itself starts wherever the model's shell has gone. */
  projectFolder?(env: Launch["env"]): string | undefined;
  /** Path patterns of what decides whether the hook runs at all, the folder of its `program` included. */
  protect?(program: string, env: Launch["env"]): readonly string[];
  /** The host's id of the session that an event belongs to. Without one, an allow with `max_calls` grants nothing. */
  session?(event: unknown): string | undefined;
  /** The answer to one event. Both are JSON values. Throws when the event is not understood. */
  answer(policy: Policy, event: unknown): unknown;
}

/** Options of an adapter's `export`. */
export interface ExportOptions {
  /** The words that start the `persona` command. Use absolute paths, as a project can change PATH. */
  readonly command: readonly string[];
  /** Defaults to the persona's. */
  readonly name?: string | undefined;
  /** Defaults to where the host looks for the user's own agents. */
  readonly folder?: string | undefined;
}

/** A persona as a host's own file, not written yet. */
export interface Exported extends Compiled {
  readonly name: string;
  readonly path: string;
  /** A sentence that tells the user how to use the file. */
  readonly usage?: string;
  /** Writes the file. Throws when a limit is lost, or another file is there and `force` is not set. */
  write(options?: { readonly force?: boolean | undefined }): Promise<void>;
}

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
  /** Forge tokens that the host itself logs in with. Those leave `launch.env`, so it gets them as `launch.login`. */
  readonly loginVariables?: readonly string[] | undefined;
  /** What the host's tools are in a persona's rules. Pass it to `createGuard`. */
  readonly tools?: ToolTable;
  /** It adds the system prompt to the host's own when `persona.promptMode` is `append`. Otherwise such a persona gets a warning. */
  readonly appendsPrompt?: boolean;
  /** The hooks, variables and servers that a project's own settings give the host. It runs nothing. */
  projectSetup?(place: SetupPlace): readonly SetupItem[];
  /** Says how the host will hold each limit. It starts no model and changes nothing. */
  compile(launch: Launch): Compiled | Promise<Compiled>;
  /** Answers one prompt. */
  run?(launch: Launch, turn: Turn): AsyncIterable<RunEvent>;
  /** Opens the host's own interface on this terminal, and resolves to its exit status. */
  open?(launch: Launch): Promise<number>;
  /** What `persona hook` answers with. */
  readonly hook?: Hook;
  /** Turns the persona into the host's own file, for `persona export`. It writes nothing itself. */
  export?(launch: Launch, options: ExportOptions): Exported | Promise<Exported>;
  /** For `persona doctor`: finds the host, and tries what is installed in it. It changes nothing and calls no real model. */
  doctor?(context: DoctorContext): Examination | Promise<Examination>;
}
