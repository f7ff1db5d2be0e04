import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { PersonaError } from "@personakit/core";
import { takeFile } from "../workspace/handover.js";
import type { PlannedStep } from "./plan-steps.js";
import { artifactPath, isFinished, readStepIn } from "./run-folder.js";
import type { Run } from "./types.js";

/** Prepares a step to run alone, by copying `options.artifacts` into this run's folder. */
export async function takeEarlierSteps(run: Run, step: PlannedStep): Promise<void> {
  refuseSharedWorkspace(run, step);
  const { artifacts: given } = run.options;
  const dir = given === undefined ? undefined : resolve(given);
  if (dir !== undefined) {
    if (!existsSync(dir)) throw PersonaError.of("no-artifacts", `There is no folder ${dir}.`);
    // Every artifact is copied, so that the next step needs only this run's folder.
    for (const other of run.steps.values()) if (other !== step) await takeStep(run, other, dir);
  }
  for (const { step: from, artifact, required } of step.deliveries) {
    const [source, record] = [run.steps.get(from), run.records.get(from)];
    // As in a whole run, a step goes without what a failed optional step would have made.
    if (record && (record.status !== "completed" || record.artifacts.includes(artifact))) continue;
    const isOptional = step.inputs.some((each) => each.step === from && each.artifact === artifact);
    const isCertain = source?.outputs.some((each) => each.name === artifact && each.required);
    if (!required && (isOptional || !isCertain || source?.optional)) continue;
    const file = join(dir ?? "", artifactPath(from, artifact));
    const message = `${step.id} needs ${file}, from a completed run of ${from}. Run that step first, and give its run folder to --artifacts.`;
    throw PersonaError.of("missing-input", message);
  }
}

async function takeStep({ folder, records }: Run, step: PlannedStep, dir: string): Promise<void> {
  const saved = readStepIn(dir, step.id);
  if (saved && !isFinished(step, saved)) return;
  const status = saved?.status ?? "completed";
  const artifacts: string[] = [];
  // A failed step's files may have broken their contracts.
  for (const { name } of status === "completed" ? step.outputs : []) {
    const isThere = await takeFile(
      dir,
      artifactPath(step.id, name),
      folder.artifact(step.id, name),
    );
    if (isThere) artifacts.push(name);
  }
  if (!saved && artifacts.length === 0) return;
  records.set(step.id, { status, artifacts });
  folder.saveStep(step.id, { status, artifacts });
}

/** Only a workspace's first step can run alone: later ones need the changes made before them. */
function refuseSharedWorkspace({ steps }: Run, step: PlannedStep): void {
  const followers = new Map([...steps.keys()].map((id) => [id, [] as string[]]));
  for (const { id, after } of steps.values())
    for (const each of after) followers.get(each)?.push(id);
  const later = new Set([step.id]);
  for (const id of later) for (const next of followers.get(id) ?? []) later.add(next);
  const other = [...steps.values()].find(({ id, group }) => group === step.group && !later.has(id));
  if (!other) return;
  const message = `${step.id} shares its workspace with ${other.id} (workspace.ref or branch), so it cannot run alone. Run the whole pipeline, or pass the work on as an artifact.`;
  throw PersonaError.of("shared-workspace", message);
}
