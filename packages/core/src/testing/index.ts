export { type ConformanceCase, conformanceCases } from "./conformance-cases.js";
export type {
  ConformanceDriver,
  HostTool,
  ModelReply,
  ModelRequest,
  ScriptedModel,
  WiredHost,
} from "./driver.js";
