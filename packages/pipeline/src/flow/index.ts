// The control flow, for an engine. Nothing that it imports has I/O.
export { filesNamedBy } from "./files.js";
export { ItemCounts } from "./item-counts.js";
export { skippingFinished } from "./journal.js";
export type { Plan } from "./plan.js";
export type {
  FlowRequest,
  FlowResult,
  GateRequest,
  Ports,
  StepRequest,
  ValueRequest,
} from "./ports.js";
export { ended, type StepRecord } from "./records.js";
export { runFlow } from "./run-flow.js";
