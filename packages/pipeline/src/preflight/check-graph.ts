import { didYouMean } from "@personakit/core/internal";
import { OUTPUT_FOLDER, type Pipeline, type Step } from "../model/pipeline.js";
import { allSteps, inOrder, reworkStepsOf, textsOf, waitsAmong } from "../model/steps.js";
import { placeholdersIn, referenceIn, wordsIn } from "../placeholders/syntax.js";
import { checkSpelling } from "./check-spelling.js";
import { childNamesOf } from "./children.js";
import type { Findings } from "./findings.js";

/** A suggestion compares every name, so only the first few mistakes get one. */
const MAX_SUGGESTIONS = 20;

/** Finds unknown steps, unknown artifacts and cycles. `family` has the pipeline's children. */
export function checkGraph(
  pipeline: Pipeline,
  family: ReadonlyMap<string, Pipeline>,
  findings: Findings,
): void {
  const steps = allSteps(pipeline.steps);
  const byId = new Map(steps.map((step) => [step.id, step]));
  const ids = [...byId.keys()];
  const suggest = (name: string, names: Iterable<string>) =>
    findings.diagnostics.length < MAX_SUGGESTIONS ? ` ${didYouMean(name, [...names])}` : "";
  const unknownStep = (id: string, step?: Step) =>
    findings.add("error", "unknown-step", `there is no step "${id}".${suggest(id, ids)}`, step);
  /** `written` may go on with fields, after the name. */
  function checkArtifact(id: string, written: string, step?: Step, hasFields = false): void {
    const source = byId.get(id);
    const names = source && namesMadeBy(source, family);
    const fits = (name: string) =>
      name === written || (hasFields && written.startsWith(`${name}.`));
    if (!names || names.some(fits)) return;
    const fix = names.length > 0 ? suggest(written, names) : " Declare it there.";
    // Only a parent needs a pipeline's own outputs, and it is then told what is missing.
    findings.add(
      step ? "error" : "warning",
      "unknown-artifact",
      `"${id}" has no output "${written}".${fix}`,
      step,
    );
  }

  for (const step of steps) {
    const { exec } = step;
    for (const id of [...step.dependencies, ...reworkStepsOf(step)])
      if (!byId.has(id)) unknownStep(id, step);
    for (const input of step.inputs) checkArtifact(input.step, input.artifact, step);
    const texts = [...textsOf(step), exec.type === "loop" ? (exec.until ?? "") : ""];
    for (const name of new Set(texts.flatMap(placeholdersIn))) {
      const reference = referenceIn(name, { has: () => true });
      if (
        !reference ||
        (/^(?:item|env|project|deps|artifacts)(?:\.|$)/.test(reference.step) &&
          !byId.has(reference.step))
      )
        continue;
      if (!byId.has(reference.step)) {
        // In a prompt or a script it may be meant for another tool, such as a workflow file.
        if (exec.type !== "prompt" && exec.type !== "command") unknownStep(reference.step, step);
      } else if (reference.isNamed) checkArtifact(reference.step, reference.rest, step, true);
    }
    if (exec.type === "prompt" || exec.type === "command") checkSpelling(step, ids, findings);
    checkRouting(step, byId, findings);
    warnOfUntakenOutputs(step, byId, findings);
  }
  for (const { step, artifact } of pipeline.outputs) checkArtifact(step, artifact);

  const levels = steps.flatMap(({ exec }) => (exec.type === "loop" ? [exec.steps] : []));
  for (const level of [pipeline.steps, ...levels]) {
    const { cycle } = inOrder(waitsAmong(level, byId));
    if (!cycle) continue;
    const message = `these steps wait for each other: ${cycle.join(" → ")}. Remove one dependency or input.`;
    findings.add("error", "cycle", message, byId.get(cycle[0] ?? ""));
  }
}

/** The names of the artifacts that a step can hand on. Undefined if a child does not load. */
function namesMadeBy(
  step: Step,
  family: ReadonlyMap<string, Pipeline>,
  seen = new Set<Pipeline>(),
): string[] | undefined {
  const { exec, outputs } = step;
  const names = outputs.map(({ name }) => name);
  const inner = exec.type === "loop" ? [...exec.steps] : [];
  if (exec.type === "branch" || (exec.type === "pipeline" && !exec.iterate)) {
    for (const name of childNamesOf(step)) {
      const child = family.get(name);
      if (!child) return undefined;
      names.push(
        ...child.outputs.map((each) => each.name),
        ...exec.extract.map((each) => `${name}.${each}`),
      );
      if (!seen.has(child)) inner.push(...child.steps);
      seen.add(child);
    }
  }
  for (const each of inner) {
    const more = namesMadeBy(each, family, seen);
    if (!more) return undefined;
    names.push(...more);
  }
  return names;
}

/** A rework and a gate's choice must lead to a step that can take them. */
function checkRouting(step: Step, byId: ReadonlyMap<string, Step>, findings: Findings): void {
  for (const id of reworkStepsOf(step)) {
    if (byId.has(id) && !byId.get(id)?.reworkOnly)
      findings.add(
        "error",
        "bad-rework",
        `"${id}" does its rework, so give that step \`rework_only: true\`.`,
        step,
      );
  }
  if (step.reworkOnly && reworkStepsOf(step).length > 0)
    findings.add(
      "error",
      "bad-rework",
      "a rework cannot have a `rework_step` of its own. Remove it.",
      step,
    );
  for (const { step: id, optional } of step.inputs) {
    if (optional || !byId.get(id)?.reworkOnly) continue;
    findings.add(
      "error",
      "bad-rework",
      `"${id}" runs only as a rework. Take the input from the step that it mends.`,
      step,
    );
  }
  const targets = new Set(step.exec.type === "gate" ? step.exec.targets : []);
  if (
    targets.size > 1 ||
    [...targets].some((id) => !byId.get(id)?.dependencies.includes(step.id))
  ) {
    const message =
      "a gate's choices can only lead to `_fail`, or to one step that depends on the gate. Use a `loop` or a `branch` for more.";
    findings.add("error", "unsupported", message, step);
  }
}

/** A dependency's output is never put among the project's files, so a step will not find it there. */
function warnOfUntakenOutputs(
  step: Step,
  byId: ReadonlyMap<string, Step>,
  findings: Findings,
): void {
  if (step.workspace.ref ?? step.workspace.branch) return;
  const words = new Set(textsOf(step).flatMap(wordsIn));
  for (const id of step.dependencies) {
    for (const { name, path } of byId.get(id)?.outputs ?? []) {
      const isTaken = step.inputs.some((each) => each.step === id && each.artifact === name);
      const isOwn = step.outputs.some((each) => each.path === path);
      if (!words.has(path) || path.startsWith(`${OUTPUT_FOLDER}/`) || isTaken || isOwn) continue;
      const message = `it names ${path}, which it will not be given. Add { from: ${id}, artifact: ${name} } to its \`inputs\`.`;
      findings.add("warning", "untaken-output", message, step);
    }
  }
}
