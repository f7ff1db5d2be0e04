import type { Graph, Plan, PlannedStep } from "../flow/plan.js";
import type { Pipeline, Step } from "../model/pipeline.js";
import { allSteps, inOrder, reworkStepsOf, textsOf, waitsAmong } from "../model/steps.js";
import { placeholdersIn, wordsIn } from "../placeholders/syntax.js";
import type { CheckedPipeline, CheckedSteps } from "./check-pipeline.js";
import { mayPost } from "./may-post.js";

/** The bare graphs of a pipeline that has passed its checks, and of its children. */
export function makePlan(checked: CheckedPipeline, limits: Omit<Plan, "graphs">): Plan {
  const graphs = [...checked.pipelines].map(([name, each]) => [
    name,
    graphOf(each.pipeline, each.values, each.personas),
  ]);
  return { ...limits, graphs: Object.fromEntries(graphs) };
}

/** The bare graph of a pipeline that has no cycle. */
export function graphOf(
  { steps, outputs }: Pipeline,
  values: Graph["values"],
  personas?: CheckedSteps["personas"],
): Graph {
  const all = allSteps(steps);
  const byId = new Map(all.map((step) => [step.id, step]));
  const indexes = new Map(all.map((step, index) => [step, index]));
  const namesIn = (...parts: unknown[]) => [...new Set(placeholdersIn(JSON.stringify(parts)))];

  function plan(step: Step, after: readonly string[], around: readonly string[]): PlannedStep {
    const { id, optional, inputs, outputs, thread, exec, workspace, contracts } = step;
    const dependencies = [...new Set([...step.dependencies, ...around])];
    const isWork = exec.type === "prompt" || exec.type === "command";
    const words = isWork ? textsOf(step).flatMap(wordsIn) : [];
    return {
      ...{ id, dependencies, optional, inputs, outputs, thread, after },
      index: indexes.get(step) ?? 0,
      workspace: { ref: workspace.ref, branch: workspace.branch, placeholders: namesIn(workspace) },
      placeholders: namesIn(textsOf(step), contracts),
      words: words.flatMap((word) => /^(?:\.agents\/.+|WAVE_DEP_\w+)/.exec(word)?.[0] ?? []),
      mayRework: reworkStepsOf(step).length > 0,
      control: isWork
        ? undefined
        : exec.type === "loop"
          ? { ...exec, steps: planAll(exec.steps, dependencies) }
          : exec,
    };
  }
  function planAll(level: readonly Step[], around: readonly string[]): PlannedStep[] {
    const waits = waitsAmong(level, byId);
    return inOrder(waits).order.map((id) =>
      plan(byId.get(id) as Step, waits.get(id) ?? [], around),
    );
  }
  const reworks = all.filter(({ reworkOnly }) => reworkOnly).map((step) => plan(step, [], []));
  const posting = all
    .filter((step) => mayPost(step, personas?.get(step.id), values))
    .map(({ id }) => id);
  return { steps: planAll(steps, []), reworks, posting, outputs, values };
}
