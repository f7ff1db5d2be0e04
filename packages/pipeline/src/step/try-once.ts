import { mkdir, rm } from "node:fs/promises";
import { dirname } from "node:path";
import { artifactFile, firstOfEach } from "../flow/records.js";
import { isHandedOver } from "../model/pipeline.js";
import { confine, confineEntry } from "../workspace/paths.js";
import { askPersona } from "./ask-persona.js";
import { checkContracts } from "./contracts/check-contracts.js";
import { noteOutcomes } from "./outcomes.js";
import { runScript } from "./run-script.js";
import type { Attempt, ResolvedOutput, ResolvedStep, Run } from "./types.js";

/** One attempt: hands the inputs over, does the work, takes the outputs and checks the contracts. */
export async function tryOnce(attempt: Attempt): Promise<void> {
  const { run, request, step, workspace, log } = attempt;
  for (const { artifact, path } of request.deliveries) {
    await workspace.put(path, run.folder.at(artifact.file));
    run.emit({
      type: "handover",
      step: step.path,
      from: artifact.step,
      artifact: artifact.name,
      to: path,
    });
  }
  const { exec } = step;
  // A redirection makes no folders, and these are in no project.
  const start = exec.type === "command" ? workspace.projectDir : workspace.dir;
  for (const { path, isReply } of outputsOf(step))
    if (!isReply && isHandedOver(path))
      await mkdir(confine(start, dirname(path)), { recursive: true });
  let standIn: string | undefined;
  if (exec.type === "prompt") standIn = await askPersona(attempt, exec.source);
  else if (exec.type === "command") {
    await runScript(attempt, exec.script);
    for (const { isReply, path } of step.outputs)
      if (isReply) await workspace.put(path, `${log}.stdout`);
  }

  await noteOutcomes(attempt);
  await takeOutputs(attempt, standIn);
  await checkContracts(attempt).catch(async (error: unknown) => {
    // Left in place, this reply would be mistaken for the next attempt's output.
    if (standIn) await rm(confineEntry(workspace.dir, standIn), { force: true });
    throw error;
  });
}

/** A step's own outputs, and those of the step that it mends. */
export function outputsOf({ outputs, mended }: ResolvedStep): ResolvedOutput[] {
  return firstOfEach([...outputs, ...(mended?.outputs ?? [])], ({ name }) => name);
}

/** Removes what an earlier attempt left in the run folder. */
export function dropArtifacts({ folder }: Run, { path }: ResolvedStep): Promise<void> {
  return rm(folder.at(artifactFile(path, "")), { recursive: true, force: true });
}

async function takeOutputs({ run, step, workspace }: Attempt, standIn?: string): Promise<void> {
  await dropArtifacts(run, step);
  const absent: string[] = [];
  for (const { name, path, required, isReply } of outputsOf(step)) {
    const file = run.folder.at(artifactFile(step.path, name));
    if (!(await workspace.take(path, file))) {
      if (required) absent.push(path);
      continue;
    }
    const from = isReply || path === standIn ? "reply" : "file";
    run.emit({ type: "artifact", step: step.path, name, from });
    // A rework's output stands in for its namesake, which the contracts read.
    const replaced = step.mended?.outputs.find((each) => each.name === name);
    if (replaced && replaced.path !== path) await workspace.put(replaced.path, file);
  }
  if (absent.length > 0) throw new Error(`The step did not write ${absent.join(", ")}.`);
}
