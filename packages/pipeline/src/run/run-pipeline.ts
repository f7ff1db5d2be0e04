import { setMaxListeners } from "node:events";
import { rmSync } from "node:fs";
import { PersonaError } from "@personakit/core";
import { didYouMean } from "@personakit/core/internal";
import { Checkouts } from "../checkouts/checkouts.js";
import { jobOf } from "../engine/job.js";
import type { Engine } from "../engine/types.js";
import type { Graph, Plan } from "../flow/plan.js";
import type { FlowRequest } from "../flow/ports.js";
import { isFinished } from "../flow/records.js";
import { runFlow } from "../flow/run-flow.js";
import { COMPOSITION_LIMITS } from "../model/control.js";
import type { Pipeline } from "../model/pipeline.js";
import { makePlan } from "../preflight/make-plan.js";
import type { RunFolder } from "../state/run-folder.js";
import { lockRun } from "../state/run-lock.js";
import { Lanes } from "../step/lanes.js";
import type { Run } from "../step/types.js";
import { openWorkspaces } from "../workspace/index.js";
import { earlierRun, folderFor } from "./choose-folder.js";
import { takeEarlierSteps } from "./earlier-steps.js";
import { embeddedPorts } from "./embedded-ports.js";
import { getReady, withAdapterLoaded } from "./get-ready.js";
import { summarize } from "./summarize.js";
import type { RunOptions, RunResult, RunSettings, StepOptions } from "./types.js";

const LIMITS: Engine["limits"] = {
  concurrency: 4,
  mostAtOnce: COMPOSITION_LIMITS.items,
  items: COMPOSITION_LIMITS.items,
};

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
  const ids = pipeline.steps.filter((step) => !step.reworkOnly).map((step) => step.id);
  // A step with an unsupported feature is not in the model, and the checks name the feature.
  if (!ids.includes(id) && pipeline.unsupported.length === 0) {
    const message = `${pipeline.name} has no step "${id}". ${didYouMean(id, ids)}`;
    throw PersonaError.of("unknown-step", message.trim(), { file: pipeline.path });
  }
  return start(pipeline, { ...options, only: id, resume: undefined, engine: undefined });
}

async function start(pipeline: Pipeline, given: RunSettings): Promise<RunResult> {
  const { only, engine } = given;
  const limits = engine?.limits ?? LIMITS;
  const { concurrency = limits.concurrency } = given;
  if (!Number.isInteger(concurrency) || concurrency < 1)
    throw PersonaError.of("bad-concurrency", "The concurrency must be a whole number, 1 or more.");
  const resumed = earlierRun(pipeline, given);
  const options = await withAdapterLoaded(given);
  const ready = await getReady(pipeline, options);
  const plan = makePlan(ready, {
    concurrency: Math.min(concurrency, limits.mostAtOnce),
    mostItems: limits.items,
  });
  const graph = plan.graphs[pipeline.name] as Graph;
  const folder = folderFor(ready, resumed, options);
  const signal = AbortSignal.any(options.signal ? [options.signal] : []);
  // Each running step adds a listener, and Node warns of a leak above ten.
  setMaxListeners(0, signal);
  const emit = reporter(folder, options);
  const taken =
    only === undefined
      ? undefined
      : await takeEarlierSteps(folder, graph, only, options.artifacts).catch((error: unknown) => {
          rmSync(folder.dir, { recursive: true });
          throw error;
        });

  const unlock = lockRun(folder.dir);
  const end = (status: RunResult["status"]) => {
    try {
      folder.saveStatus(status);
    } finally {
      unlock();
      emit({ type: "run-ended", status });
    }
  };
  let result: RunResult;
  try {
    folder.saveStatus("running");
    options.log?.start();
    const chosen = graph.steps
      .filter(({ id }) => (only ?? id) === id)
      .sort((a, b) => a.index - b.index);
    const finished = new Map(
      chosen.flatMap(({ id, optional }) => {
        const record = folder.readStep(id);
        return record && isFinished(record, optional) ? [[id, record]] : [];
      }),
    );
    const steps = chosen.map(({ id }) => id).filter((id) => !finished.has(id));
    emit({ type: "run-started", dir: folder.dir, resumed: resumed !== undefined, steps });
    for (const diagnostic of ready.diagnostics) emit({ type: "warning", diagnostic });
    const { id, firstId = id, input, version } = folder.state;
    // In version 1, the steps of a workspace took their turns in any order.
    const earlier = version === 1 ? Object.fromEntries(finished) : taken;
    const request = { pipeline: pipeline.name, path: "", runId: firstId, input, earlier, only };
    const run = { options, ready, folder, signal, emit };
    const ended = await (engine
      ? engine.run(jobOf(run, plan, request))
      : runHere(run, plan, request));
    result = summarize(
      folder,
      ended ?? { status: "stopped", paths: chosen.map((each) => each.id), lastInLanes: [] },
    );
  } catch (error) {
    try {
      end("failed");
    } catch {
      // On a full disk this fails too, and the first error says where the work is.
    }
    throw error;
  }
  end(result.status);
  return result;
}

/** Runs the flow in this process. Undefined if it is stopped before it can start. */
async function runHere(run: Run, plan: Plan, request: FlowRequest) {
  const { ready, folder, signal } = run;
  const opening = openWorkspaces({ root: ready.pipeline.root, runDir: folder.dir, signal });
  const workspaces = await opening.catch((error: unknown) => {
    if (!signal.aborted) throw error;
  });
  if (!workspaces) return undefined;
  const lanes = new Lanes(run, workspaces);
  const checkouts = new Checkouts(folder.dir);
  return runFlow(plan, request, embeddedPorts(run, plan, lanes, checkouts))
    .catch((error: unknown) => {
      throw lanes.explain(error);
    })
    .finally(() => Promise.all([lanes.close(), checkouts.close()]));
}

/** Logs each event and passes it on. A warning that every launch repeats is said once. */
function reporter(folder: RunFolder, { onEvent }: RunOptions): Run["emit"] {
  const said = new Set<string>();
  return (event) => {
    if (event.type === "warning") {
      if (said.has(event.diagnostic.message)) return;
      said.add(event.diagnostic.message);
    }
    try {
      folder.audit(event);
    } finally {
      onEvent?.(event);
    }
  };
}
