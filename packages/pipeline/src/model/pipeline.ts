import type { Diagnostic } from "@personakit/core";
import type { Contract, JsonSchema } from "./contract.js";
import type { Control } from "./control.js";

/** A pipeline in either spelling, with every default filled in. Deeply frozen, and plain JSON. */
export interface Pipeline {
  readonly name: string;
  readonly description: string;
  /** The file that defines it, absolute. */
  readonly path: string;
  /** The project's root, absolute. Mount sources are relative to it. */
  readonly root: string;
  /** In the order of the file. */
  readonly steps: readonly Step[];
  /** `{{ input }}` when the run is given none. */
  readonly defaultInput?: string | undefined;
  /** What a parent pipeline gets from this one. The first is its main result. */
  readonly outputs: readonly PipelineOutput[];
  /** Programs that must be on PATH. */
  readonly requiredTools: readonly string[];
  /** The manifest's `project:` block, for `{{ project.* }}`. */
  readonly project: Readonly<Record<string, string>>;
  /** Features that the file uses and that do not run here. A pipeline with any is refused. */
  readonly unsupported: readonly Diagnostic[];
  /** What reading found that does not stop a run. */
  readonly warnings: readonly Diagnostic[];
}

/** A step's artifact, under the name that a parent pipeline knows it by. */
export interface PipelineOutput {
  readonly name: string;
  readonly step: string;
  readonly artifact: string;
  /** The part of the JSON that references and collected results take. Dots reach into objects. */
  readonly field?: string | undefined;
}

/** A model by price, which the adapter or the run turns into a name. */
export type ModelTier = "cheapest" | "balanced" | "strongest";

/** One unit of work. Texts and paths may hold placeholders, which are filled when it runs. */
export interface Step {
  /** Safe as a file name. */
  readonly id: string;
  /** Where the step starts in the pipeline's file. */
  readonly line: number;
  readonly dependencies: readonly string[];
  /** Every prompt step has one. A command step may name one, to run in its sandbox. */
  readonly persona?: string | undefined;
  /** At most one of `model` and `tier` is set. */
  readonly model?: string | undefined;
  readonly tier?: ModelTier | undefined;
  readonly adapter?: string | undefined;
  /** For each attempt. */
  readonly timeoutMs?: number | undefined;
  /** Its failure does not fail the run. */
  readonly optional: boolean;
  readonly exec:
    | { readonly type: "prompt"; readonly source: string }
    | { readonly type: "command"; readonly script: string }
    | Control<Step>;
  readonly outputs: readonly Output[];
  readonly inputs: readonly Input[];
  readonly workspace: WorkspaceSpec;
  readonly contracts: readonly Contract[];
  readonly retry: Retry;
  readonly outcomes?: readonly Outcome[] | undefined;
  /** Steps of one thread are shown the earlier ones' replies. */
  readonly thread?: string | undefined;
  readonly fidelity?: "full" | "compact" | "summary" | "fresh" | undefined;
  /** It runs only to mend another step's work. */
  readonly reworkOnly?: true | undefined;
  /** The forge permissions that a command step's script gets a token for. */
  readonly tokenScopes?: readonly string[] | undefined;
}

/** An artifact that a step hands on. */
export interface Output {
  /** Safe as a file name, and unique in its step. */
  readonly name: string;
  /** Relative to the workspace. */
  readonly path: string;
  readonly required: boolean;
  /** `stdout` is a command's output or a persona's final reply. */
  readonly source: "file" | "stdout";
}

/** An artifact that a step is given, at `ARTIFACTS_FOLDER/<as>` in its workspace. */
export interface Input {
  readonly step: string;
  /** The `name` of one of that step's outputs. */
  readonly artifact: string;
  /** Safe as a file name, and unique in its step. */
  readonly as: string;
  readonly optional: boolean;
  /** The step fails unless the input matches it. */
  readonly schema?: JsonSchema | undefined;
}

/** What a step brings about, for the summary. */
export interface Outcome {
  readonly label: string;
  /** A file in the workspace. Without a `field`, it is the outcome itself. */
  readonly source: string;
  /** A place in its JSON, such as `.issues[*].url`. */
  readonly field?: string | undefined;
  /** The place of each item's own label, within the item. */
  readonly labelField?: string | undefined;
}

/** Where a step's inputs are put, relative to its workspace. */
export const ARTIFACTS_FOLDER = ".agents/artifacts";

/** Where Wave's steps write their outputs, which are no change to the project. */
export const OUTPUT_FOLDER = ".agents/output";

/** The folders whose files pass between steps, with Wave's older names for them. */
export const HANDOVER_FOLDERS = [
  ARTIFACTS_FOLDER,
  OUTPUT_FOLDER,
  ".wave/artifacts",
  ".wave/output",
];

/** Whether a path of a workspace lies in one of {@link HANDOVER_FOLDERS}. */
export const isHandedOver = (path: string): boolean =>
  HANDOVER_FOLDERS.some((folder) => path.startsWith(`${folder}/`));

/** The folder that a step works in. */
export interface WorkspaceSpec {
  readonly type: "copy" | "worktree";
  /** Steps that name the same branch share a worktree. */
  readonly branch?: string | undefined;
  readonly base?: string | undefined;
  /** An earlier step's id, or a label. Steps with the same `ref` share a workspace. */
  readonly ref?: string | undefined;
  readonly mounts: readonly Mount[];
}

/** A part of the project, placed in a workspace. */
export interface Mount {
  /** Relative to the project's root; `.` is all of it. */
  readonly source: string;
  /** Relative to the workspace: the file's `/project` is `project`. */
  readonly target: string;
  readonly mode: "readonly" | "readwrite";
}

/** How often a step is tried. */
export interface Retry {
  /** At least 1. */
  readonly attempts: number;
  /** Milliseconds to wait before the second attempt, the third, and so on. */
  readonly delays: readonly number[];
  /** The step that gets one chance to mend the work after the last attempt. */
  readonly reworkStep?: string | undefined;
}
