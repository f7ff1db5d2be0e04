import { fillText, type PlaceholderValues } from "../placeholders/syntax.js";
import { type Graph, type Plan, type PlannedStep, withInner } from "./plan.js";
import type { FlowRequest, Ports, WorkRequest } from "./ports.js";
import { type Artifact, artifactFile, firstOfEach, type Lane, type StepRecord } from "./records.js";
import { laneOwners } from "./sharing.js";

/** One time that a step runs. */
export interface Visit {
  readonly step: PlannedStep;
  readonly path: string;
  /** The run goes on if it fails. */
  readonly failureIsFinal: boolean;
  /** Takes the paths of the steps within it, in order. */
  readonly inner: string[];
}

/** What the steps of one run of one pipeline have done so far. */
export class Scope {
  readonly graph: Graph;
  readonly steps: ReadonlyMap<string, PlannedStep>;
  readonly values: PlaceholderValues;
  /** By step id, the step that defines its workspace. */
  readonly owners: ReadonlyMap<string, string>;
  /** By step id, the latest result. Only a completed step has artifacts. */
  readonly results = new Map<string, { status: StepRecord["status"]; artifacts: Artifact[] }>();
  /** By a workspace's key, the path of the last step in it. Those of children are here too. */
  readonly lastInLanes = new Map<string, string>();
  readonly #lanes = new Map<string, Lane>();
  readonly #threads = new Map<string, WorkRequest["thread"]>();

  constructor(
    readonly plan: Plan,
    readonly request: FlowRequest,
    readonly ports: Ports,
  ) {
    const { pipeline, path, runId, input, env = {} } = request;
    this.graph = plan.graphs[pipeline] as Graph;
    const all = [...withInner(this.graph.steps), ...this.graph.reworks];
    this.steps = new Map(all.map((step) => [step.id, step]));
    // Children that run side by side name their branches with this.
    const id = path ? `${runId}-${path.replace(/\W+/g, "-").replace(/-$/, "")}` : runId;
    this.values = {
      ...this.graph.values,
      ...request.repository?.values,
      ...Object.fromEntries(Object.entries(env).map(([key, value]) => [`env.${key}`, value])),
      ...{ input, pipeline_id: id, "run.id": id, "run.name": pipeline },
    };
    this.owners = laneOwners(this.graph.steps, (text, step) => this.fill(text, step));
  }

  /** Fills the placeholders that are known from the start. */
  fill(text: string, { id }: PlannedStep): string {
    return text.includes("{{") ? fillText(text, { ...this.values, step_id: id }) : text;
  }

  laneOf({ id }: PlannedStep): Lane {
    const owner = this.owners.get(id) ?? id;
    const key = `${this.request.path}:${owner}`;
    return this.#lanes.get(owner) ?? { key, owner, turn: 0, artifacts: [], given: [] };
  }

  threadOf({ thread }: PlannedStep): WorkRequest["thread"] {
    return (thread && this.#threads.get(thread)) || [];
  }

  /** What the step at `path` has made or hands on. */
  artifactsOf(step: PlannedStep, path: string, record: StepRecord): Artifact[] {
    const made = step.outputs
      .filter(({ name }) => record.artifacts.includes(name))
      .map(({ name, path: written }) => ({
        ...{ name, step: step.id },
        file: artifactFile(path, name),
        written: this.fill(written, step),
      }));
    return [...made, ...(record.handsOn ?? [])];
  }

  /** Notes what `step` left in the workspace of `place`, and in its thread. */
  noteWork(
    step: PlannedStep,
    place: PlannedStep,
    path: string,
    record: StepRecord,
    deliveries: WorkRequest["deliveries"] = [],
  ): void {
    const { turn, patch, saved, reply } = record;
    const lane = this.laneOf(place);
    if (turn !== undefined) {
      const made = this.artifactsOf(step, path, record);
      const artifacts = firstOfEach([...made, ...lane.artifacts], ({ written }) => written);
      const files = deliveries.map(({ path, artifact }) => ({ path, file: artifact.file }));
      const given = firstOfEach([...files, ...lane.given], ({ path }) => path);
      const isLatest = turn >= lane.turn;
      const state = isLatest && { turn: turn + 1, patch, saved };
      this.#lanes.set(lane.owner, { ...lane, ...state, artifacts, given });
      if (isLatest) this.lastInLanes.set(lane.key, path);
    }
    if (step.thread && reply)
      this.#threads.set(step.thread, [...this.threadOf(step), { step: step.id, file: reply }]);
  }

  noteResult(step: PlannedStep, path: string, record: StepRecord): void {
    const { status } = record;
    // A failed step's files may have broken their contracts.
    const artifacts = status === "completed" ? this.artifactsOf(step, path, record) : [];
    this.results.set(step.id, { status, artifacts });
  }

  /** The artifacts of all the steps before this one, nearest first, and then the parent's. */
  upstreamOf(step: PlannedStep): Artifact[] {
    const ids = new Set(step.dependencies);
    for (const id of ids) for (const each of this.steps.get(id)?.dependencies ?? []) ids.add(each);
    const own = [...ids].flatMap((id) => this.results.get(id)?.artifacts ?? []);
    return [...own, ...(this.request.inherited ?? [])];
  }

  /** Keeps a record that the control flow has worked out. */
  close({ path, failureIsFinal }: Visit, record: StepRecord): Promise<StepRecord> {
    return this.ports.runStep({ kind: "close", path, failureIsFinal, record });
  }
}
