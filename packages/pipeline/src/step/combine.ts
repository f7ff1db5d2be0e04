import type { AggregateRequest, CollectRequest } from "../flow/ports.js";
import { type Artifact, artifactFile, type StepRecord } from "../flow/records.js";
import { COLLECTED } from "../model/control.js";
import { asText, asValue, fieldOf } from "../placeholders/json-values.js";
import { fillText } from "../placeholders/syntax.js";
import type { RunFolder } from "../state/run-folder.js";
import { writeWhole } from "../state/whole-file.js";
import { readValue, valuesOf } from "./read-value.js";

/** Lists each item's result: its one output, or an object of its outputs by name. */
export async function collect(
  folder: RunFolder,
  { path, items }: CollectRequest & { path: string },
): Promise<StepRecord> {
  const contentOf = async (artifact: Artifact) => {
    const value = await readValue(folder, { artifact, fields: "" });
    return artifact.field ? value : asValue(value as string);
  };
  const results: unknown[] = [];
  for (const outputs of items) {
    const named: [string, unknown][] = [];
    for (const each of outputs ?? []) named.push([each.name, await contentOf(each)]);
    results.push(named.length > 1 ? Object.fromEntries(named) : (named[0]?.[1] ?? null));
  }
  return save(folder, path, COLLECTED, asJson(results));
}

/** Joins a list's items. Those that are null did not complete, and are left out. */
export async function aggregate(
  folder: RunFolder,
  request: AggregateRequest & { path: string },
): Promise<StepRecord> {
  const { path, name, from, strategy, key = "" } = request;
  const text = fillText(from, await valuesOf(folder, request));
  const items = asValue(text);
  if (!Array.isArray(items))
    throw new Error(
      `\`from\` must give a JSON array, and gave ${JSON.stringify(text.slice(0, 200))}.`,
    );
  const parts = items.flatMap((item, index) => {
    if (item === null) return [];
    const part = Array.isArray(item) ? item : fieldOf(item, key);
    if (part === undefined) throw new Error(`Item ${index} has no ${key}, which \`key\` names.`);
    return [part];
  });
  const joined = strategy === "concat" ? parts.map(asText).join("\n") : asJson(parts.flat());
  return save(folder, path, name, joined);
}

const asJson = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;

async function save(
  folder: RunFolder,
  path: string,
  name: string,
  text: string,
): Promise<StepRecord> {
  writeWhole(folder.at(artifactFile(path, name)), text);
  return { status: "completed", artifacts: [name] };
}
