import type { Control } from "../model/control.js";
import type { PipelineOutput, Step } from "../model/pipeline.js";
import type { PlaceholderValues } from "../placeholders/syntax.js";

/** All that the control flow knows of a run before it starts: JSON, with no prompt or script. */
export interface Plan {
  /** By name: the pipeline, and every one that it can start. */
  readonly graphs: Readonly<Record<string, Graph>>;
  /** How many steps of one pipeline, or items of one step, may be under way at once. */
  readonly concurrency: number;
  /** How many items one step may have. */
  readonly mostItems: number;
}

/** One pipeline of a plan. */
export interface Graph {
  /** Each follows those that it waits for. */
  readonly steps: readonly PlannedStep[];
  /** The steps that run only to mend another's work. */
  readonly reworks: readonly PlannedStep[];
  readonly outputs: readonly PipelineOutput[];
  /** The ids of the steps that may post or push, and so are never repeated unasked. */
  readonly posting: readonly string[];
  /** `pipeline_name`, `project.*` and `forge.*`. */
  readonly values: PlaceholderValues;
}

/** One step of a graph. */
export interface PlannedStep
  extends Pick<Step, "id" | "dependencies" | "optional" | "inputs" | "outputs" | "thread"> {
  /** Its place in the file. */
  readonly index: number;
  /** The steps beside it that it waits for. */
  readonly after: readonly string[];
  /** What decides whose workspace it shares, and the placeholders in its description. */
  readonly workspace: Pick<Step["workspace"], "ref" | "branch"> & {
    readonly placeholders: readonly string[];
  };
  /** The placeholders in its texts. */
  readonly placeholders: readonly string[];
  /** The paths under `.agents` and the `WAVE_DEP_*` variables in its prompt or script. */
  readonly words: readonly string[];
  /** Another step may be asked to mend its work. */
  readonly mayRework: boolean;
  /** Absent for a prompt or a script. */
  readonly control?: Control<PlannedStep> | undefined;
}

/** The steps, each followed by those of its loop. */
export function withInner(steps: readonly PlannedStep[]): PlannedStep[] {
  return steps.flatMap((step) =>
    step.control?.type === "loop" ? [step, ...withInner(step.control.steps)] : step,
  );
}
