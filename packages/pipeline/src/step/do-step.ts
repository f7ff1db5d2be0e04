import type { StepRequest } from "../flow/ports.js";
import { ended, type StepRecord } from "../flow/records.js";
import { aggregate, collect } from "./combine.js";
import type { Lanes } from "./lanes.js";
import { performStep } from "./perform-step.js";
import type { Run } from "./types.js";

/**
 * Does what a request says, with the files of the run folder. A failure is a record; only a failure
 * to save a step's work throws. `deadline` aborts when a pipeline around the step is out of time.
 */
export async function doStep(
  run: Run,
  lanes: Lanes,
  request: StepRequest,
  deadline: AbortSignal,
): Promise<StepRecord> {
  const failure = ({ message }: Error) => ended("failed", message);
  switch (request.kind) {
    case "work":
      return performStep(run, lanes, request, deadline);
    case "collect":
      return collect(run.folder, request).catch(failure);
    case "aggregate":
      return aggregate(run.folder, request).catch(failure);
    case "close":
      return request.record;
  }
}
