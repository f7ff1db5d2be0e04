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
} from "./preflight/check-pipeline.js";
