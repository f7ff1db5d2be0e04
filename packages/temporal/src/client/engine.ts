import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { PersonaError } from "@personakit/core";
import type { Engine, Job } from "@personakit/pipeline/engine";
import type { FlowResult } from "@personakit/pipeline/flow";
import {
  isGrpcServiceError,
  ServiceError,
  WorkflowFailedError,
  type WorkflowHandle,
  WorkflowNotFoundError,
} from "@temporalio/client";
import { type Meeting, queueOf } from "../connection.js";
import { type FlowOutcome, type Manifest, WORKFLOW } from "../protocol.js";
import { getBytes, putBytes, putFile } from "../store/blobs.js";
import { storeTrouble } from "../store/patient-store.js";
import { Inbox } from "./inbox.js";
import { type Reach, withClient } from "./with-client.js";

const POLL_MS = 200;
/** With no worker, nothing takes up a request to cancel. */
const CANCEL_WAIT_MS = 20_000;
const GRPC_UNAVAILABLE = [4, 14];
/** In the run folder: the hash of the run's manifest. */
const MANIFEST_FILE = "temporal-manifest";
/** In the run folder, while a workflow may have an end that no client has seen. */
const UNSEEN_FILE = "temporal-unseen";

/** The `engine` of `runPipeline` that leaves a run's steps to `runWorker`'s workers. */
export function temporal(meeting: Meeting): Engine {
  const { address, store } = meeting;
  return {
    settings: { address, store, queue: queueOf(meeting) },
    // A workflow holds 2,000 pending children, and 51,200 events at ten for each.
    limits: { concurrency: 100, mostAtOnce: 1000, items: 4000 },
    run: (job) =>
      withClient(meeting, async (reach) => {
        const handle = (await rejoin(reach, job)) ?? (await start(reach, job, queueOf(meeting)));
        await warnIfNoWorker(reach, job, meeting);
        return follow(reach, job, handle);
      }),
  };
}

/** A run that ended while no client watched is shown, and not yet tried again. */
async function rejoin({ client }: Reach, { folder }: Job): Promise<WorkflowHandle | undefined> {
  if (!existsSync(folder.at(UNSEEN_FILE))) return undefined;
  const handle = client.workflow.getHandle(folder.state.id);
  return handle.describe().then(
    () => handle,
    (error: unknown) => {
      if (error instanceof WorkflowNotFoundError) return undefined;
      throw error;
    },
  );
}

async function start(
  { client, store }: Reach,
  job: Job,
  taskQueue: string,
): Promise<WorkflowHandle> {
  const { folder, request } = job;
  const isResumed = existsSync(folder.at(MANIFEST_FILE));
  if (!isResumed) {
    const pack = folder.at("snapshot.pack");
    const run = await job.pack(pack);
    const manifest: Manifest = { run, plan: job.plan, snapshot: await putFile(store, pack) };
    rmSync(pack);
    writeFileSync(
      folder.at(MANIFEST_FILE),
      await putBytes(store, Buffer.from(JSON.stringify(manifest))),
    );
  }
  const manifest = readFileSync(folder.at(MANIFEST_FILE), "utf8");
  const { plan }: Manifest = JSON.parse(String(await getBytes(store, manifest)));
  const { id } = folder.state;
  writeFileSync(folder.at(UNSEEN_FILE), "");
  return client.workflow.start(WORKFLOW, {
    ...{ taskQueue, workflowId: id },
    args: [
      { id, manifest, isResumed },
      { ...plan, concurrency: job.plan.concurrency },
      request,
      { files: {} },
    ],
  });
}

async function warnIfNoWorker({ client }: Reach, { emit }: Job, meeting: Meeting): Promise<void> {
  const { pollers } = await client.workflowService.describeTaskQueue({
    namespace: client.options.namespace,
    taskQueue: { name: queueOf(meeting) },
  });
  if (pollers.length > 0) return;
  const message =
    "No worker is there yet, so the run waits. Start `persona pipeline worker` with the same --temporal, --store and --queue.";
  emit({ type: "warning", diagnostic: { severity: "warning", code: "no-worker", message } });
}

/** Reports on the run until it ends, and cancels it when the job's signal aborts. */
async function follow(
  reach: Reach,
  job: Job,
  handle: WorkflowHandle,
): Promise<FlowResult | undefined> {
  const { folder, signal, emit } = job;
  const inbox = new Inbox(reach, job);
  const left = new AbortController();
  const ending = reach.client.withAbortSignal(left.signal, () => resultOf(handle, left.signal));
  let hasEnded = false;
  const noteEnd = () => {
    hasEnded = true;
  };
  ending.then(noteEnd, noteEnd);
  let giveUpAt: number | undefined;
  let isFailing = false;
  try {
    await inbox.showGates();
    while (!hasEnded) {
      if (signal.aborted && giveUpAt === undefined) {
        giveUpAt = Date.now() + CANCEL_WAIT_MS;
        await handle.cancel();
      }
      if (giveUpAt !== undefined && Date.now() > giveUpAt) {
        const message =
          "The run is cancelled, but no worker has confirmed it yet. Resume it to see how it ended.";
        emit({ type: "warning", diagnostic: { severity: "warning", code: "no-worker", message } });
        return undefined;
      }
      // The run goes on, and what was not taken stays in the store.
      isFailing = await inbox.take().then(
        () => false,
        (error: Error) => {
          if (!isFailing) emit(storeTrouble(error));
          return true;
        },
      );
      await sleep(POLL_MS);
    }
    await inbox.take();
    const outcome = await ending.catch((error: unknown) => {
      if (error instanceof WorkflowFailedError) return error;
      throw error;
    });
    rmSync(folder.at(UNSEEN_FILE));
    if ("result" in outcome) return outcome.result;
    if (signal.aborted) return undefined;
    throw PersonaError.of(
      "run-lost",
      `Temporal ended the run: ${outcome.cause?.message ?? outcome.message}. Resume it.`,
    );
  } finally {
    left.abort();
    inbox.close();
  }
}

/** Outlasts a restart of the server. */
async function resultOf(handle: WorkflowHandle, left: AbortSignal): Promise<FlowOutcome> {
  for (;;) {
    try {
      return await handle.result();
    } catch (error) {
      const cause = error instanceof ServiceError ? error.cause : error;
      if (!isGrpcServiceError(cause) || !GRPC_UNAVAILABLE.includes(cause.code)) throw error;
      await sleep(1000, undefined, { signal: left });
    }
  }
}
