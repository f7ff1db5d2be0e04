import type { JsonSchema } from "../model/contract.js";
import type { Aggregate } from "../model/control.js";
import type { RunStatus } from "../model/events.js";
import type { PlaceholderValues } from "../placeholders/syntax.js";
import type { Artifact, Lane, PinnedRepository, StepRecord } from "./records.js";

/** All that the control flow does to the world. Whatever crosses a port is JSON. */
export interface Ports {
  /** Does what the request says, unless it has been done. A failure is a record. */
  runStep(request: StepRequest): Promise<StepRecord>;
  /** Calls `runFlow`, and stops it at its timeout. */
  runChild(request: FlowRequest): Promise<FlowResult>;
  /** Reads part of an artifact. */
  readValue(request: ValueRequest): Promise<{ value: unknown } | { error: string }>;
  /** Waits for a person's answer. One that was given earlier still counts. */
  wait(request: GateRequest): Promise<"approved" | "refused" | "late" | "stopped">;
}

/** One run of one pipeline: the whole run's, or a child's. */
export interface FlowRequest {
  readonly pipeline: string;
  /** The path of the step that started it. Empty for the run's own pipeline. */
  readonly path: string;
  readonly runId: string;
  readonly input: string;
  readonly env?: Readonly<Record<string, string>> | undefined;
  /** The artifacts of the steps before it, nearest first. A step gets those whose path it names. */
  readonly inherited?: readonly Artifact[] | undefined;
  /** What each of its steps is given. */
  readonly injected?: readonly Delivery[] | undefined;
  /** The run goes on if it fails, so a resume must not try it again. */
  readonly failureIsFinal?: boolean | undefined;
  readonly timeoutMs?: number | undefined;
  /** For an item, how many its step has. */
  readonly items?: number | undefined;
  /** Where its steps work, if not in the run's own project. */
  readonly repository?: PinnedRepository | undefined;
  /** By id, the steps that are over already. */
  readonly earlier?: Readonly<Record<string, StepRecord>> | undefined;
  /** The one step to run. */
  readonly only?: string | undefined;
}

/** What became of a `FlowRequest`. */
export interface FlowResult {
  readonly status: RunStatus;
  readonly error?: string | undefined;
  /** What `pipeline_outputs` names, or else the first artifact of the last step that has one. */
  readonly outputs: readonly Artifact[];
  /** Those of all its steps, the last first. */
  readonly artifacts: readonly Artifact[];
  /** Of its steps and theirs, in the file's order. */
  readonly paths: readonly string[];
  /** For each workspace, the path of the step that worked in it last. */
  readonly lastInLanes: readonly string[];
}

/** One piece of work that leaves one record. */
export type StepRequest = {
  /** Its place in the run, such as `fix[17]/test#2`. */
  readonly path: string;
  readonly failureIsFinal: boolean;
} & (WorkRequest | PinRequest | CollectRequest | AggregateRequest | CloseRequest);

/** Runs a prompt or a script. */
export interface WorkRequest {
  readonly kind: "work";
  readonly pipeline: string;
  readonly step: string;
  readonly values: PlaceholderValues;
  /** By placeholder, those that stand for an artifact's content. */
  readonly references: Readonly<Record<string, ValueRequest>>;
  /** The `WAVE_DEP_*` variables that its script names, each with a delivery's path. */
  readonly variables: Readonly<Record<string, string>>;
  readonly deliveries: readonly Delivery[];
  readonly repository?: PinnedRepository | undefined;
  readonly lane: Lane;
  /** No later step will use the workspace. */
  readonly leavesLane: boolean;
  /** The earlier replies of its thread, oldest first. */
  readonly thread: readonly { readonly step: string; readonly file: string }[];
  /** The step whose work it mends, and whose contracts are then checked again. */
  readonly mends?: { readonly step: string; readonly error: string; readonly round: number };
}

/** Clones a repository, and records the commit that every machine is to use. */
export interface PinRequest {
  readonly kind: "pin";
  /** What `git clone` takes, with an optional `#BRANCH`. */
  readonly url: string;
}

/** Lists each item's outputs in one JSON array. An item that did not complete is null. */
export interface CollectRequest {
  readonly kind: "collect";
  readonly items: readonly (readonly Artifact[] | null)[];
}

/** Joins the items of a JSON array into the artifact `name`. */
export interface AggregateRequest extends Omit<Aggregate, "type"> {
  readonly kind: "aggregate";
  readonly name: string;
  readonly values: PlaceholderValues;
  readonly references: WorkRequest["references"];
}

/** Keeps the record of a step whose result the control flow has worked out. */
export interface CloseRequest {
  readonly kind: "close";
  readonly record: StepRecord;
}

/** An earlier step's artifact, and where a step finds it. */
export interface Delivery {
  readonly artifact: Artifact;
  readonly path: string;
  /** The prompt names one place for each artifact. */
  readonly listed: boolean;
  /** What it must match. */
  readonly schema?: JsonSchema | undefined;
}

/** The part of an artifact that dotted `fields` lead to. With none, its text. */
export interface ValueRequest {
  readonly artifact: Artifact;
  readonly fields: string;
  /** Where to look next, if the artifact lacks those fields. */
  readonly others?: readonly Artifact[] | undefined;
}

/** A question for a person. */
export interface GateRequest {
  readonly path: string;
  readonly message: string;
  readonly timeoutMs: number;
  readonly failureIsFinal: boolean;
}
