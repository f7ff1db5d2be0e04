export type { Block } from "./block.js";
export { blockEvent } from "./block-event.js";
export { passedVariables, withholdSecrets } from "./env/secret-variables.js";
export type { OpenOptions, Sandbox } from "./open-sandbox.js";
export { planSandbox, type SandboxOptions, type SandboxPlan } from "./plan-sandbox.js";
export type { RunOptions, RunResult } from "./run-command.js";
export { trySandbox } from "./try-sandbox.js";
