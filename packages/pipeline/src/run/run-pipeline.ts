import { setMaxListeners } from "node:events";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { PersonaError } from "@personakit/core";
import { didYouMean } from "@personakit/core/internal";
import type { Pipeline } from "../model/pipeline.js";
import { openWorkspaces } from "../workspace/index.js";
import { takeEarlierSteps } from "./earlier-steps.js";
import { getReady, withAdapterLoaded } from "./get-ready.js";
import { performStep } from "./perform-step.js";
import { type PlannedStep, planSteps } from "./plan-steps.js";
import { inputIn, isFinished, RunFolder } from "./run-folder.js";
import { lockRun } from "./run-lock.js";
import { schedule } from "./schedule.js";
import { SharedWorkspaces } from "./shared-workspaces.js";
import type {
  PipelineEvent,
  Run,
  RunOptions,
  RunResult,
  RunSettings,
  StepOptions,
  StepResult,
} from "./types.js";

const CONCURRENCY = 4;

/**
 * Runs a pipeline's steps, each with fresh memory in a private copy of the project. A step that
 * fails shows in the result.
 *
 * @throws PersonaError before any step starts, when a check fails or the run cannot be resumed.
 */
export function runPipeline(pipeline: Pipeline, options: RunOptions = {}): Promise<RunResult> {
  return start(pipeline, { ...options, only: undefined, artifacts: undefined });
}

/**
 * Runs one step alone, on the artifacts that earlier steps left in `options.artifacts`. Its run
 * folder holds those and its own, and so can feed the next step, on any machine.
 *
 * @throws PersonaError before the step starts, when a check fails or an input is missing.
 */
export async function runStep(
  pipeline: Pipeline,
  id: string,
  options: StepOptions = {},
): Promise<RunResult> {
  const ids = pipeline.steps.map((step) => step.id);
  // A step with an unsupported feature is not in the model, and the checks name the feature.
  if (!ids.includes(id) && pipeline.unsupported.length === 0) {
    const message = `${pipeline.name} has no step "${id}". ${didYouMean(id, ids)}`;
    throw PersonaError.of("unknown-step", message.trim(), { file: pipeline.path });
  }
  const { artifacts, input = artifacts === undefined ? undefined : inputIn(artifacts) } = options;
  return start(pipeline, { ...options, input, only: id, resume: undefined });
}

async function start(pipeline: Pipeline, given: RunSettings): Promise<RunResult> {
  const { resume, input, only, concurrency = CONCURRENCY, env = process.env } = given;
  if (!Number.isInteger(concurrency) || concurrency < 1)
    throw PersonaError.of("bad-concurrency", "The concurrency must be a whole number, 1 or more.");
  const earlier = resume ? RunFolder.open(pipeline, resume, env) : undefined;
  if (earlier && input !== undefined && input !== earlier.state.input) {
    const message = `The run in ${earlier.dir} has another input. Resume it without --input.`;
    throw PersonaError.of("input-changed", message);
  }
  const options = await withAdapterLoaded(given);
  const ready = await getReady(pipeline, options);
  const folder =
    earlier ?? RunFolder.create(pipeline, input ?? pipeline.defaultInput ?? "", env, only);
  const { id } = folder.state;
  const steps = planSteps(pipeline, {
    ...ready.values,
    input: folder.state.input,
    pipeline_id: id,
    "run.id": id,
    "run.name": pipeline.name,
  });
  const signal = AbortSignal.any(options.signal ? [options.signal] : []);
  // Each running step adds a listener, and Node warns of a leak above ten.
  setMaxListeners(0, signal);
  const emit = reporter(folder, options);
  const alone = only === undefined ? undefined : steps.get(only);
  const chosen = alone ? [{ ...alone, after: [] }] : [...steps.values()];
  const run: Run = { pipeline, options, ready, folder, steps, records: new Map(), signal, emit };
  if (alone) {
    await takeEarlierSteps(run, alone).catch((error: unknown) => {
      rmSync(folder.dir, { recursive: true });
      throw error;
    });
  }

  const unlock = lockRun(folder.dir);
  let status: RunResult["status"] = "failed";
  try {
    folder.saveStatus("running");
    options.log?.start();
    for (const step of chosen) {
      const record = folder.readStep(step.id);
      if (record && isFinished(step, record)) run.records.set(step.id, record);
    }
    const toRun = chosen.map((step) => step.id).filter((each) => !run.records.has(each));
    emit({ type: "run-started", dir: folder.dir, resumed: earlier !== undefined, steps: toRun });
    for (const diagnostic of ready.diagnostics) emit({ type: "warning", diagnostic });
    const result = summarize(run, chosen, await runSteps(run, chosen, concurrency));
    status = result.status;
    return result;
  } finally {
    folder.saveStatus(status);
    unlock();
    emit({ type: "run-ended", status });
  }
}

/** Runs the steps that are not finished, and returns the last one of each workspace. */
async function runSteps(
  run: Run,
  chosen: PlannedStep[],
  concurrency: number,
): Promise<PlannedStep[]> {
  const { pipeline, folder, records, signal } = run;
  const opening = openWorkspaces({
    root: pipeline.root,
    runDir: folder.dir,
    capacity: chosen.length,
    signal,
  });
  const workspaces = await opening.catch((error: unknown) => {
    if (!signal.aborted) throw error;
  });
  if (!workspaces) return [];
  const shared = new SharedWorkspaces(run, workspaces);
  try {
    await schedule(chosen, concurrency, async (step) => {
      if (records.has(step.id)) return true;
      if (signal.aborted) return false;
      const record = await performStep(run, step, shared);
      folder.saveStep(step.id, record);
      records.set(step.id, record);
      run.emit({ type: "step-ended", step: step.id, status: record.status, error: record.error });
      await shared.leave(step);
      return isFinished(step, record);
    });
  } finally {
    await shared.close();
  }
  return shared.lastSteps();
}

/** Logs each event and passes it on. A warning that every launch repeats is said once. */
function reporter(folder: RunFolder, { onEvent }: RunOptions): Run["emit"] {
  const said = new Set<string>();
  return (event: PipelineEvent) => {
    if (event.type === "warning") {
      if (said.has(event.diagnostic.message)) return;
      said.add(event.diagnostic.message);
    }
    folder.audit(event);
    onEvent?.(event);
  };
}

function summarize(
  { records, folder, signal }: Run,
  chosen: PlannedStep[],
  last: PlannedStep[],
): RunResult {
  const isDone = chosen.every((step) => {
    const record = records.get(step.id);
    return record && isFinished(step, record);
  });
  return {
    status: isDone ? "completed" : signal.aborted ? "stopped" : "failed",
    dir: folder.dir,
    steps: chosen.map(({ id }): StepResult => {
      const { status = "pending", artifacts = [], error } = records.get(id) ?? {};
      const paths = artifacts.map((name) => folder.artifact(id, name));
      return { id, status, artifacts: paths, ...(error && { error }) };
    }),
    patches: last.flatMap(({ id }) => {
      const patch = records.get(id)?.patch;
      return patch ? [{ step: id, path: join(folder.dir, "patches", patch) }] : [];
    }),
  };
}
