import { existsSync } from "node:fs";
import { rm } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { createTally } from "@personakit/core";
import { fillPlaceholders } from "../placeholders/fill-placeholders.js";
import type { Workspace } from "../workspace/index.js";
import { confineEntry } from "../workspace/paths.js";
import { askPersona } from "./ask-persona.js";
import { type Attempt, isReply } from "./attempt.js";
import { checkContracts } from "./contracts.js";
import { modelFor } from "./launch-step.js";
import type { Delivery, PlannedStep } from "./plan-steps.js";
import type { StepRecord } from "./run-folder.js";
import type { SharedWorkspaces } from "./shared-workspaces.js";
import { runShell } from "./shell.js";
import type { Run } from "./types.js";

const LONGEST_TIMER = 2 ** 31 - 1;

/** Runs one step. A failure is a result; only a failure to save its work throws. */
export async function performStep(
  run: Run,
  step: PlannedStep,
  shared: SharedWorkspaces,
): Promise<StepRecord> {
  const isCompleted = (id: string) => run.records.get(id)?.status === "completed";
  const exists = (each: Delivery) =>
    isCompleted(each.step) && run.records.get(each.step)?.artifacts.includes(each.artifact);
  const missing = step.deliveries.find((each) => each.required && !exists(each));
  if (missing) {
    const error = `It needs ${missing.artifact}, which ${missing.step} did not hand over.`;
    return { status: isCompleted(missing.step) ? "failed" : "skipped", artifacts: [], error };
  }

  let outcome: Pick<StepRecord, "status" | "error"> = { status: "completed" };
  try {
    await dropArtifacts(run, step);
    await withRetries(run, step, await shared.enter(step), step.deliveries.filter(exists));
  } catch (error) {
    outcome = run.signal.aborted
      ? { status: "stopped" }
      : { status: "failed", error: textOf(error) };
  }
  const artifacts = step.outputs
    .map(({ name }) => name)
    .filter((name) => existsSync(run.folder.artifact(step.id, name)));
  return { ...outcome, artifacts, ...(await shared.save(step, outcome.status === "completed")) };
}

async function withRetries(
  run: Run,
  step: PlannedStep,
  workspace: Workspace,
  delivered: Delivery[],
) {
  const { id, timeoutMs, retry } = step;
  const tally = createTally();
  let lastError: string | undefined;
  for (let number = 1; ; number++) {
    run.signal.throwIfAborted();
    const model = modelFor(step, number);
    run.emit({ type: "step-started", step: id, attempt: number, model });
    const late = new AbortController();
    const expire = () => late.abort(new Error(`It timed out after ${Number(timeoutMs) / 1000} s.`));
    const timer = timeoutMs ? setTimeout(expire, Math.min(timeoutMs, LONGEST_TIMER)) : undefined;
    const signal = AbortSignal.any([run.signal, late.signal]);
    const log = run.folder.place("logs", id, String(number));
    try {
      return await tryOnce({
        run,
        step,
        workspace,
        delivered,
        model,
        lastError,
        tally,
        signal,
        log,
      });
    } catch (error) {
      if (run.signal.aborted || number >= retry.attempts) throw error;
      lastError = textOf(error);
    } finally {
      clearTimeout(timer);
    }
    const delayMs = retry.delays[number - 1] ?? 0;
    run.emit({ type: "retry", step: id, error: lastError, delayMs });
    await sleep(delayMs, undefined, { signal: run.signal });
  }
}

async function tryOnce(attempt: Attempt): Promise<void> {
  const { run, step, workspace } = attempt;
  for (const { step: from, artifact, path } of attempt.delivered) {
    await workspace.put(path, run.folder.artifact(from, artifact));
    run.emit({ type: "handover", step: step.id, from, artifact, to: path });
  }
  const { exec } = step;
  let standIn: string | undefined;
  if (exec.type === "prompt") standIn = await askPersona(attempt, exec.source);
  else await runCommand(attempt, exec.script);

  await dropArtifacts(run, step);
  const absent: string[] = [];
  for (const output of step.outputs) {
    const { name, path, required } = output;
    const from = isReply(attempt, output) || path === standIn ? "reply" : "file";
    if (await workspace.take(path, run.folder.artifact(step.id, name)))
      run.emit({ type: "artifact", step: step.id, name, from });
    else if (required) absent.push(path);
  }
  if (absent.length > 0) throw new Error(`The step did not write ${absent.join(", ")}.`);
  await checkContracts(attempt).catch(async (error: unknown) => {
    // Left in place, this reply would be mistaken for the next attempt's output.
    if (standIn) await rm(confineEntry(workspace.dir, standIn), { force: true });
    throw error;
  });
}

async function runCommand({ run, step, workspace, signal, log }: Attempt, script: string) {
  const { text, env } = fillPlaceholders(script, step.values, { shell: true });
  await workspace.copyDependencies();
  await runShell(text, {
    root: run.pipeline.root,
    cwd: workspace.dir,
    env: { ...run.ready.commandEnv, ...env },
    signal,
    log,
  });
  for (const { source, path } of step.outputs)
    if (source === "stdout") await workspace.put(path, `${log}.stdout`);
}

const dropArtifacts = ({ folder }: Run, { id }: PlannedStep) =>
  rm(folder.artifact(id, ""), { recursive: true, force: true });

const textOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
