export { temporal } from "./client/engine.js";
export { answerGate } from "./client/gates.js";
export type { Meeting } from "./connection.js";
export { runWorker, type WorkerOptions } from "./worker/run-worker.js";
