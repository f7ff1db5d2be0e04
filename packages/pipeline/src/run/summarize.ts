import type { FlowResult } from "../flow/ports.js";
import { filesMadeBy } from "../flow/records.js";
import type { RunFolder } from "../state/run-folder.js";
import type { RunResult, StepResult } from "./types.js";

/** What became of a run, from the records in its folder. */
export function summarize(
  folder: RunFolder,
  { status, paths, lastInLanes }: Pick<FlowResult, "status" | "paths" | "lastInLanes">,
): RunResult {
  const resultOf = (id: string): StepResult => {
    const record = folder.readStep(id);
    if (!record) return { id, status: "pending", artifacts: [] };
    const { status, error, refusals, brokenContracts, outcomes } = record;
    return {
      ...{ id, status },
      artifacts: filesMadeBy(id, record).map((file) => folder.at(file)),
      ...(error && { error }),
      ...(refusals && { refusals }),
      ...(brokenContracts && { brokenContracts }),
      ...(outcomes && { outcomes }),
    };
  };
  const last = new Set(lastInLanes);
  const inOrder = [...new Set(paths)];
  return {
    status,
    dir: folder.dir,
    steps: inOrder.map(resultOf),
    patches: inOrder.flatMap((step) => {
      const patch = last.has(step) && folder.readStep(step)?.patch;
      return patch ? { step, path: folder.at("patches", patch) } : [];
    }),
  };
}
