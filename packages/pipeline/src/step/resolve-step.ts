import { posix } from "node:path";
import type { WorkRequest } from "../flow/ports.js";
import type { Output, Step, WorkspaceSpec } from "../model/pipeline.js";
import { fillText } from "../placeholders/syntax.js";
import type { CheckedSteps } from "../preflight/check-pipeline.js";
import { valuesOf } from "./read-value.js";
import type { ResolvedStep, Run } from "./types.js";

/** Looks up the step that a request names, and fills in its paths. */
export async function resolveStep(
  { ready, folder }: Run,
  request: WorkRequest & { path: string },
): Promise<ResolvedStep> {
  const checked = ready.pipelines.get(request.pipeline) as CheckedSteps;
  const given = await valuesOf(folder, request);
  const { owner } = request.lane;
  const workspace = withPaths((checked.steps.get(owner) as Step).workspace, (text) =>
    fillText(text, { ...given, step_id: owner }),
  );
  function resolve(id: string): ResolvedStep {
    const step = checked.steps.get(id) as Step;
    const branch = workspace.branch && { branch_name: workspace.branch };
    const values = { ...given, ...branch, step_id: id };
    const place = (path: string) => posix.normalize(fillText(path, values));
    return {
      ...{ ...step, workspace, values },
      path: request.path,
      checkedPersona: checked.personas.get(id),
      advisers: checked.advisers.get(id) ?? new Map(),
      outputs: step.outputs.map((output) => ({
        ...output,
        path: place(output.path),
        isReply: isReply(checked, id, output),
      })),
      contracts: step.contracts.map((contract) => ({
        ...contract,
        ...("dir" in contract && { dir: place(contract.dir) }),
        ...("source" in contract && contract.source && { source: place(contract.source) }),
      })),
    };
  }
  return { ...resolve(request.step), mended: request.mends && resolve(request.mends.step) };
}

/** Whether a step's output is its persona's reply, or its command's standard output. */
export function isReply(checked: CheckedSteps, id: string, output: Output): boolean {
  return output.source === "stdout" || checked.replyOutputs.get(id) === output.name;
}

function withPaths(workspace: WorkspaceSpec, fill: (text: string) => string): WorkspaceSpec {
  const { branch, base, mounts } = workspace;
  return {
    ...workspace,
    branch: branch && fill(branch),
    base: base && fill(base),
    mounts: mounts.map((each) => ({
      ...each,
      source: posix.normalize(fill(each.source)),
      target: posix.normalize(fill(each.target)),
    })),
  };
}
