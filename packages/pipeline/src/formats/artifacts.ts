import { posix } from "node:path";
import { isMapping, type Located } from "@personakit/core/internal";
import * as v from "valibot";
import type { Input, Output, PipelineOutput } from "../model/pipeline.js";
import { readSchema } from "./json-schema.js";
import type { Reader } from "./reader.js";
import { INJECTED, INPUT, MEMORY, OUTPUT, PIPELINE_OUTPUT } from "./schema.js";
import { NAME } from "./values.js";

/** The artifact name of an output that is given only as a path: its file name, made safe. */
export function nameOfPath(path: string): string {
  return v.is(NAME, path) ? path : posix.basename(path).replace(/^\W|[^\w.-]/g, "_");
}

/** A step's `outputs` and `output_artifacts`. */
export function readOutputs(reader: Reader, step: Located): Output[] {
  const read = (node: Located): Output | undefined => {
    const { value } = node;
    const output =
      typeof value === "string"
        ? ({ name: nameOfPath(value), path: value, required: true, source: "file" } as const)
        : reader.block(node, OUTPUT);
    if (!output) return undefined;
    const { name, required = true, source } = output;
    const path = reader.path(node, output.path ?? (source === "stdout" ? name : "."));
    if (path === ".") return reader.fail(node, "An output needs the `path` of a file.");
    return { name, path, required, source };
  };
  const outputs = ["outputs", "output_artifacts"].flatMap((key) => reader.each(step.at(key), read));
  reader.requireUnique(
    outputs.map(({ name }) => [name, step]),
    "outputs of this step",
  );
  return outputs;
}

/** A pipeline's `pipeline_outputs`. */
export function readPipelineOutputs(reader: Reader, node: Located): PipelineOutput[] {
  return Object.keys(isMapping(node.value) ? node.value : {}).flatMap((name) => {
    const { step, artifact, field } = reader.block(node.at(name), PIPELINE_OUTPUT) ?? {};
    return step && artifact
      ? { name: nameOfPath(name), step, artifact: nameOfPath(artifact), field }
      : [];
  });
}

/** A step's `inputs` and `memory.inject_artifacts`. */
export function readInputs(reader: Reader, step: Located): Input[] {
  const memory = step.at("memory");
  const strategy = reader.block(memory, MEMORY)?.strategy ?? "fresh";
  if (strategy !== "fresh") reader.refuse(memory, `strategy: ${strategy}`, "shared memory");

  const inputs = [
    ...reader.each(step.at("inputs"), (node) => {
      const input = reader.block(node, INPUT);
      return input && toInput(input.from, input);
    }),
    ...reader.each(memory.at("inject_artifacts"), (node) => {
      const input = reader.block(node, INJECTED);
      if (!input || node.at("pipeline").value !== undefined) return undefined;
      if (!input.step) return reader.fail(node, "`step` must be given.");
      const schema = input.schema_path ? readSchema(reader, node) : undefined;
      return { ...toInput(input.step, input), schema };
    }),
  ];
  reader.requireUnique(
    inputs.map(({ as }) => [as, step]),
    "inputs of this step (`as` names an input)",
  );
  return inputs;
}

function toInput(step: string, input: Pick<Input, "artifact"> & Partial<Input>): Input {
  const artifact = nameOfPath(input.artifact);
  return { step, artifact, as: input.as ?? artifact, optional: input.optional ?? false };
}
