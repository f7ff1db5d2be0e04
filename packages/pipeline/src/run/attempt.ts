import type { CallTally } from "@personakit/core";
import type { Output } from "../model/pipeline.js";
import type { Workspace } from "../workspace/index.js";
import type { Delivery, PlannedStep } from "./plan-steps.js";
import type { Run } from "./types.js";

/** One try at a step. */
export interface Attempt {
  readonly run: Run;
  readonly step: PlannedStep;
  readonly workspace: Workspace;
  /** The step's deliveries that exist. */
  readonly delivered: readonly Delivery[];
  readonly model: string | undefined;
  readonly lastError: string | undefined;
  /** Counts towards `max_calls`, over all of the step's attempts. */
  readonly tally: CallTally;
  /** Aborts with the run, and at the step's timeout. */
  readonly signal: AbortSignal;
  /** What this attempt's files in `logs/` start with. */
  readonly log: string;
}

/** Whether an output is the persona's reply, or the command's standard output. */
export function isReply({ run, step }: Pick<Attempt, "run" | "step">, output: Output): boolean {
  return output.source === "stdout" || run.ready.replyOutputs.get(step.id) === output.name;
}
