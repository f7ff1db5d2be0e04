export { CALLER_SERVER, type ToolResult } from "./caller-tools.js";
export type { HostProgram } from "./find-program.js";
export { hostAdapter } from "./host-adapter.js";
export type { HostProcess, Place } from "./host-process.js";
export type { LaunchFolder } from "./launch-folder.js";
export { isModelAlias } from "./model-alias.js";
export type { Fields } from "./relay.js";
export type { SandboxOptions } from "./sandbox-options.js";
export type {
  HookAnswer,
  HookChannel,
  HostDefinition,
  HostOptions,
  HostSession,
  HostTurn,
} from "./types.js";
