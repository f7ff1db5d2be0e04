import { existsSync } from "node:fs";
import { relative } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { createTally } from "@personakit/core";
import type { WorkRequest } from "../flow/ports.js";
import { artifactFile, ended, type StepRecord } from "../flow/records.js";
import { isDiskFull } from "../state/whole-file.js";
import { BrokenContract } from "./contracts/check-contracts.js";
import { checkInputs } from "./contracts/check-inputs.js";
import type { Lanes } from "./lanes.js";
import { modelFor } from "./launch-step.js";
import { resolveStep } from "./resolve-step.js";
import { withTimeout } from "./timeout.js";
import { dropArtifacts, outputsOf, tryOnce } from "./try-once.js";
import type { Attempt, Notes, ResolvedStep, Run } from "./types.js";

const REBUILT =
  "Its workspace was built again, without the packages and other ignored files that earlier steps made. If it needs those, start a new run.";

/** Runs a prompt or a script, with its retries, and saves its workspace. */
export async function performStep(
  run: Run,
  lanes: Lanes,
  request: WorkRequest & { path: string },
  deadline: AbortSignal,
): Promise<StepRecord> {
  const { folder } = run;
  const notes: Notes = { refusals: new Set(), brokenContracts: [], outcomes: new Map() };
  const signal = AbortSignal.any([run.signal, deadline]);
  let step: ResolvedStep | undefined;
  let outcome = ended("completed");
  try {
    signal.throwIfAborted();
    step = await resolveStep(run, request);
    await dropArtifacts(run, step);
    await checkInputs(folder, request);
    const workspace = await lanes.enter(request, step);
    await withRetries({ run, request, step, workspace, notes, signal });
  } catch (error) {
    // An output or a reply may then be in the workspace only.
    if (isDiskFull(error)) throw error;
    outcome = run.signal.aborted
      ? ended("stopped")
      : failureOf(error, request, deadline.aborted ? undefined : step);
  }
  if (!step) return outcome;
  if (outcome.status === "failed" && lanes.isRebuilt(request))
    run.emit({
      type: "warning",
      step: step.path,
      diagnostic: { severity: "warning", code: "workspace-rebuilt", message: REBUILT },
    });
  const listed = <Item>(items: Item[]) => (items.length > 0 ? items : undefined);
  return {
    ...outcome,
    artifacts: outputsOf(step)
      .map(({ name }) => name)
      .filter((name) => existsSync(folder.at(artifactFile(request.path, name)))),
    refusals: listed([...notes.refusals]),
    brokenContracts: listed(notes.brokenContracts),
    outcomes: listed([...notes.outcomes].map(([value, label]) => ({ label, value }))),
    reply: step.thread && notes.reply && relative(folder.dir, notes.reply),
    ...(await lanes.save(request, step, outcome.status === "completed")),
  };
}

function failureOf(error: unknown, request: WorkRequest, step?: ResolvedStep): StepRecord {
  if (isRejection(error)) return ended("rejected", textOf(error));
  const lastResort = request.mends ? undefined : step?.retry.reworkStep;
  return { ...ended("failed", textOf(error)), rework: menderOf(error, request) ?? lastResort };
}

const isRejection = (error: unknown) =>
  error instanceof BrokenContract && error.onFailure === "rejected";

/** The step that a broken contract hands the work to, while it has rounds left. */
function menderOf(error: unknown, { mends }: WorkRequest): string | undefined {
  const rework = error instanceof BrokenContract ? error.rework : undefined;
  return rework && (mends?.round ?? 0) < rework.rounds ? rework.step : undefined;
}

async function withRetries(shared: Omit<Attempt, "model" | "lastError" | "tally" | "log">) {
  const { run, request, step, notes, signal } = shared;
  const { path, timeoutMs, retry } = step;
  const tally = createTally();
  let lastError = request.mends?.error;
  for (let number = 1; ; number++) {
    signal.throwIfAborted();
    const model = modelFor(step, number);
    run.emit({ type: "step-started", step: path, attempt: number, model });
    const log = run.folder.place("logs", path, String(number));
    notes.brokenContracts = [];
    try {
      return await withTimeout("It", timeoutMs, signal, (own) =>
        tryOnce({ ...shared, model, lastError, tally, log, signal: own }),
      );
    } catch (error) {
      const isSettled = isRejection(error) || menderOf(error, request) !== undefined;
      if (signal.aborted || isDiskFull(error) || isSettled || number >= retry.attempts) throw error;
      lastError = textOf(error);
    }
    const delayMs = retry.delays[number - 1] ?? 0;
    run.emit({ type: "retry", step: path, error: lastError, delayMs });
    // The next turn of the loop throws the signal's own reason.
    await sleep(delayMs, undefined, { signal }).catch(() => {});
  }
}

const textOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
