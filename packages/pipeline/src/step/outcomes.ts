import { artifactFile } from "../flow/records.js";
import type { Outcome } from "../model/pipeline.js";
import { asText, asValue, fieldOf } from "../placeholders/json-values.js";
import { fillText } from "../placeholders/syntax.js";
import { entryAt } from "../workspace/paths.js";
import { readWhole, workFile } from "./files.js";
import { warn } from "./turn.js";
import type { Attempt, ResolvedStep } from "./types.js";

const KEPT_OUTCOMES = 200;
const LONGEST_TEXT = 2000;

/** Notes what the attempt brought about. That stays true even if the attempt then fails. */
export async function noteOutcomes(attempt: Attempt): Promise<void> {
  const { step, notes } = attempt;
  for (const owner of step.mended ? [step.mended, step] : [step]) {
    for (const outcome of owner.outcomes ?? []) {
      const label = fillText(outcome.label, owner.values);
      try {
        for (const [name = label, value] of await valuesOf(attempt, owner, outcome))
          if (notes.outcomes.size < KEPT_OUTCOMES)
            notes.outcomes.set(value.slice(0, LONGEST_TEXT), name.slice(0, LONGEST_TEXT));
      } catch (error) {
        const message = `${step.path} has no outcome "${label}": ${(error as Error).message}`;
        warn(attempt, "no-outcome", message);
      }
    }
  }
}

async function valuesOf(
  { run, workspace }: Attempt,
  { path, outputs, values }: ResolvedStep,
  { source: written, field, labelField }: Outcome,
): Promise<[label: string | undefined, value: string][]> {
  const named = fillText(written, values);
  if (field === undefined) {
    workFile(workspace, named);
    // The workspace will be gone, but the run folder keeps an output.
    const output = outputs.find((each) => each.path === named);
    return [[undefined, output ? run.folder.at(artifactFile(path, output.name)) : named]];
  }
  // Wave's own pipelines name a file that their step no longer writes.
  const source = entryAt(workspace.locate(named)) ? named : (outputs[0]?.path ?? named);
  const json = asValue(await readWhole(workFile(workspace, source), source));
  const [first = "", ...rest] = field.replace(/\[(\d+)\]/g, ".$1").split(/\[\*?\]/);
  let parts = [{ item: json, value: fieldOf(json, first) }];
  for (const fields of rest)
    parts = parts
      .flatMap(({ value }) => (Array.isArray(value) ? value : [undefined]))
      .map((item) => ({ item, value: fieldOf(item, fields) }));
  const found = parts.filter(({ value }) => (value ?? "") !== "");
  if (parts.length > 0 && found.length === 0) throw new Error(`${source} has no ${field}.`);
  return found.map(({ item, value }) => {
    const label = labelField ? fieldOf(item, labelField) : undefined;
    return [label === undefined ? undefined : asText(label), asText(value)];
  });
}
