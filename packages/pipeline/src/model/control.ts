/** A step that steers others, and has no workspace. `Inner` is the type of a loop's steps. */
export type Control<Inner> = SubPipeline | Branch | Aggregate | Gate | Loop<Inner>;

/** How a step starts another pipeline. */
export interface ChildCall {
  /** The child's `{{ input }}`. Defaults to the parent's. */
  readonly input?: string | undefined;
  /** `{{ env.KEY }}` in the child, and in its own children. */
  readonly env: Readonly<Record<string, string>>;
  /** Names of earlier artifacts that each of the child's steps is given. */
  readonly inject: readonly string[];
  /** Names of the child's artifacts that it must have made. Each is also `CHILD.NAME`. */
  readonly extract: readonly string[];
  /** Another repository for the child to work in: what `git clone` takes, with an optional `#BRANCH`. */
  readonly repository?: string | undefined;
  /** For each run of the child. */
  readonly timeoutMs?: number | undefined;
}

/** Runs another pipeline once, or once for each item. */
export interface SubPipeline extends ChildCall {
  readonly type: "pipeline";
  readonly name: string;
  readonly iterate?:
    | {
        /** A JSON array, once its placeholders are filled. */
        readonly over: string;
        /** How many items may be under way at once. */
        readonly atOnce: number;
        readonly onFailure: "fail" | "continue";
      }
    | undefined;
}

/** Runs the pipeline of the case that `on` equals, else that of `default`. `skip` runs none. */
export interface Branch extends ChildCall {
  readonly type: "branch";
  readonly on: string;
  readonly cases: Readonly<Record<string, string>>;
}

/** Joins the items of the JSON array `from` into the step's one output. */
export interface Aggregate {
  readonly type: "aggregate";
  readonly from: string;
  readonly strategy: "merge_arrays" | "concat";
  /** The field to take from each item first. */
  readonly key?: string | undefined;
}

/** Waits for a person's approval. */
export interface Gate {
  readonly type: "gate";
  readonly message: string;
  readonly timeoutMs: number;
  /** It passes without asking. */
  readonly auto: boolean;
  /** The steps that its choices lead to. */
  readonly targets: readonly string[];
}

/** Runs its steps one at a time, round after round. */
export interface Loop<Inner> {
  readonly type: "loop";
  readonly steps: readonly Inner[];
  readonly rounds: number;
  /** Ends the loop when it reads `true`, `done` or `yes` after a round. */
  readonly until?: string | undefined;
}

/** The limits of composition. Past one, a pipeline is refused. */
export const COMPOSITION_LIMITS = { depth: 8, items: 10_000, rounds: 1000 } as const;

/** The name of the artifact that lists each item's result. */
export const COLLECTED = "collected-output";
