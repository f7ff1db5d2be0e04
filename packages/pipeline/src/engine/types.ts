import type { Plan } from "../flow/plan.js";
import type { FlowRequest, FlowResult } from "../flow/ports.js";
import type { Frozen } from "../preflight/frozen.js";
import type { RunOptions } from "../run/types.js";
import type { Run } from "../step/types.js";
import type { PortableSnapshot } from "../workspace/portable.js";

/** Runs a pipeline's control flow and steps somewhere else. */
export interface Engine {
  /** Where it runs them. A resume must give the same. */
  readonly settings: Readonly<Record<string, string>>;
  readonly limits: {
    /** How many steps or items may be under way by default, and at most. */
    readonly concurrency: number;
    readonly mostAtOnce: number;
    /** How many items one step may have. */
    readonly items: number;
  };
  /** Starts the run or joins it, and fills its folder. Undefined if it was stopped with no result. */
  run(job: Job): Promise<FlowResult | undefined>;
}

/** A run that has passed its checks, as its engine gets it. */
export interface Job
  extends Pick<Run, "folder" | "signal" | "emit">,
    Pick<RunOptions, "askAtGate"> {
  readonly plan: Plan;
  readonly request: FlowRequest;
  /** Writes the project's snapshot to a file, and returns the rest of what another machine needs. */
  pack(file: string): Promise<PortableRun>;
}

/** A run as it was when it began. It is plain JSON, with no secret. */
export interface PortableRun {
  readonly version: 1;
  /** The run folder, on the machine that started it. */
  readonly dir: string;
  readonly frozen: Frozen;
  readonly snapshot: PortableSnapshot;
}
