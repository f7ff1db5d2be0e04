import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { PersonaError } from "@personakit/core";
import { placesNamed } from "../flow/handover.js";
import { type Graph, type PlannedStep, withInner } from "../flow/plan.js";
import { artifactFile, filesMadeBy, isFinished, type StepRecord } from "../flow/records.js";
import { laneOwners } from "../flow/sharing.js";
import { type RunFolder, readStepIn } from "../state/run-folder.js";
import { takeFile } from "../workspace/handover.js";
import { snapshotFor, sourceOfRun } from "../workspace/index.js";

/**
 * Prepares a step to run alone, by copying what the other steps left in the folder `given`. All of
 * it is copied, so that the next step needs only this run's folder. Returns their records, by id.
 */
export async function takeEarlierSteps(
  folder: RunFolder,
  graph: Graph,
  id: string,
  given: string | undefined,
): Promise<Record<string, StepRecord>> {
  const dir = given === undefined ? undefined : resolve(given);
  if (dir !== undefined && !existsSync(dir))
    throw PersonaError.of("no-artifacts", `There is no folder ${dir}.`);
  const records = new Map<string, StepRecord>();
  for (const other of graph.steps.filter((each) => each.id !== id)) {
    const record = dir && (await takeStep(folder, other, dir));
    if (!record) continue;
    records.set(other.id, record);
    folder.saveStep(other.id, record);
  }
  if (dir) await requireSameSource(folder, dir, [...records.values()]);
  const step = graph.steps.find((each) => each.id === id) as PlannedStep;
  requireWorkspace(graph, step, records);
  requireArtifacts(graph, step, records, dir ?? "");
  return Object.fromEntries(records);
}

async function takeStep(
  folder: RunFolder,
  step: PlannedStep,
  dir: string,
): Promise<StepRecord | undefined> {
  const take = (file: string) => takeFile(dir, file, folder.at(file));
  const given = readStepIn(dir, step.id);
  if (given && (!isFinished(given, step.optional) || given.status === "rejected")) return undefined;
  const record = given ?? { status: "completed", artifacts: [] };
  const artifacts: string[] = [];
  // A failed step's files may have broken their contracts.
  if (record.status === "completed") {
    for (const { name } of step.outputs)
      if (await take(artifactFile(step.id, name))) artifacts.push(name);
    for (const file of filesMadeBy(step.id, { ...record, artifacts: [] })) await take(file);
  }
  if (!given && artifacts.length === 0) return undefined;
  const { patch, saved, reply } = record;
  const hasReply = reply !== undefined && (await take(reply));
  let hasWorkspace = true;
  for (const file of [patch && join("patches", patch), saved])
    if (file && !(await take(file))) hasWorkspace = false;
  return {
    ...record,
    artifacts,
    ...(!hasReply && { reply: undefined }),
    ...(!hasWorkspace && {
      turn: undefined,
      patch: undefined,
      saved: undefined,
      branches: undefined,
    }),
  };
}

/** What was made from other code would mislead the step, and a saved workspace would not fit. */
async function requireSameSource(
  folder: RunFolder,
  dir: string,
  records: readonly StepRecord[],
): Promise<void> {
  const sources = [sourceOfRun(dir), ...records.map(({ source }) => source)];
  await snapshotFor({ root: folder.state.root, runDir: folder.dir });
  const own = sourceOfRun(folder.dir);
  const [commit] = sources.find((each) => each && each !== own)?.split(" ") ?? [];
  if (!commit) return;
  const message = own?.startsWith(commit)
    ? `The artifacts in ${dir} were made from other files: uncommitted or untracked work differs (see git status). Undo that, or run the earlier steps again.`
    : `The artifacts in ${dir} were made from another commit, ${commit.slice(0, 12)}. Check that out, or run the earlier steps again.`;
  throw PersonaError.of("source-changed", message);
}

/** A step that goes on in a workspace needs that as each step before it there left it. */
function requireWorkspace(
  { steps }: Graph,
  step: PlannedStep,
  records: ReadonlyMap<string, StepRecord>,
): void {
  const owners = laneOwners(steps, (text, { id }) => text.replace(/\{\{ *step_id *\}\}/g, id));
  const lanesOf = (each: PlannedStep) =>
    withInner([each]).flatMap(({ id }) => owners.get(id) ?? []);
  const own = new Set(lanesOf(step));
  const other = steps
    .slice(0, steps.indexOf(step))
    .filter((each) => lanesOf(each).some((lane) => own.has(lane)))
    .find(({ id }) => records.get(id)?.turn === undefined && records.get(id)?.status !== "skipped");
  if (!other) return;
  const message = other.control
    ? `${step.id} shares its workspace with the steps of the loop ${other.id}, so it cannot run alone. Run the whole pipeline.`
    : `${step.id} shares its workspace with ${other.id} (workspace.ref or branch). Run that step first, and give its whole run folder to --artifacts.`;
  throw PersonaError.of("shared-workspace", message);
}

function requireArtifacts(
  { steps }: Graph,
  step: PlannedStep,
  records: ReadonlyMap<string, StepRecord>,
  dir: string,
): void {
  for (const source of steps.filter(({ id }) => step.dependencies.includes(id))) {
    const record = records.get(source.id);
    // As in a whole run, a step goes without what a failed optional step would have made.
    if (record && record.status !== "completed") continue;
    const isNeeded = (name: string, path: string, required: boolean) => {
      const input = step.inputs.find((each) => each.step === source.id && each.artifact === name);
      if (input) return !input.optional;
      return (
        required &&
        !source.optional &&
        placesNamed(step, source.id, { name, written: path }).length > 0
      );
    };
    const isThere = (name: string) =>
      record?.artifacts.includes(name) || record?.handsOn?.some((each) => each.name === name);
    const missing = source.outputs.find(
      ({ name, path, required }) => !isThere(name) && isNeeded(name, path, required),
    );
    const isReferredTo = step.placeholders.some((name) => name.startsWith(`${source.id}.out`));
    if (!missing && (record || !(source.control || isReferredTo))) continue;
    const file = join(
      dir,
      missing ? artifactFile(source.id, missing.name) : `steps/${source.id}.json`,
    );
    const message = `${step.id} needs ${file}, from a completed run of ${source.id}. Run that step first, and give its run folder to --artifacts.`;
    throw PersonaError.of("missing-input", message);
  }
}
