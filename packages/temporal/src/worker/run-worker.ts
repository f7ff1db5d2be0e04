import { fileURLToPath } from "node:url";
import { PersonaError } from "@personakit/core";
import type { PipelineEvent } from "@personakit/pipeline";
import { type MachineOptions, openMachine } from "@personakit/pipeline/engine";
import { connect, type Meeting, queueOf } from "../connection.js";
import { largePayloads } from "../store/large-payloads.js";
import { openStore } from "../store/store.js";
import { activities, HEARTBEAT_MS } from "./activities.js";
import { bookkeeping } from "./bookkeeping.js";

/** Options of `runWorker`. */
export interface WorkerOptions extends Meeting, MachineOptions {
  /** How many steps it does at once. Defaults to 4. */
  readonly concurrency?: number | undefined;
  /** Ends the worker, once its steps under way are over. */
  readonly signal?: AbortSignal | undefined;
  /** Called when it starts to take steps. */
  readonly onReady?: (() => void) | undefined;
  readonly onEvent?: ((event: PipelineEvent, runId: string) => void) | undefined;
}

let isInstalled = false;

/**
 * Does the steps of runs on Temporal, with this machine's hosts, sandbox and tokens, until
 * `signal` aborts.
 *
 * @throws PersonaError when the server or the store cannot be reached.
 */
export async function runWorker(options: WorkerOptions): Promise<void> {
  const { concurrency = 4, signal, onReady, onEvent, ...rest } = options;
  if (!Number.isInteger(concurrency) || concurrency < 1)
    throw PersonaError.of("bad-concurrency", "The concurrency must be a whole number, 1 or more.");
  const store = await openStore(options.store);
  // It is large, and a client has no use for it.
  const { DefaultLogger, NativeConnection, Runtime, Worker } = await import("@temporalio/worker");
  if (!isInstalled) {
    const telemetryOptions = { logging: { filter: { core: "ERROR", other: "ERROR" } } } as const;
    Runtime.install({ logger: new DefaultLogger("ERROR"), shutdownSignals: [], telemetryOptions });
    isInstalled = true;
  }
  const { connection, namespace } = await connect(options, (settings) =>
    NativeConnection.connect(settings),
  );
  const machine = await openMachine(rest);
  try {
    const worker = await Worker.create({
      ...{ connection, namespace, taskQueue: queueOf(options) },
      workflowsPath: fileURLToPath(new URL("workflow.js", import.meta.url)),
      activities: { ...activities(store, machine, onEvent), ...bookkeeping(store) },
      dataConverter: largePayloads(store),
      maxConcurrentActivityTaskExecutions: concurrency,
      maxHeartbeatThrottleInterval: HEARTBEAT_MS,
      // This long, a workflow waits for the worker that held it last.
      stickyQueueScheduleToStartTimeout: "3 s",
      shutdownGraceTime: "24 hours",
      // Otherwise a fault in a workflow is tried again for ever, and its client is told nothing.
      workflowFailureErrorTypes: { "*": ["Error"] },
    });
    if (signal?.aborted) return;
    const running = worker.run();
    signal?.addEventListener("abort", () => worker.getState() === "RUNNING" && worker.shutdown());
    onReady?.();
    await running;
  } finally {
    await machine.close();
  }
  await connection.close();
}
