import { join } from "node:path";
import { PersonaError } from "@personakit/core";
import type { Pipeline } from "../model/pipeline.js";
import { openWorkspaces } from "../workspace/index.js";
import { getReady, withAdapterLoaded } from "./get-ready.js";
import { Lanes } from "./lanes.js";
import { type PlannedStep, planSteps } from "./plan-steps.js";
import { RunFolder, type StepRecord } from "./run-folder.js";
import { lockRun } from "./run-lock.js";
import { runStep } from "./run-step.js";
import { schedule } from "./schedule.js";
import type { PipelineEvent, Run, RunOptions, RunResult, StepResult } from "./types.js";

const CONCURRENCY = 4;

/**
 * Runs a pipeline's steps, each with fresh memory in a private copy of the project. A step that
 * fails shows in the result.
 *
 * @throws PersonaError before any step starts, when a check fails or the run cannot be resumed.
 */
export async function runPipeline(pipeline: Pipeline, given: RunOptions = {}): Promise<RunResult> {
  const { resume, input, concurrency = CONCURRENCY, env = process.env } = given;
  if (!Number.isInteger(concurrency) || concurrency < 1)
    throw PersonaError.of("bad-concurrency", "The concurrency must be a whole number, 1 or more.");
  const earlier = resume ? RunFolder.open(pipeline, resume, env) : undefined;
  if (earlier && input !== undefined && input !== earlier.state.input) {
    const message = `The run in ${earlier.dir} has another input. Resume it without --input.`;
    throw PersonaError.of("input-changed", message);
  }
  const options = await withAdapterLoaded(given);
  const ready = await getReady(pipeline, options);
  const folder = earlier ?? RunFolder.create(pipeline, input ?? pipeline.defaultInput ?? "", env);
  const { id } = folder.state;
  const steps = planSteps(pipeline, {
    ...ready.values,
    input: folder.state.input,
    pipeline_id: id,
    "run.id": id,
    "run.name": pipeline.name,
  });
  const signal = options.signal ?? new AbortController().signal;
  const emit = reporter(folder, options);
  const run: Run = { pipeline, options, ready, folder, steps, records: new Map(), signal, emit };

  const unlock = lockRun(folder.dir);
  let status: RunResult["status"] = "failed";
  try {
    folder.saveStatus("running");
    emit({ type: "run-started", dir: folder.dir, resumed: earlier !== undefined });
    for (const diagnostic of ready.diagnostics) emit({ type: "warning", diagnostic });
    for (const step of steps.values()) {
      const record = folder.readStep(step.id);
      if (record && isFinished(step, record)) run.records.set(step.id, record);
    }
    const result = summarize(run, await runSteps(run, concurrency));
    status = result.status;
    return result;
  } finally {
    folder.saveStatus(status);
    unlock();
    emit({ type: "run-ended", status });
  }
}

/** Runs the steps that are not finished, and returns the last one of each workspace. */
async function runSteps(run: Run, concurrency: number): Promise<PlannedStep[]> {
  const { pipeline, folder, records, signal } = run;
  const opening = openWorkspaces({ root: pipeline.root, runDir: folder.dir, signal });
  const workspaces = await opening.catch((error: unknown) => {
    if (!signal.aborted) throw error;
  });
  if (!workspaces) return [];
  const lanes = new Lanes(run, workspaces);
  try {
    await schedule([...run.steps.values()], concurrency, async (step) => {
      if (records.has(step.id)) return true;
      if (signal.aborted) return false;
      const record = await runStep(run, step, lanes);
      folder.saveStep(step.id, record);
      records.set(step.id, record);
      run.emit({ type: "step-ended", step: step.id, status: record.status, error: record.error });
      await lanes.leave(step);
      return isFinished(step, record);
    });
  } finally {
    await lanes.close();
  }
  return lanes.lastSteps();
}

/** A finished step lets the run go on, and a resume does not repeat it. */
function isFinished({ optional }: PlannedStep, { status }: StepRecord): boolean {
  return status === "completed" || status === "skipped" || (status === "failed" && optional);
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

function summarize({ steps, records, folder, signal }: Run, last: PlannedStep[]): RunResult {
  const isDone = [...steps.values()].every((step) => {
    const record = records.get(step.id);
    return record && isFinished(step, record);
  });
  return {
    status: isDone ? "completed" : signal.aborted ? "stopped" : "failed",
    dir: folder.dir,
    steps: [...steps.keys()].map((id): StepResult => {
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
