import type { Decision, Diagnostic, Launch, Persona, ToolCall } from "@personakit/core";
import type { LaunchOptions } from "@personakit/runtime";
import type { Pipeline } from "../model/pipeline.js";
import type { CheckedPipeline } from "../preflight/check-pipeline.js";
import type { PlannedStep } from "./plan-steps.js";
import type { RunFolder, StepRecord } from "./run-folder.js";

/** Options of `runPipeline`. */
export interface RunOptions
  extends Omit<LaunchOptions, "root" | "cwd" | "model" | "checked" | "onWarning"> {
  /** `{{ input }}`. A resumed run keeps its own. */
  readonly input?: string | undefined;
  /** How many steps may run at once. Defaults to 4. */
  readonly concurrency?: number | undefined;
  /** Continues the pipeline's latest run, or the run in this folder. */
  readonly resume?: boolean | string | undefined;
  /** Stops the run. Patches are saved, and the result's status is `stopped`. */
  readonly signal?: AbortSignal | undefined;
  readonly onEvent?: ((event: PipelineEvent) => void) | undefined;
  /** Applies the user's changes to each persona, such as more domains. */
  readonly adjustPersona?: ((persona: Persona) => Persona) | undefined;
}

/** Options of `runStep`. */
export interface StepOptions extends Omit<RunOptions, "resume" | "concurrency"> {
  /** A run folder, or any folder that has `artifacts/<step>/<name>`. It is only read. */
  readonly artifacts?: string | undefined;
}

/** The options of either kind of run. */
export interface RunSettings extends RunOptions, StepOptions {
  /** The step that runs alone. */
  readonly only?: string | undefined;
}

/** What became of one step. */
export interface StepResult {
  readonly id: string;
  /** `pending` never started. `skipped` needed an artifact of an optional step that failed. */
  readonly status: "completed" | "failed" | "stopped" | "skipped" | "pending";
  /** Absolute paths, in the run folder. Each file has its artifact's name. */
  readonly artifacts: readonly string[];
  readonly error?: string;
}

/** Changes to the project's files, for `git apply`. */
export interface SavedPatch {
  /** The last step that worked in the workspace. */
  readonly step: string;
  readonly path: string;
}

/** What became of a run. */
export interface RunResult {
  readonly status: "completed" | "failed" | "stopped";
  /** The run folder. */
  readonly dir: string;
  readonly steps: readonly StepResult[];
  readonly patches: readonly SavedPatch[];
}

/** What happens in a run. Each event is also a line of the audit log. */
export type PipelineEvent =
  | {
      readonly type: "run-started";
      readonly dir: string;
      readonly resumed: boolean;
      /** The steps that have yet to run. */
      readonly steps: readonly string[];
    }
  | { readonly type: "run-ended"; readonly status: RunResult["status"] }
  | { readonly type: "warning"; readonly step?: string; readonly diagnostic: Diagnostic }
  | ({ readonly step: string } & (
      | { readonly type: "step-started"; readonly attempt: number; readonly model?: string }
      | { readonly type: "decision"; readonly call: ToolCall; readonly decision: Decision }
      | {
          readonly type: "handover";
          readonly from: string;
          readonly artifact: string;
          readonly to: string;
        }
      | { readonly type: "contract"; readonly contract: string; readonly problem?: string }
      | { readonly type: "artifact"; readonly name: string; readonly from: "file" | "reply" }
      | { readonly type: "retry"; readonly error: string; readonly delayMs: number }
      | { readonly type: "patch"; readonly path: string }
      | {
          readonly type: "step-ended";
          readonly status: StepResult["status"];
          readonly error?: string;
        }
    ));

/** What every step of one run shares. */
export interface Run {
  readonly pipeline: Pipeline;
  readonly options: RunSettings;
  readonly steps: ReadonlyMap<string, PlannedStep>;
  /** By step id, for the steps that are over. */
  readonly records: Map<string, StepRecord>;
  readonly ready: Readiness;
  readonly folder: RunFolder;
  readonly signal: AbortSignal;
  emit(event: PipelineEvent): void;
}

/** What the checks before the first step established. */
export interface Readiness extends CheckedPipeline {
  readonly scopes: LaunchOptions["checked"];
  /** The environment of commands. It has no forge token. */
  readonly commandEnv: Launch["env"];
}
