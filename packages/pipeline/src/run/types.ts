import type { Persona } from "@personakit/core";
import type { LaunchOptions } from "@personakit/runtime";
import type { Engine } from "../engine/types.js";
import type { StepRecord } from "../flow/records.js";
import type { PipelineEvent, RunStatus, StepStatus } from "../model/events.js";
import type { Frozen } from "../preflight/frozen.js";

/** Options of `runPipeline`. */
export interface RunOptions
  extends Omit<LaunchOptions, "root" | "cwd" | "model" | "checked" | "onWarning" | "borrowed"> {
  /** `{{ input }}`. A resumed run keeps its own. */
  readonly input?: string | undefined;
  /** How many steps may run at once. Defaults to 4. */
  readonly concurrency?: number | undefined;
  /** Continues the pipeline's latest run, or the run in this folder. */
  readonly resume?: boolean | string | undefined;
  /** Runs scripts and test suites outside the sandbox, with secret variables still withheld. Adapters take their own. */
  readonly noSandbox?: boolean | undefined;
  /** Stops the run. Patches are saved, and the result's status is `stopped`. */
  readonly signal?: AbortSignal | undefined;
  readonly onEvent?: ((event: PipelineEvent) => void) | undefined;
  /** Runs the steps on other machines, as that of `@personakit/temporal` does. */
  readonly engine?: Engine | undefined;
  /** Applies the user's changes to each persona, such as more domains. */
  readonly adjustPersona?: ((persona: Persona) => Persona) | undefined;
  /** Puts a gate's question to a person. `answerGate` can answer it too, and then `signal` aborts. */
  readonly askAtGate?:
    | ((gate: { step: string; message: string; signal: AbortSignal }) => Promise<boolean>)
    | undefined;
}

/** Options of `runStep`. */
export interface StepOptions extends Omit<RunOptions, "resume" | "concurrency" | "engine"> {
  /** A run folder, or any folder that has `artifacts/<step>/<name>`. It is only read. */
  readonly artifacts?: string | undefined;
}

/** The options of either kind of run. */
export interface RunSettings extends RunOptions, StepOptions {
  /** The step that runs alone. */
  readonly only?: string | undefined;
  /** Set where the steps work in a checkout that is not the user's. */
  readonly frozen?: Frozen | undefined;
}

/** What became of one step. */
export interface StepResult
  extends Pick<StepRecord, "rework" | "refusals" | "brokenContracts" | "outcomes"> {
  /** Its path in the run: its id, or within a child or a loop something like `fix[17]/test#2`. */
  readonly id: string;
  readonly status: StepStatus;
  /** Absolute paths, in the run folder. Each file has its artifact's name. */
  readonly artifacts: readonly string[];
  readonly error?: string;
}

/** The work done in one workspace. */
export interface SavedPatch {
  /** The last step that worked in the workspace. */
  readonly step: string;
  /** The address of the repository that it is for, if that is not the project. */
  readonly repository?: string;
  /** For `git apply`. Absent if there are only commits, and the files ended as they began. */
  readonly path?: string;
  /** For `git fetch BUNDLE BRANCH`. The branch `HEAD` stands for commits on no branch. */
  readonly commits?: { readonly bundle: string; readonly branches: readonly string[] };
}

/** Patches that change one place in a file, so that they do not all apply. */
export interface PatchConflict {
  /** Relative to the top of the repository. */
  readonly file: string;
  /** The `step` of each patch. Each conflicts with at least one of the others. */
  readonly steps: readonly string[];
}

/** What became of a run. */
export interface RunResult {
  readonly status: RunStatus;
  /** The run folder. */
  readonly dir: string;
  readonly steps: readonly StepResult[];
  readonly patches: readonly SavedPatch[];
  readonly conflicts: readonly PatchConflict[];
}
