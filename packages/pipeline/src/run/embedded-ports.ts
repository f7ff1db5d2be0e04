import { setMaxListeners } from "node:events";
import pLimit from "p-limit";
import type { Checkouts } from "../checkouts/checkouts.js";
import { pinRepository, workInRepository } from "../checkouts/other-repository.js";
import { ItemCounts } from "../flow/item-counts.js";
import { skippingFinished } from "../flow/journal.js";
import type { Plan } from "../flow/plan.js";
import type { GateRequest, Ports, StepRequest } from "../flow/ports.js";
import { cloneStepOf, ended, type StepRecord } from "../flow/records.js";
import { runFlow } from "../flow/run-flow.js";
import { answerGate, waitAtGate } from "../state/gates.js";
import { doWithFiles, doWork } from "../step/do-step.js";
import type { Lanes } from "../step/lanes.js";
import { answerValue } from "../step/read-value.js";
import { withTimeout } from "../step/timeout.js";
import type { Run } from "../step/types.js";
import { freeze } from "./get-ready.js";

/** The ports of a run in this process. The run folder is their memory. */
export function embeddedPorts(run: Run, plan: Plan, lanes: Lanes, checkouts: Checkouts): Ports {
  const { folder, signal } = run;
  const inTurn = pLimit(plan.concurrency);
  const items = new ItemCounts(run.emit);
  const visitor = {
    checkouts,
    run,
    runKey: "",
    options: { ...run.options, frozen: freeze(run.ready) },
  };
  // With its work not saved, a step is repeated. Others must not start and fail the same way.
  let fault: unknown;

  async function doStep(request: StepRequest, deadline: AbortSignal): Promise<StepRecord> {
    const keep = (record: StepRecord) => folder.saveStep(request.path, record);
    if (request.kind === "work")
      return request.repository
        ? workInRepository(visitor, request, deadline, keep)
        : doWork(run, lanes, request, deadline, keep);
    const record = await (request.kind === "pin"
      ? pinRepository(visitor, request)
      : doWithFiles(folder, request));
    keep(record);
    return record;
  }

  async function runStep(request: StepRequest, deadline: AbortSignal): Promise<StepRecord> {
    if (fault) throw fault;
    if (request.kind === "work" && signal.aborted) return ended("stopped");
    try {
      items.wake();
      const record = await doStep(request, deadline);
      run.emit({
        type: "step-ended",
        step: request.path,
        status: record.status,
        error: record.error,
      });
      return record;
    } catch (error) {
      fault = error;
      throw error;
    }
  }

  function within(deadline: AbortSignal): Ports {
    const ports: Ports = {
      runStep: (request) =>
        request.kind === "work" ? inTurn(runStep, request, deadline) : runStep(request, deadline),
      runChild: (request) =>
        withTimeout(request.pipeline, request.timeoutMs, deadline, (own) => {
          setMaxListeners(0, own);
          return runFlow(plan, request, within(own));
        }).finally(async () => {
          await lanes.release(request.path);
          await checkouts.release(cloneStepOf(request.path));
        }),
      readValue: (request) => answerValue(folder, request),
      async wait(gate) {
        items.wake();
        const answer = await waitForAnswer(run, gate, AbortSignal.any([signal, deadline]));
        return answer === "stopped" && !signal.aborted ? "late" : answer;
      },
    };
    return items.counting(skippingFinished(ports, (path) => folder.readStep(path)));
  }
  return within(new AbortController().signal);
}

async function waitForAnswer(
  { folder, options, emit }: Run,
  gate: GateRequest,
  signal: AbortSignal,
) {
  const { path: step, message } = gate;
  const over = new AbortController();
  return waitAtGate(folder, gate, signal, () => {
    emit({ type: "gate", step, message });
    options
      .askAtGate?.({ step, message, signal: over.signal })
      .then((approved) => answerGate(folder.dir, { step, approved }))
      // A question that was broken off, or answered elsewhere first, leaves the gate as it is.
      .catch(() => {});
  }).finally(() => over.abort());
}
