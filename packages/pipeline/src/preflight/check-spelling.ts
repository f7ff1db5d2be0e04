import { suggest } from "@personakit/core/internal";
import type { Step } from "../model/pipeline.js";
import { textsOf } from "../model/steps.js";
import { placeholdersIn, referenceIn } from "../placeholders/syntax.js";
import type { Findings } from "./findings.js";

const NAMES = ["input", "pipeline_name", "pipeline_id", "step_id", "branch_name"];

/**
 * Warns of a placeholder that is nearly a known one, and so would stay as written. Any other may
 * be meant for another tool, such as a workflow file.
 */
export function checkSpelling(step: Step, ids: readonly string[], findings: Findings): void {
  for (const name of new Set(textsOf(step).flatMap(placeholdersIn))) {
    const written = referenceIn(name, { has: () => true })?.step;
    const near = written ? !ids.includes(written) && suggest(written, ids) : suggest(name, NAMES);
    if (!near || near === name || written === "item") continue;
    const meant = near + name.slice((written ?? name).length);
    const message = `{{ ${name} }} is unknown, and stays as written. Did you mean {{ ${meant} }}?`;
    findings.add("warning", "unknown-placeholder", message, step);
  }
}
