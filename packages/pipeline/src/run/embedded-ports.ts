import { setMaxListeners } from "node:events";
import pLimit from "p-limit";
import type { Plan } from "../flow/plan.js";
import type { GateRequest, Ports, StepRequest } from "../flow/ports.js";
import { ended, isFinished, type StepRecord } from "../flow/records.js";
import { runFlow } from "../flow/run-flow.js";
import { answerGate, waitAtGate } from "../state/gates.js";
import { doStep } from "../step/do-step.js";
import type { Lanes } from "../step/lanes.js";
import { readValue } from "../step/read-value.js";
import { withTimeout } from "../step/timeout.js";
import type { Run } from "../step/types.js";
import { ItemCounts } from "./item-counts.js";

/** The ports of a run in this process. The run folder is their memory. */
export function embeddedPorts(run: Run, plan: Plan, lanes: Lanes): Ports {
  const { folder, signal } = run;
  const inTurn = pLimit(plan.concurrency);
  const items = new ItemCounts(run.emit);
  // With its work not saved, a step is repeated. Others must not start and fail the same way.
  let fault: unknown;

  async function runStep(request: StepRequest, deadline: AbortSignal): Promise<StepRecord> {
    const { path, kind } = request;
    if (fault) throw fault;
    if (kind === "work" && signal.aborted) return ended("stopped");
    try {
      items.wake();
      const record = await doStep(run, lanes, request, deadline);
      folder.saveStep(path, record);
      if (kind === "work") await lanes.leave(request);
      run.emit({ type: "step-ended", step: path, status: record.status, error: record.error });
      return record;
    } catch (error) {
      fault = error;
      if (kind === "work") lanes.keep(request);
      throw error;
    }
  }

  const within = (deadline: AbortSignal): Ports => ({
    async runStep(request) {
      items.end(request.path);
      const earlier = folder.readStep(request.path);
      if (earlier && isFinished(earlier, request.failureIsFinal)) return earlier;
      return request.kind === "work"
        ? inTurn(runStep, request, deadline)
        : runStep(request, deadline);
    },
    runChild: (request) =>
      withTimeout(request.pipeline, request.timeoutMs, deadline, (own) => {
        setMaxListeners(0, own);
        items.begin(request.path, request.items);
        return runFlow(plan, request, within(own)).finally(() => items.end(request.path));
      }).finally(() => lanes.release(request.path)),
    readValue: (request) =>
      readValue(folder, request).then(
        (value) => ({ value }),
        ({ message }: Error) => ({ error: message }),
      ),
    async wait(gate) {
      const earlier = folder.readStep(gate.path);
      if (earlier && isFinished(earlier, gate.failureIsFinal))
        return earlier.status === "completed" ? "approved" : "refused";
      items.wake();
      const answer = await waitForAnswer(run, gate, AbortSignal.any([signal, deadline]));
      return answer === "stopped" && !signal.aborted ? "late" : answer;
    },
  });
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
