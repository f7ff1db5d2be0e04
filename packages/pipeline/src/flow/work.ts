import { handOver } from "./handover.js";
import type { PlannedStep } from "./plan.js";
import type { WorkRequest } from "./ports.js";
import { firstOfEach, type StepRecord } from "./records.js";
import { locate } from "./references.js";
import type { Scope, Visit } from "./scope.js";

/** Runs a prompt or a script, and then any rework that its failure calls for. */
export async function runWork(
  scope: Scope,
  visit: Visit,
  leavesLane: boolean,
): Promise<StepRecord> {
  const { step, inner } = visit;
  if (!step.mayRework) return runOnce(scope, visit, step, { leavesLane });

  let path = `${visit.path}/${step.id}#1`;
  let record = await runOnce(scope, { ...visit, path }, step, { leavesLane: false });
  let artifacts = scope.artifactsOf(step, path, record);
  inner.push(path);
  for (let round = 1; record.rework !== undefined; round++) {
    const mender = scope.steps.get(record.rework) as PlannedStep;
    const mends = { step: step.id, error: record.error ?? "", round };
    path = `${visit.path}/${mender.id}#${round}`;
    record = await runOnce(scope, { ...visit, path }, mender, { leavesLane: false, mends });
    artifacts = scope.artifactsOf(inPlaceOf(step, mender), path, record);
    inner.push(path);
  }
  const { status, error, patch, saved, branches, source, repository, turn, reply } = record;
  const result = { status, error, patch, saved, branches, source, repository, turn, reply };
  return scope.close(visit, { ...result, artifacts: [], handsOn: artifacts });
}

/** A rework hands on the mended step's outputs, and its own. */
function inPlaceOf(step: PlannedStep, mender: PlannedStep): PlannedStep {
  return {
    ...step,
    outputs: firstOfEach([...step.outputs, ...mender.outputs], ({ name }) => name),
  };
}

/** Runs `doer` in the workspace of the visit's step. */
async function runOnce(
  scope: Scope,
  visit: Visit,
  doer: PlannedStep,
  rest: Pick<WorkRequest, "leavesLane" | "mends">,
): Promise<StepRecord> {
  const { step, path, failureIsFinal } = visit;
  const lane = scope.laneOf(step);
  const owner = scope.steps.get(lane.owner) as PlannedStep;
  // A rework needs all that the mended step was given.
  const needs: PlannedStep =
    doer === step
      ? step
      : {
          ...inPlaceOf(step, doer),
          id: doer.id,
          dependencies: [...new Set([...doer.dependencies, ...step.dependencies])].filter(
            (id) => id !== step.id,
          ),
          inputs: firstOfEach([...doer.inputs, ...step.inputs], ({ as }) => as),
          placeholders: [...doer.placeholders, ...step.placeholders],
          words: [...doer.words, ...step.words],
        };
  const handover = handOver(scope, needs);
  if ("status" in handover) return scope.close(visit, handover);
  const located = locate(scope, doer, [...needs.placeholders, ...owner.workspace.placeholders]);
  if ("status" in located) return scope.close(visit, located);
  const record = await scope.ports.runStep({
    kind: "work",
    ...{ path, failureIsFinal, pipeline: scope.request.pipeline, step: doer.id },
    ...{ ...handover, ...located, ...rest, lane },
    values: { ...located.values, ...handover.values },
    repository: scope.request.repository,
    thread: scope.threadOf(doer),
  });
  scope.noteWork(
    { ...inPlaceOf(step, doer), thread: doer.thread },
    step,
    path,
    record,
    handover.deliveries,
  );
  return record;
}
