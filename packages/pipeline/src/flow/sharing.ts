import { type PlannedStep, withInner } from "./plan.js";
import type { Task } from "./schedule.js";

/** By step id, the step that defines its workspace: the first to name its `ref` or branch. */
export function laneOwners(
  steps: readonly PlannedStep[],
  fill: (text: string, step: PlannedStep) => string,
): Map<string, string> {
  const working = withInner(steps)
    .filter(({ control }) => !control)
    .sort((a, b) => a.index - b.index);
  const byId = new Map(working.map((step) => [step.id, step]));
  const firstToName = new Map<string, string>();
  const owners = new Map<string, string>();
  function ownerOf(step: PlannedStep): string {
    const known = owners.get(step.id);
    if (known) return known;
    owners.set(step.id, step.id);
    const { ref, branch } = step.workspace;
    const label = ref && fill(ref, step);
    const other = label && label !== step.id ? byId.get(label) : undefined;
    const name = label && !byId.has(label) ? `label ${label}` : branch && fill(branch, step);
    const owner = other ? ownerOf(other) : (name && firstToName.get(name)) || step.id;
    if (name && !other) firstToName.set(name, owner);
    owners.set(step.id, owner);
    return owner;
  }
  working.forEach(ownerOf);
  return owners;
}

/**
 * Makes steps that share a workspace or a thread wait for each other, in the order given. With a
 * fixed order, a resumed run comes to the same end as an undisturbed one.
 */
export function takingTurns(
  steps: readonly PlannedStep[],
  owners: ReadonlyMap<string, string>,
): (Task & { readonly step: PlannedStep })[] {
  const lastToUse = new Map<string, string>();
  return steps.map((step) => {
    const shared = withInner([step]).flatMap(({ id, thread }) => [
      ...(owners.has(id) ? [`workspace ${owners.get(id)}`] : []),
      ...(thread ? [`thread ${thread}`] : []),
    ]);
    const before = shared.flatMap((each) => lastToUse.get(each) ?? []);
    for (const each of shared) lastToUse.set(each, step.id);
    const onlyWaits = step.control?.type === "gate";
    return { id: step.id, after: [...step.after, ...before], onlyWaits, step };
  });
}
