import { posix } from "node:path";
import { namedOutputs } from "../model/named-outputs.js";
import { ARTIFACTS_FOLDER, type Pipeline, type Step } from "../model/pipeline.js";
import { fillPlaceholders, type PlaceholderValues } from "../placeholders/fill-placeholders.js";
import type { Task } from "./schedule.js";

/** An earlier step's artifact, and where a step finds it. */
export interface Delivery {
  readonly step: string;
  readonly artifact: string;
  readonly path: string;
  readonly required: boolean;
  /** The prompt names one place for each artifact. */
  readonly listed: boolean;
}

/** A step with its paths filled in. `workspace` is that of the step that defines its group. */
export interface PlannedStep extends Step, Task {
  /** Steps of one group share a workspace. */
  readonly group: string;
  readonly deliveries: readonly Delivery[];
  readonly values: PlaceholderValues;
}

/** Works out each step's placeholders, workspace and handovers for one run. */
export function planSteps(pipeline: Pipeline, shared: PlaceholderValues): Map<string, PlannedStep> {
  const fill = (text: string, { id }: Step) =>
    fillPlaceholders(text, { ...shared, step_id: id }).text;
  const steps = new Map(pipeline.steps.map((step) => [step.id, withPaths(step, fill)]));
  const owners = new Map<string, Step>();
  const groups = new Map<string, string>();
  function groupOf(step: Step): string {
    const known = groups.get(step.id);
    if (known) return known;
    const { ref, branch } = step.workspace;
    const own = branch ? `branch ${branch}` : `step ${step.id}`;
    groups.set(step.id, own);
    const named = ref ? steps.get(ref) : undefined;
    const group = named ? groupOf(named) : ref ? `label ${ref}` : own;
    groups.set(step.id, group);
    if (!owners.has(group)) owners.set(group, step);
    return group;
  }

  return new Map(
    [...steps].map(([id, step]): [string, PlannedStep] => {
      const group = groupOf(step);
      const { workspace } = owners.get(group) ?? step;
      const deliveries = deliveriesTo(step, steps);
      const values: Record<string, string> = { ...shared, step_id: id };
      if (workspace.branch) values.branch_name = workspace.branch;
      for (const { step: from, artifact, path } of deliveries.filter(({ listed }) => listed)) {
        values[`artifacts.${artifact}`] ??= path;
        values[`deps.${from}.${artifact}`] = path;
      }
      for (const { as } of step.inputs) values[`artifacts.${as}`] = `${ARTIFACTS_FOLDER}/${as}`;
      const after = [...step.dependencies, ...step.inputs.map((input) => input.step)];
      return [
        id,
        {
          ...step,
          workspace,
          group,
          deliveries,
          values,
          after: after.filter((each) => steps.has(each)),
        },
      ];
    }),
  );
}

function withPaths(step: Step, fill: (text: string, step: Step) => string): Step {
  const { branch, base, ref, mounts } = step.workspace;
  const text = (value: string) => fill(value, step);
  const path = (value: string) => posix.normalize(text(value));
  return {
    ...step,
    outputs: step.outputs.map((output) => ({ ...output, path: path(output.path) })),
    contracts: step.contracts.map((contract) =>
      contract.type === "test_suite"
        ? { ...contract, dir: path(contract.dir) }
        : { ...contract, source: path(contract.source) },
    ),
    workspace: {
      ...step.workspace,
      branch: branch && text(branch),
      base: base && text(base),
      ref: ref && text(ref),
      mounts: mounts.map((each) => ({
        ...each,
        source: path(each.source),
        target: path(each.target),
      })),
    },
  };
}

function deliveriesTo(step: Step, steps: ReadonlyMap<string, Step>): Delivery[] {
  const deliveries: Delivery[] = step.inputs.map(({ step: from, artifact, as, optional }) => {
    const path = `${ARTIFACTS_FOLDER}/${as}`;
    return { step: from, artifact, path, required: !optional, listed: true };
  });
  for (const { step: from, artifact, path, isDelivered } of namedOutputs(step, steps)) {
    const isTaken = deliveries.some((each) => `${path}/`.startsWith(`${each.path}/`));
    if (!isDelivered || isTaken) continue;
    const listed = !deliveries.some((each) => each.step === from && each.artifact === artifact);
    deliveries.push({ step: from, artifact, path, required: false, listed });
  }
  return deliveries;
}
