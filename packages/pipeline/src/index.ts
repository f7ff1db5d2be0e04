export {
  type FindOptions,
  findPipeline,
  listPipelines,
  type PipelineList,
} from "./formats/find-pipelines.js";
export type { Contract } from "./model/contract.js";
export type { PipelineEvent } from "./model/events.js";
export type {
  Input,
  ModelTier,
  Mount,
  Output,
  Pipeline,
  Retry,
  Step,
  WorkspaceSpec,
} from "./model/pipeline.js";
export {
  type CheckedPipeline,
  checkPipeline,
  type PipelineCheckOptions,
} from "./preflight/check-pipeline.js";
export { listCommandAccess } from "./preflight/command-access.js";
export { engineOfRun } from "./run/choose-folder.js";
export { runPipeline, runStep } from "./run/run-pipeline.js";
export type {
  PatchConflict,
  RunOptions,
  RunResult,
  SavedPatch,
  StepOptions,
  StepResult,
} from "./run/types.js";
export { findRun } from "./state/find-run.js";
export { answerGate } from "./state/gates.js";
