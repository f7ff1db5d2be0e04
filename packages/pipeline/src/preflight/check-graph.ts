import { didYouMean } from "@personakit/core/internal";
import { namedOutputs } from "../model/named-outputs.js";
import type { Step } from "../model/pipeline.js";
import type { Findings } from "./findings.js";

/** A suggestion compares every name, so only the first few mistakes get one. */
const MAX_SUGGESTIONS = 20;

/** Finds unknown steps, unknown artifacts and cycles. */
export function checkGraph(steps: readonly Step[], findings: Findings): void {
  const byId = new Map(steps.map((step) => [step.id, step]));
  const outputs = new Map(
    steps.map((step) => [step.id, new Set(step.outputs.map(({ name }) => name))]),
  );
  const suggest = (name: string, names: Iterable<string>) =>
    findings.diagnostics.length < MAX_SUGGESTIONS ? ` ${didYouMean(name, [...names])}` : "";

  for (const step of steps) {
    for (const id of step.dependencies) {
      if (byId.has(id)) continue;
      findings.add(
        "error",
        "unknown-step",
        `there is no step "${id}".${suggest(id, byId.keys())}`,
        step,
      );
    }
    for (const { step: id, artifact } of step.inputs) {
      const names = outputs.get(id);
      if (!names || names.has(artifact)) continue;
      const fix = names.size > 0 ? suggest(artifact, names) : " Declare it there.";
      findings.add("error", "unknown-artifact", `"${id}" has no output "${artifact}".${fix}`, step);
    }
    warnOfUntakenOutputs(step, byId, findings);
  }
  const cycle = findCycle(byId);
  if (cycle) {
    const message = `these steps wait for each other: ${cycle.join(" → ")}. Remove one dependency or input.`;
    findings.add("error", "cycle", message, byId.get(cycle[0] ?? ""));
  }
}

/** A dependency's output is never put among the project's files, so a step will not find it there. */
function warnOfUntakenOutputs(
  step: Step,
  byId: ReadonlyMap<string, Step>,
  findings: Findings,
): void {
  if (step.workspace.ref ?? step.workspace.branch) return;
  for (const { step: id, artifact, path, isDelivered } of namedOutputs(step, byId)) {
    if (isDelivered) continue;
    const message = `it names ${path}, which it will not be given. Add { from: ${id}, artifact: ${artifact} } to its \`inputs\`.`;
    findings.add("warning", "untaken-output", message, step);
  }
}

/** Depth first, with its own stack so that a long chain cannot overflow the real one. */
function findCycle(byId: ReadonlyMap<string, Step>): string[] | undefined {
  const state = new Map<string, "open" | "done">();
  const trail = [{ id: "", rest: byId.keys() as Iterator<string> }];
  for (let top = trail.at(-1); top; top = trail.at(-1)) {
    const { done, value: id } = top.rest.next();
    if (done) {
      state.set(top.id, "done");
      trail.pop();
    } else if (state.get(id) === "open") {
      const ids = trail.map((each) => each.id);
      return [...ids.slice(ids.lastIndexOf(id)), id];
    } else if (!state.has(id)) {
      state.set(id, "open");
      trail.push({ id, rest: (byId.get(id)?.dependencies ?? []).values() });
    }
  }
  return undefined;
}
