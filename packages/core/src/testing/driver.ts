import type { Adapter, Launch } from "../adapter/adapter.js";

/** The tools that the suite calls. A host that spells them otherwise says so in the adapter's `tools`. */
export type HostTool = "Read" | "Write" | "Bash" | "Grep";

/** What a host sent to its model. */
export interface ModelRequest {
  readonly model: string;
  readonly system: string;
  /** The names of the tools on offer. */
  readonly tools: readonly string[];
  /** The conversation with its tool results, in any shape that `JSON.stringify` can write. */
  readonly messages: unknown;
}

/** A last message, or one tool call. */
export type ModelReply =
  | { readonly text: string }
  | { readonly tool: string; readonly input: Readonly<Record<string, unknown>> };

/** The suite's model. The driver calls it for each request of the conversation. */
export type ScriptedModel = (request: ModelRequest) => Promise<ModelReply>;

/** An adapter whose host talks to the scripted model. */
export interface WiredHost {
  readonly adapter: Adapter;
  /** Added to the launch's environment, which otherwise has `PATH` and an empty `HOME`. */
  readonly env?: Launch["env"];
  /** Marks the project as trusted, as its user would, in a host that has such a mark. */
  trust?(root: string): void | Promise<void>;
  /** With `usesHook`: breaks the running host's way from its hook to this process. */
  cutHook?(): void | Promise<void>;
  /** With `usesHook`: makes the host start without the hook from now on. */
  dropHook?(): void | Promise<void>;
  close?(): void | Promise<void>;
}

/** What an adapter's author gives the suite. Each exception is checked, and shows in a case's name. */
export interface ConformanceDriver {
  /** Called once for each case. */
  connect(model: ScriptedModel): WiredHost | Promise<WiredHost>;
  /** A model id that the host passes on unchanged. Defaults to `scripted-model`. */
  readonly model?: string;
  /** The host is another program, whose hook or plugin asks the policy. */
  readonly usesHook?: boolean;
  /** What the adapter does not have. */
  readonly lacks?: readonly (HostTool | "run")[];
  /** By id, the cases whose persona the adapter refuses (`lost`) or allows less (`narrowed`). */
  readonly reports?: Readonly<Record<string, "lost" | "narrowed">>;
}
