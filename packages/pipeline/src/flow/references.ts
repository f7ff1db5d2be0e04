import { asFilling } from "../placeholders/json-values.js";
import {
  fillText,
  type PlaceholderValues,
  placeholdersIn,
  referenceIn,
} from "../placeholders/syntax.js";
import { lacking } from "./handover.js";
import type { PlannedStep } from "./plan.js";
import type { ValueRequest } from "./ports.js";
import { ended, type StepRecord } from "./records.js";
import type { Scope } from "./scope.js";

/** Placeholders that stand for artifacts' contents, and the values of all the others. */
interface Located {
  readonly references: Record<string, ValueRequest>;
  readonly values: PlaceholderValues;
}

/** Finds the artifact behind each reference, or gives the record of a step that lacks one. */
export function locate(
  scope: Scope,
  step: PlannedStep,
  names: readonly string[],
): Located | StepRecord {
  const references: Record<string, ValueRequest> = {};
  const values: Record<string, string> = { ...scope.values, step_id: step.id };
  for (const name of names) {
    const reference = referenceIn(name, scope.steps);
    if (!reference) continue;
    const { step: from, isNamed, rest } = reference;
    const result = scope.results.get(from);
    // Only in a loop's first round has a step not run, and then it has said nothing yet.
    if (!result) {
      values[name] = "";
      continue;
    }
    // An artifact's name may have dots, so the longest one that fits is meant.
    const [artifact, ...others] = isNamed
      ? result.artifacts
          .filter((each) => `${rest}.`.startsWith(`${each.name}.`))
          .sort((a, b) => b.name.length - a.name.length)
      : result.artifacts;
    if (!artifact) return lacking(scope, from, `{{ ${name} }}`);
    references[name] = isNamed
      ? { artifact, fields: rest.slice(artifact.name.length + 1) }
      : { artifact, fields: rest, others: rest ? others : undefined };
  }
  return { references, values };
}

/** The values of all the placeholders in texts that steer a step, or its record if one has none. */
export async function readValues(
  scope: Scope,
  step: PlannedStep,
  texts: readonly string[],
): Promise<{ values: PlaceholderValues } | StepRecord> {
  const located = locate(scope, step, texts.flatMap(placeholdersIn));
  if ("status" in located) return located;
  const values = { ...located.values };
  for (const [name, request] of Object.entries(located.references)) {
    const read = await scope.ports.readValue(request);
    if ("error" in read) return ended("failed", `{{ ${name} }} has no value. ${read.error}`);
    values[name] = asFilling(read.value);
  }
  return { values };
}

/** One such text, filled, without the space around it. */
export async function readText(
  scope: Scope,
  step: PlannedStep,
  text: string,
): Promise<string | StepRecord> {
  const read = await readValues(scope, step, [text]);
  return "status" in read ? read : fillText(text, read.values).trim();
}
