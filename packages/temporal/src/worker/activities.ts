import type { PipelineEvent } from "@personakit/pipeline";
import type { StepMachine } from "@personakit/pipeline/engine";
import { activityInfo, cancellationSignal, heartbeat } from "@temporalio/activity";
import type { Activities, Manifest, StepOutcome, StoredFile } from "../protocol.js";
import { getBytes, getFile, getFiles, putFile } from "../store/blobs.js";
import { patientStore, storeTrouble } from "../store/patient-store.js";
import { keyOf, post } from "../store/run-keys.js";
import { getJson, putJson, type Store } from "../store/store.js";

/** How often a worker says that it is alive. A request to cancel comes with the answer. */
export const HEARTBEAT_MS = 1000;

/** Steps on this machine, with their files fetched from the store and put back there. */
export function activities(
  shared: Store,
  machine: StepMachine,
  onEvent: ((event: PipelineEvent, runId: string) => void) | undefined,
): Activities {
  return {
    runStep: (run, request, given, ticket) =>
      beating(async () => {
        const store = patientStore(shared, cancellationSignal(), (error) =>
          onEvent?.(storeTrouble(error), run.id),
        );
        // The server may have been away when an earlier try ended.
        const finished = keyOf(run.id, "finished", ticket);
        const earlier = activityInfo().attempt > 1 && (await getJson<StepOutcome>(store, finished));
        if (earlier) return earlier;
        const reporter = new Reporter(store, run.id);
        const files: Record<string, StoredFile> = {};
        const record = await machine.runStep(request, {
          key: run.manifest,
          signal: cancellationSignal(),
          async fetchRun(pack) {
            const manifest: Manifest = JSON.parse(String(await getBytes(store, run.manifest)));
            await getFile(store, manifest.snapshot, pack);
            return manifest.run;
          },
          fetchFiles: (dir) => getFiles(store, given, dir),
          async keepFile(name, file) {
            files[name] = await putFile(store, file);
          },
          emit(event) {
            reporter.add(event);
            onEvent?.(event, run.id);
          },
        });
        await reporter.sent();
        if (record.status !== "stopped") await putJson(store, finished, { record, files });
        onEvent?.(
          { type: "step-ended", step: request.path, status: record.status, error: record.error },
          run.id,
        );
        return { record, files };
      }),
    readValue: (request, given) =>
      beating(() => {
        const store = patientStore(shared, cancellationSignal(), () => {});
        return machine.readValue(request, (dir) => getFiles(store, given, dir));
      }),
  };
}

async function beating<Result>(work: () => Promise<Result>): Promise<Result> {
  const timer = setInterval(() => heartbeat(), HEARTBEAT_MS);
  return work().finally(() => clearInterval(timer));
}

/** Posts a step's events in order. Those that come while one message is sent share the next. */
class Reporter {
  #waiting: PipelineEvent[] = [];
  #sending = Promise.resolve();

  constructor(
    private readonly store: Store,
    private readonly runId: string,
  ) {}

  add(event: PipelineEvent): void {
    if (this.#waiting.push(event) === 1)
      this.#sending = this.#sending.then(() => this.#send().catch(() => {}));
  }

  /** Tries once more what could not be sent, since the audit log must be whole. */
  async sent(): Promise<void> {
    await this.#sending;
    await this.#send();
  }

  async #send(): Promise<void> {
    while (this.#waiting.length > 0) {
      const events = [...this.#waiting];
      await post(this.store, this.runId, { events });
      this.#waiting = this.#waiting.slice(events.length);
    }
  }
}
