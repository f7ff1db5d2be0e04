import { didYouMean } from "@personakit/core";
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

/** Wave hands a dependency's outputs on unasked. Here only inputs cross, so such a file is absent. */
function warnOfUntakenOutputs(
  step: Step,
  byId: ReadonlyMap<string, Step>,
  findings: Findings,
): void {
  const { exec, inputs, workspace } = step;
  if (workspace.ref ?? workspace.branch) return;
  const text = exec.type === "prompt" ? exec.source : exec.script;
  const words = new Set(text.match(/[\w./-]+/g)?.map((word) => word.replace(/\.$/, "")));
  const taken = new Set(inputs.map((input) => `${input.step}/${input.artifact}`));
  for (const { path } of step.outputs) words.delete(path);
  for (const id of step.dependencies) {
    for (const { name, path } of byId.get(id)?.outputs ?? []) {
      if (!words.has(path) || taken.has(`${id}/${name}`)) continue;
      const message = `it names ${path}, which it will not be given. Add { from: ${id}, artifact: ${name} } to its \`inputs\`.`;
      findings.add("warning", "untaken-output", message, step);
    }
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
