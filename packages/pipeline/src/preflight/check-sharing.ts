import { join } from "node:path";
import type { Policy } from "@personakit/core";
import { laneOwners } from "../flow/sharing.js";
import type { Pipeline, Step } from "../model/pipeline.js";
import { allSteps, textsOf } from "../model/steps.js";
import { fillText, type PlaceholderValues } from "../placeholders/syntax.js";
import type { Findings } from "./findings.js";
import { graphOf } from "./make-plan.js";

const EDITING_SCRIPT = /\b(?:git (?:commit|apply|am|rm|mv)|sed -i|patch -p)|--(?:fix|write)\b/;
const EDITING_PROMPT =
  /(?:^|[.:] )[ \t\d.*-]*(?:implement|fix|edit|refactor|commit)\b|\bgit commit\b/im;

/** Whether a step is there to change the project's files, as far as its text and its persona show. */
export function editsCode(step: Step, policy: Policy | undefined): boolean {
  const { exec, outputs, contracts, workspace } = step;
  const { mounts } = workspace;
  if (mounts.length > 0 && mounts.every(({ mode }) => mode === "readonly")) return false;
  if (exec.type === "command") return EDITING_SCRIPT.test(exec.script);
  if (exec.type !== "prompt" || !policy) return false;
  const isForCode =
    outputs.length === 0 ||
    contracts.some(({ type }) => type.startsWith("test_")) ||
    EDITING_PROMPT.test(exec.source);
  const input = { file_path: join(policy.root, "src", "main.ts") };
  return (
    isForCode && ["Edit", "Write"].some((tool) => policy.check({ tool, input }).verdict === "allow")
  );
}

/** Warns of each step that waits for one of `editors`, and will not see its changes, or whose `base` is unused. */
export function checkSharing(
  pipeline: Pipeline,
  editors: ReadonlySet<string>,
  values: PlaceholderValues,
  findings: Findings,
): void {
  const steps = new Map(allSteps(pipeline.steps).map((step) => [step.id, step]));
  if (editors.size === 0 && ![...steps.values()].some(({ workspace }) => workspace.base)) return;
  const owners = laneOwners(graphOf(pipeline, values).steps, (text, { id }) =>
    fillText(text, { ...values, step_id: id }),
  );
  // What is pushed can be fetched, so it needs no shared workspace.
  const pushing = new Set(
    [...steps.values()]
      .filter((step) => textsOf(step).some((text) => /\bgit push\b/.test(text)))
      .map(({ id }) => owners.get(id)),
  );
  for (const step of steps.values()) {
    if (!owners.has(step.id)) continue;
    checkBase(step, steps.get(owners.get(step.id) as string) as Step, findings);
    const before = new Set(step.dependencies);
    for (const id of before) {
      const other = steps.get(id);
      if (other?.exec.type === "gate") for (const each of other.dependencies) before.add(each);
      const owner = owners.get(id);
      if (!editors.has(id) || owner === owners.get(step.id) || pushing.has(owner)) continue;
      const message = `it depends on ${id}, which edits code, but has a workspace of its own and will not see those changes. To share one, add \`workspace: { ref: ${id} }\`.`;
      findings.add("warning", "unshared-workspace", message, step);
    }
  }
}

function checkBase(step: Step, owner: Step, findings: Findings): void {
  const { base } = step.workspace;
  if (!base || base === owner.workspace.base) return;
  const message = `\`base: ${base}\` has no effect, because it shares the workspace that ${owner.id} starts from ${owner.workspace.base ?? "your HEAD"}. Set \`base\` on ${owner.id}.`;
  findings.add("warning", "no-effect", message, step);
}
