import { PersonaError } from "@personakit/core";
import { deepFreeze, type Located } from "@personakit/core/internal";
import type { Pipeline } from "../model/pipeline.js";
import { readPipelineOutputs } from "./artifacts.js";
import { Reader } from "./reader.js";
import { METADATA, PIPELINE, PIPELINE_INPUT, REQUIRES } from "./schema.js";
import { idsIn, readStep, warnOfSkills } from "./step.js";

/**
 * Turns a pipeline of either spelling into the model.
 *
 * @throws PersonaError with every mistake found.
 */
export function readPipeline(
  node: Located,
  place: Pick<Pipeline, "name" | "path" | "root" | "project">,
  project?: Located,
): Pipeline {
  const reader = new Reader(place.root, project);
  const top = reader.block(node, PIPELINE);
  if (!top) throw new PersonaError(reader.errors);
  const metadata = reader.block(node.at("metadata"), METADATA);
  const input = reader.block(node.at("input"), PIPELINE_INPUT);
  const requires = reader.block(node.at("requires"), REQUIRES);
  if (metadata?.disabled) {
    const message = "This pipeline is disabled. Remove `disabled` to use it.";
    reader.fail(node.at("metadata", "disabled"), message, "disabled");
  }
  if (input?.source && input.source !== "cli") {
    reader.refuse(node.at("input", "source"), `source: ${input.source}`, "input sources");
  }
  warnOfSkills(reader, node.at("skills"));
  warnOfSkills(reader, node.at("requires", "skills"));

  const named = idsIn(node.at("steps"));
  reader.requireUnique(named, "steps");
  const ids = new Set(named.map(([id]) => id));
  const steps = reader.each(node.at("steps"), (step) => readStep(reader, step, ids));
  const outputs = readPipelineOutputs(reader, node.at("pipeline_outputs"));
  if (reader.errors.length > 0) throw new PersonaError([...reader.errors, ...reader.unsupported]);

  return deepFreeze({
    ...place,
    description: (metadata?.description ?? top.description ?? "").trim(),
    steps,
    defaultInput: input?.default,
    outputs,
    requiredTools: requires?.tools ?? [],
    unsupported: reader.unsupported,
    warnings: reader.warnings,
  });
}
