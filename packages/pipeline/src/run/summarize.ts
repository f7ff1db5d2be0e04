import { groupBy } from "@personakit/core/internal";
import type { FlowResult } from "../flow/ports.js";
import { filesMadeBy } from "../flow/records.js";
import { writeRecord } from "../state/files.js";
import type { RunFolder } from "../state/run-folder.js";
import { findConflicts } from "./patch-conflicts.js";
import type { RunResult, StepResult } from "./types.js";

/** What became of a run, from the records in its folder. It is also kept there, as `result.json`. */
export function summarize(
  folder: RunFolder,
  { status, paths, lastInLanes }: Pick<FlowResult, "status" | "paths" | "lastInLanes">,
): RunResult {
  const resultOf = (id: string): StepResult => {
    const record = folder.readStep(id);
    if (!record) return { id, status: "pending", artifacts: [] };
    const { status, error, rework, refusals, brokenContracts, outcomes } = record;
    return {
      ...{ id, status },
      artifacts: filesMadeBy(id, record).map((file) => folder.at(file)),
      ...(error && { error }),
      ...(rework && { rework }),
      ...(refusals && { refusals }),
      ...(brokenContracts && { brokenContracts }),
      ...(outcomes && { outcomes }),
    };
  };
  const last = new Set(lastInLanes);
  const inOrder = [...new Set(paths)];
  const patches = inOrder.flatMap((step) => {
    const { patch, saved, branches, repository } = (last.has(step) && folder.readStep(step)) || {};
    const commits = saved && branches && { bundle: folder.at(saved), branches };
    if (!patch && !commits) return [];
    return {
      step,
      ...(repository && { repository }),
      ...(patch && { path: folder.at("patches", patch) }),
      ...(commits && { commits }),
    };
  });
  const steps = inOrder.map(resultOf);
  const byRepository = groupBy(patches, ({ repository = "" }) => [repository]);
  const conflicts = [...byRepository.values()].flatMap((same) => findConflicts(same));
  const result = { status, dir: folder.dir, steps, patches, conflicts };
  try {
    writeRecord(folder.at("result.json"), result);
  } catch {
    // A full disk must not hide where the finished work is.
  }
  return result;
}
