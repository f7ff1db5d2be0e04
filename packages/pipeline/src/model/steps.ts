import { type Adviser, isJudgement } from "./contract.js";
import type { ChildCall } from "./control.js";
import type { Step } from "./pipeline.js";

/** The steps, each followed by those of its loop. */
export function allSteps(steps: readonly Step[]): Step[] {
  return steps.flatMap((step) =>
    step.exec.type === "loop" ? [step, ...allSteps(step.exec.steps)] : step,
  );
}

/** A step's prompt or script, or the texts that steer it. A loop's `until` is not among them. */
export function textsOf({ exec }: Pick<Step, "exec">): string[] {
  switch (exec.type) {
    case "prompt":
      return [exec.source];
    case "command":
      return [exec.script];
    case "pipeline":
      return [exec.iterate?.over ?? "", ...textsOfCall(exec)];
    case "branch":
      return [exec.on, ...textsOfCall(exec)];
    case "aggregate":
      return [exec.from];
    case "gate":
      return [exec.message];
    case "loop":
      return [];
  }
}

/** Who condenses a thread for a step with `fidelity: summary`. */
export const THREAD_SUMMARIZER: Adviser = { persona: "summarizer", model: "cheapest" };

/** The personas that are asked on a step's behalf: its judges, and its thread's summarizer. */
export function advisersOf({ contracts, thread, fidelity }: Step): Adviser[] {
  const judges: Adviser[] = contracts.filter(isJudgement);
  return thread && fidelity === "summary" ? [...judges, THREAD_SUMMARIZER] : judges;
}

/** The texts that are filled for each child that a step starts. */
export function textsOfCall({ input = "", repository = "", env }: ChildCall): string[] {
  return [input, repository, ...Object.values(env)];
}

/** The ids of the steps that may be asked to mend this one's work. */
export function reworkStepsOf({ retry, contracts }: Step): string[] {
  const ids = [retry.reworkStep, ...contracts.map(({ rework }) => rework?.step)];
  return [...new Set(ids.flatMap((id) => id ?? []))];
}

/**
 * For each of `steps` that runs in its own turn, those of them that it waits for. A loop waits for
 * what its steps need, and a step for what its rework needs.
 */
export function waitsAmong(
  steps: readonly Step[],
  byId: ReadonlyMap<string, Step>,
): Map<string, string[]> {
  const own = steps.filter(({ reworkOnly }) => !reworkOnly);
  const holders = new Map(own.flatMap((step) => allSteps([step]).map(({ id }) => [id, step.id])));
  return new Map(
    own.map((step) => {
      const inner = allSteps([step]);
      const reworks = inner.flatMap(reworkStepsOf).flatMap((id) => byId.get(id) ?? []);
      const needed = [...inner.slice(1), ...reworks]
        .flatMap(({ dependencies }) => dependencies)
        .filter((id) => holders.get(id) !== step.id);
      const ids = [...step.dependencies, ...needed].flatMap((id) => holders.get(id) ?? []);
      return [step.id, [...new Set(ids)]];
    }),
  );
}

/**
 * The ids in their own order, except that each follows those it waits for, or else a `cycle`.
 * It keeps its own stack, so that a long chain cannot overflow the real one.
 */
export function inOrder(waits: ReadonlyMap<string, readonly string[]>): {
  order: string[];
  cycle?: string[];
} {
  const open = new Set<string>();
  const done = new Set<string>();
  const trail = [{ id: "", rest: waits.keys() as Iterator<string> }];
  for (let top = trail.at(-1); top; top = trail.at(-1)) {
    const { done: isLast, value: id } = top.rest.next();
    if (isLast) {
      trail.pop();
      if (trail.length > 0) done.add(top.id);
    } else if (!open.has(id)) {
      open.add(id);
      trail.push({ id, rest: (waits.get(id) ?? []).values() });
    } else if (!done.has(id)) {
      const ids = trail.map((each) => each.id);
      return { order: [], cycle: [...ids.slice(ids.lastIndexOf(id)), id] };
    }
  }
  return { order: [...done] };
}
