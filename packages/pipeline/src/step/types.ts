import type { CallTally, Persona } from "@personakit/core";
import type { WorkRequest } from "../flow/ports.js";
import type { PipelineEvent } from "../model/events.js";
import type { Output, Step } from "../model/pipeline.js";
import type { PlaceholderValues } from "../placeholders/syntax.js";
import type { CheckedPipeline } from "../preflight/check-pipeline.js";
import type { RunSettings } from "../run/types.js";
import type { RunFolder } from "../state/run-folder.js";
import type { Workspace } from "../workspace/index.js";

/** What the steps of one run share, on one machine. */
export interface Run {
  readonly options: RunSettings;
  readonly ready: CheckedPipeline;
  readonly folder: RunFolder;
  /** Aborts when the run is stopped. */
  readonly signal: AbortSignal;
  emit(event: PipelineEvent): void;
}

/** A step as one request has it, with its paths filled in. `workspace` is that of its lane. */
export interface ResolvedStep extends Step {
  /** Its place in the run. */
  readonly path: string;
  readonly values: PlaceholderValues;
  readonly checkedPersona: Persona | undefined;
  /** By name as written. */
  readonly advisers: ReadonlyMap<string, Persona>;
  readonly outputs: readonly ResolvedOutput[];
  /** The step whose work it mends. */
  readonly mended?: ResolvedStep | undefined;
}

/** An output, with its path filled in. */
export interface ResolvedOutput extends Output {
  /** It is the persona's reply, or the command's standard output. */
  readonly isReply: boolean;
}

/** One try at a step. */
export interface Attempt {
  readonly run: Run;
  readonly request: WorkRequest;
  readonly step: ResolvedStep;
  readonly workspace: Workspace;
  readonly model: string | undefined;
  readonly lastError: string | undefined;
  /** Counts towards `max_calls`, over all of the step's attempts. */
  readonly tally: CallTally;
  /** Aborts with the run, and at the timeout of the step or of a pipeline around it. */
  readonly signal: AbortSignal;
  /** What this attempt's files in `logs/` start with. */
  readonly log: string;
  /** Takes what the step's record is to say of this attempt. */
  readonly notes: Notes;
}

/** What an attempt leaves for the step's record. */
export interface Notes {
  /** Over all attempts. */
  readonly refusals: Set<string>;
  brokenContracts: string[];
  /** By value, its label. Over all attempts. */
  readonly outcomes: Map<string, string>;
  /** What the step is told of its thread, which is worked out once. */
  thread?: string | undefined;
  /** The file with the persona's final reply. */
  reply?: string | undefined;
}
