export {
  type FindOptions,
  findPipeline,
  listPipelines,
  type PipelineList,
} from "./formats/find-pipelines.js";
export type {
  Contract,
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
  type CheckOptions,
  checkPipeline,
  type PipelineCheckOptions,
} from "./preflight/check-pipeline.js";
export { runPipeline, runStep } from "./run/run-pipeline.js";
export type {
  PipelineEvent,
  RunOptions,
  RunResult,
  SavedPatch,
  StepOptions,
  StepResult,
} from "./run/types.js";
