import type { Located } from "@personakit/core/internal";
import type { Outcome } from "../model/pipeline.js";
import { Reader } from "./reader.js";
import { OUTCOME } from "./schema.js";

const LABELS = {
  pr: "Pull request",
  issue: "Issue",
  url: "Link",
  deployment: "Deployment",
  file: "File",
  artifact: "Artifact",
};

/** A step's `outcomes`. They only add to the summary, so a mistake in one is a warning. */
export function readOutcomes(reader: Reader, list: Located): Outcome[] | undefined {
  const own = new Reader(reader.root);
  if (list.value && !Array.isArray(list.value)) own.fail(list, "`outcomes` must be a list.");
  const outcomes = own.each(list, (node): Outcome | undefined => {
    const keys = own.block(node, OUTCOME);
    if (!keys) return undefined;
    const { type, label = LABELS[type], json_path: field, json_path_label: labelField } = keys;
    const before = own.errors.length;
    const source = own.path(node.at("extract_from"), keys.extract_from);
    if (own.errors.length > before) return undefined;
    if (type === "file" || type === "artifact") return { label, source };
    if (!field) return own.fail(node, `An outcome of type ${type} needs a \`json_path\`.`);
    return { label, source, field, labelField };
  });
  for (const each of own.errors) reader.warnings.push({ ...each, severity: "warning" });
  return outcomes.length > 0 ? outcomes : undefined;
}
