import type { Aggregate, Gate, Loop } from "../model/control.js";
import { placeholdersIn } from "../placeholders/syntax.js";
import { runBranch, runSubPipeline } from "./children.js";
import { type Plan, type PlannedStep, withInner } from "./plan.js";
import type { FlowRequest, FlowResult, Ports } from "./ports.js";
import { type Artifact, ended, firstOfEach, type StepRecord } from "./records.js";
import { locate, readText } from "./references.js";
import { schedule } from "./schedule.js";
import { Scope, type Visit } from "./scope.js";
import { takingTurns } from "./sharing.js";
import { runWork } from "./work.js";

const GATE_ENDS = {
  approved: ended("completed"),
  refused: ended("failed", "It was not approved."),
  late: ended("failed", "Nobody approved it in time."),
  stopped: ended("stopped"),
};

/**
 * Runs one pipeline of a plan. It has no I/O and no clock, so the same records always lead it the
 * same way: a run is resumed by running it again, on ports that remember.
 */
export async function runFlow(plan: Plan, request: FlowRequest, ports: Ports): Promise<FlowResult> {
  const scope = new Scope(plan, request, ports);
  const { earlier = {}, only } = request;
  const { steps } = scope.graph;
  const isOver = ({ id }: PlannedStep) => Object.hasOwn(earlier, id);
  for (const step of steps.filter(isOver)) {
    const record = earlier[step.id] as StepRecord;
    scope.noteWork(step, step, step.id, record);
    scope.noteResult(step, step.id, record);
  }
  if (only !== undefined) scope.lastInLanes.clear();

  const chosen = steps.filter(({ id }) => (only ?? id) === id);
  const visits = new Map(chosen.map((step) => [step, visitOf(step, request, step.id)]));
  const toRun = chosen.filter((step) => !isOver(step));
  const ids = new Set(toRun.map(({ id }) => id));
  const tasks = takingTurns(toRun, scope.owners).map((task) => ({
    ...task,
    after: task.after.filter((id) => ids.has(id)),
  }));
  const lastUsers = new Map(
    toRun.flatMap((step) => withInner([step]).map(({ id }) => [scope.owners.get(id), step])),
  );
  const halts: [Visit, StepRecord][] = [];
  await schedule(tasks, plan.concurrency, async ({ step }) => {
    const visit = visits.get(step) as Visit;
    const record = await runVisit(scope, visit, lastUsers.get(scope.owners.get(step.id)) === step);
    if (!goesOn(step, record)) halts.push([visit, record]);
    return goesOn(step, record);
  });

  const inFileOrder = [...visits.values()].sort((a, b) => a.step.index - b.step.index);
  const worst = ["stopped", "failed", "rejected"].flatMap((status) =>
    halts.filter(([, each]) => each.status === status),
  )[0];
  const { status = "completed", error } = worst ? haltOf(...worst) : {};
  return {
    ...{ status: status as FlowResult["status"], error },
    outputs: outputsOf(scope),
    artifacts: latestOf(scope, steps),
    paths: inFileOrder.flatMap(({ path, inner }) => [path, ...inner]),
    lastInLanes: [...scope.lastInLanes.values()],
  };
}

function visitOf(
  step: PlannedStep,
  within: Pick<FlowRequest, "path" | "failureIsFinal">,
  name: string,
): Visit {
  const path = within.path ? `${within.path}/${name}` : name;
  return { step, path, failureIsFinal: step.optional || !!within.failureIsFinal, inner: [] };
}

function goesOn({ optional }: PlannedStep, { status }: StepRecord): boolean {
  return status === "completed" || status === "skipped" || (status === "failed" && optional);
}

/** The record of what holds a step that has halted. The step's own record has the reason. */
function haltOf({ step, path }: Visit, { status, error }: StepRecord): StepRecord {
  if (status === "stopped") return ended(status);
  return ended(
    status,
    step.control && error ? error : `${path} ${status === "failed" ? status : "was rejected"}.`,
  );
}

function latestOf(scope: Scope, steps: readonly PlannedStep[]): Artifact[] {
  const all = steps.toReversed().flatMap(({ id }) => scope.results.get(id)?.artifacts ?? []);
  return firstOfEach(all, ({ name }) => name);
}

function outputsOf(scope: Scope): Artifact[] {
  const { outputs, steps } = scope.graph;
  if (outputs.length === 0) return latestOf(scope, steps).slice(0, 1);
  return outputs.flatMap(({ name, step, artifact, field }) => {
    const found = scope.results.get(step)?.artifacts.find((each) => each.name === artifact);
    return found ? { ...found, name, field: field ?? found.field } : [];
  });
}

async function runVisit(scope: Scope, visit: Visit, leavesLane: boolean): Promise<StepRecord> {
  const record = await dispatch(scope, visit, leavesLane);
  scope.noteResult(visit.step, visit.path, record);
  return record;
}

function dispatch(scope: Scope, visit: Visit, leavesLane: boolean): Promise<StepRecord> {
  const { control } = visit.step;
  switch (control?.type) {
    case undefined:
      return runWork(scope, visit, leavesLane);
    case "pipeline":
      return runSubPipeline(scope, visit, control);
    case "branch":
      return runBranch(scope, visit, control);
    case "aggregate":
      return runAggregate(scope, visit, control);
    case "gate":
      return runGate(scope, visit, control);
    case "loop":
      return runLoop(scope, visit, control);
  }
}

async function runAggregate(
  scope: Scope,
  visit: Visit,
  { from, strategy, key }: Aggregate,
): Promise<StepRecord> {
  const { step, path, failureIsFinal } = visit;
  const located = locate(scope, step, placeholdersIn(from));
  if ("status" in located) return scope.close(visit, located);
  const name = step.outputs[0]?.name ?? step.id;
  return scope.ports.runStep({
    kind: "aggregate",
    path,
    failureIsFinal,
    name,
    from,
    strategy,
    key,
    ...located,
  });
}

async function runGate(scope: Scope, visit: Visit, gate: Gate): Promise<StepRecord> {
  const message = await readText(scope, visit.step, gate.message);
  if (typeof message !== "string") return scope.close(visit, message);
  const { path, failureIsFinal } = visit;
  const question = { path, failureIsFinal, message, timeoutMs: gate.timeoutMs };
  return scope.close(visit, GATE_ENDS[gate.auto ? "approved" : await scope.ports.wait(question)]);
}

async function runLoop(
  scope: Scope,
  visit: Visit,
  { steps, rounds, until }: Loop<PlannedStep>,
): Promise<StepRecord> {
  let isMet = false;
  for (let round = 1; round <= rounds && !isMet; round++) {
    for (const step of steps) {
      const inner = visitOf(step, visit, `${step.id}#${round}`);
      const record = await runVisit(scope, inner, false);
      for (const path of [inner.path, ...inner.inner]) visit.inner.push(path);
      if (!goesOn(step, record)) return scope.close(visit, haltOf(inner, record));
    }
    const text = until === undefined ? "" : await readText(scope, visit.step, until);
    // After an optional step's failure there is nothing to read, and so the condition is not met.
    if (typeof text !== "string" && text.status === "failed") return scope.close(visit, text);
    isMet = typeof text === "string" && /^(?:true|done|yes)$/i.test(text);
  }
  const isShort = until !== undefined && !isMet;
  return scope.close(visit, {
    ...ended("completed"),
    handsOn: latestOf(scope, steps),
    brokenContracts: isShort
      ? [`\`until\` still does not hold after ${rounds} rounds.`]
      : undefined,
  });
}
