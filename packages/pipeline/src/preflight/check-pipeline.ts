import type { Diagnostic, Persona } from "@personakit/core";
import type { PreflightOptions } from "@personakit/runtime";
import type { Pipeline } from "../model/pipeline.js";
import type { PlaceholderValues } from "../placeholders/fill-placeholders.js";

/** How to check a pipeline. */
export interface CheckOptions extends PreflightOptions {
  /** A run is about to start here, so a missing token, forge or program is an error. */
  readonly toRun?: boolean | undefined;
}

/** What a check found. The pipeline may run when no diagnostic is an error. */
export interface CheckedPipeline {
  readonly diagnostics: readonly Diagnostic[];
  /** By step id, resolved. */
  readonly personas: ReadonlyMap<string, Persona>;
  /** By step id: the name of the output that the persona cannot write, and so gives as its reply. */
  readonly replyOutputs: ReadonlyMap<string, string>;
  /** The placeholders known before a run: `pipeline_name`, `project.*` and `forge.*`. */
  readonly values: PlaceholderValues;
}

/** Finds what would stop a pipeline, before any step starts. */
export async function checkPipeline(
  _pipeline: Pipeline,
  _options: CheckOptions = {},
): Promise<CheckedPipeline> {
  throw new Error("Pipelines cannot be checked yet.");
}
