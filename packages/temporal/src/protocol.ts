// What the client, the workflow and the workers say to each other. All of it is JSON.
import type { PipelineEvent } from "@personakit/pipeline";
import type { PortableRun } from "@personakit/pipeline/engine";
import type {
  FlowResult,
  GateRequest,
  Plan,
  Ports,
  StepRecord,
  StepRequest,
  ValueRequest,
} from "@personakit/pipeline/flow";

/** The name of the workflow that runs one pipeline. */
export const WORKFLOW = "pipeline";
/** The signal that answers a gate. It takes the gate's path, and whether it is approved. */
export const ANSWER = "answer";

/** A file in the store. */
export interface StoredFile {
  readonly hash: string;
  readonly isProgram?: true;
}

/** Files by their names in the run folder. */
export type Files = Readonly<Record<string, StoredFile>>;

/** A run as it was when it began. */
export interface Manifest {
  readonly run: PortableRun;
  readonly plan: Plan;
  readonly snapshot: StoredFile;
}

/** Names a run to its workflows and steps. */
export interface RunKey {
  readonly id: string;
  /** The hash of its manifest. */
  readonly manifest: string;
  /** An earlier workflow has left results in the store. */
  readonly isResumed: boolean;
}

/** What a workflow has from its parent, beside its request. */
export interface Inheritance {
  readonly files: Files;
  /** When it is out of time, in milliseconds since 1970, and what its steps then say. */
  readonly deadline?: { readonly at: number; readonly error: string } | undefined;
}

/** What a workflow returns. */
export interface FlowOutcome {
  readonly result: FlowResult;
  readonly files: Files;
}

/** A step's record, and the files that it left. */
export interface StepOutcome {
  readonly record: StepRecord;
  readonly files: Files;
}

/** A gate that waits. */
export interface OpenGate extends Pick<GateRequest, "path" | "message"> {
  readonly workflowId: string;
}

/** What a run's client is told. */
export type Message =
  { readonly events: readonly PipelineEvent[] } | ({ readonly path: string } & StepOutcome);

/** The work that a workflow gives to any worker. */
export interface Activities {
  /** All tries of one step have the same `ticket`. */
  runStep(run: RunKey, request: StepRequest, files: Files, ticket: string): Promise<StepOutcome>;
  readValue(request: ValueRequest, files: Files): ReturnType<Ports["readValue"]>;
}

/** What a workflow's own worker does for it, in the store. */
export interface Bookkeeping {
  /** Keeps a step's result, and tells the client. */
  keep(runId: string, path: string, outcome: StepOutcome): Promise<void>;
  tell(runId: string, event: PipelineEvent): Promise<void>;
  recall(runId: string, path: string): Promise<StepOutcome | undefined>;
  /** The result of a step whose worker finished it, but could not tell the server in time. */
  recover(runId: string, ticket: string): Promise<StepOutcome | undefined>;
  openGate(runId: string, gate: OpenGate): Promise<void>;
  closeGate(runId: string, path: string): Promise<void>;
}
