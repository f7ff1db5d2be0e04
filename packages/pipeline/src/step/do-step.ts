import type { PinRequest, StepRequest } from "../flow/ports.js";
import { ended, type StepRecord } from "../flow/records.js";
import type { RunFolder } from "../state/run-folder.js";
import { aggregate, collect } from "./combine.js";
import type { Lanes } from "./lanes.js";
import { performStep } from "./perform-step.js";
import type { Run } from "./types.js";

/** Stores a step's record for good. */
export type KeepRecord = (record: StepRecord) => void | Promise<void>;

/**
 * Runs a prompt or a script. A failure is a record; only a failure to store its work throws, and
 * then its workspace stays. `deadline` aborts when a pipeline around the step is out of time.
 */
export async function doWork(
  run: Run,
  lanes: Lanes,
  request: StepRequest & { kind: "work" },
  deadline: AbortSignal,
  keep: KeepRecord,
): Promise<StepRecord> {
  try {
    const done = await performStep(run, lanes, request, deadline);
    const record = { ...done, repository: request.repository?.url };
    await keep(record);
    await lanes.leave(request);
    return record;
  } catch (error) {
    lanes.keep(request);
    throw error;
  }
}

/** Does a request that needs only the files of the run folder. */
export async function doWithFiles(
  folder: RunFolder,
  request: Exclude<StepRequest, PinRequest | { kind: "work" }>,
): Promise<StepRecord> {
  if (request.kind === "close") return request.record;
  const doing = request.kind === "collect" ? collect(folder, request) : aggregate(folder, request);
  return doing.catch(({ message }: Error) => ended("failed", message));
}
