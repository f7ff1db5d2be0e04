import { COLLECTED } from "../model/control.js";
import { ARTIFACTS_FOLDER, OUTPUT_FOLDER } from "../model/pipeline.js";
import { wordsIn } from "../placeholders/syntax.js";
import type { PlannedStep } from "./plan.js";
import type { Delivery, WorkRequest } from "./ports.js";
import { type Artifact, ended, type StepRecord } from "./records.js";
import type { Scope } from "./scope.js";

/** What a step is given of the steps before it. */
type Handover = Pick<WorkRequest, "deliveries" | "values" | "variables">;
type Named = Pick<Artifact, "name" | "written">;

const fileNameOf = (path: string): string => path.slice(path.lastIndexOf("/") + 1);
const homeOf = (from: string, { written }: Named) =>
  `${ARTIFACTS_FOLDER}/${from}/${fileNameOf(written)}`;
const variableOf = (from: string, { name }: Named) =>
  `WAVE_DEP_${from}_${name}`.toUpperCase().replace(/\W/g, "_");

/** Of the places where Wave would put an artifact of the step `from`, those that a step names. */
export function placesNamed(step: PlannedStep, from: string, artifact: Named): string[] {
  const { name, written } = artifact;
  const home = homeOf(from, artifact);
  const places = [
    home,
    `${ARTIFACTS_FOLDER}/${from}/${name}`,
    `${OUTPUT_FOLDER}/${fileNameOf(written)}`,
  ];
  if (written.startsWith(`${OUTPUT_FOLDER}/`)) places.push(written);
  const named = places.filter((path) => step.words.includes(path));
  const isInput = step.inputs.some((each) => each.step === from && each.artifact === name);
  const keys = [`artifacts.${name}`, `deps.${from}.${name}`];
  const byPlaceholder = !isInput && keys.some((key) => step.placeholders.includes(key));
  if (byPlaceholder || step.words.includes(variableOf(from, artifact))) named.push(home);
  return [...new Set(named)];
}

/** Where a step's `inputs` go, or its record if one that it needs is missing. */
export function declaredInputs(scope: Scope, step: PlannedStep): Delivery[] | StepRecord {
  const deliveries: Delivery[] = [];
  for (const { step: from, artifact: name, as, optional, schema } of step.inputs) {
    const result = scope.results.get(from);
    const artifact = result?.artifacts.find((each) => each.name === name);
    if (artifact)
      deliveries.push({ artifact, path: `${ARTIFACTS_FOLDER}/${as}`, listed: true, schema });
    else if (!optional) return lacking(scope, from, name);
  }
  return deliveries;
}

/** The record of a step that lacks an artifact. After an optional step's failure it is skipped. */
export function lacking(scope: Scope, from: string, name: string): StepRecord {
  const isFault = scope.results.get(from)?.status === "completed";
  return ended(
    isFault ? "failed" : "skipped",
    `It needs ${name}, which ${from} did not hand over.`,
  );
}

/**
 * Wave hands on every output of a direct dependency. Here one crosses only if the step declares it
 * or names it, or if it is the main result of a dependency that steers others.
 */
export function handOver(scope: Scope, given: PlannedStep): Handover | StepRecord {
  const declared = declaredInputs(scope, given);
  if (!Array.isArray(declared)) return declared;
  // A parent may tell its child, in the input, which files to read.
  const told =
    given.placeholders.includes("input") && scope.request.path ? scope.request.input : "";
  const step = { ...given, words: [...given.words, ...wordsIn(told)] };
  const deliveries = [...declared];
  const values: Record<string, string> = {};
  const variables: Record<string, string> = {};
  // A file at one of the step's own output paths would be mistaken for its output.
  const own = step.outputs.map(({ path }) => scope.fill(path, step));
  function deliver(artifact: Artifact, path: string, schema?: Delivery["schema"]): void {
    const isTaken = deliveries.some((each) => `${path}/`.startsWith(`${each.path}/`));
    if (isTaken || own.includes(path)) return;
    const listed = !deliveries.some((each) => each.artifact.file === artifact.file);
    deliveries.push({ artifact, path, listed, schema });
  }

  for (const { artifact, path, schema } of scope.request.injected ?? [])
    deliver(artifact, path, schema);
  for (const from of step.dependencies) {
    const source = scope.steps.get(from);
    const artifacts = scope.results.get(from)?.artifacts ?? [];
    for (const artifact of artifacts) {
      for (const path of placesNamed(step, from, artifact)) deliver(artifact, path);
      // Only through this list can a later step see what the items of a loop did.
      const isItems = source?.control?.type === "loop" && artifact.name === COLLECTED;
      const isMain = isItems || (source?.control && artifact === artifacts[0]);
      const found = () => deliveries.find((each) => each.artifact.file === artifact.file);
      if (isMain && !found()) deliver(artifact, homeOf(from, artifact));
      const path = found()?.path;
      if (path === undefined) continue;
      values[`artifacts.${artifact.name}`] ??= path;
      values[`deps.${from}.${artifact.name}`] = path;
      variables[variableOf(from, artifact)] = path;
    }
    // A script can test whether an output that was not made is there.
    for (const { name, path: written } of source?.outputs ?? []) {
      if (artifacts.some((each) => each.name === name)) continue;
      values[`deps.${from}.${name}`] = homeOf(from, { name, written });
      values[`artifacts.${name}`] ??= homeOf(from, { name, written });
    }
  }
  const isWanted = (word: string) =>
    word.startsWith(".agents/") &&
    !own.includes(word) &&
    !deliveries.some(({ path }) => path === word);
  if (step.words.some(isWanted)) {
    const byPath = { ...step, placeholders: [], words: step.words.filter(isWanted) };
    for (const artifact of scope.upstreamOf(step))
      for (const path of placesNamed(byPath, artifact.step, artifact)) deliver(artifact, path);
  }
  for (const { path } of scope.request.injected ?? [])
    values[`artifacts.${fileNameOf(path)}`] ??= path;
  for (const { as } of step.inputs) values[`artifacts.${as}`] = `${ARTIFACTS_FOLDER}/${as}`;
  return { deliveries, values, variables };
}
