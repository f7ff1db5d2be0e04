// For an engine that runs steps on other machines. The control flow is in `@personakit/pipeline/flow`.
export { type GateAnswer, pickGate } from "../state/gates.js";
export { type MachineOptions, openMachine, type StepMachine } from "./machine.js";
export type { Engine, Job, PortableRun } from "./types.js";
