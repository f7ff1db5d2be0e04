import type { Ports, ValueRequest, WorkRequest } from "../flow/ports.js";
import { asFilling, asValue, fieldOf } from "../placeholders/json-values.js";
import type { RunFolder } from "../state/run-folder.js";
import { readWhole } from "./files.js";

/** The part of an artifact that a request names. With no fields, its text. */
export async function readValue(folder: RunFolder, request: ValueRequest): Promise<unknown> {
  const errors: unknown[] = [];
  for (const artifact of [request.artifact, ...(request.others ?? [])]) {
    try {
      return await readPart(folder, { artifact, fields: request.fields });
    } catch (error) {
      errors.push(error);
    }
  }
  throw errors[0];
}

async function readPart(folder: RunFolder, request: ValueRequest): Promise<unknown> {
  const { name, file, field } = request.artifact;
  const text = await readWhole(folder.at(file), name, "Hand it over as a file.");
  const fields = [field, request.fields].filter(Boolean).join(".");
  if (!fields) return text;
  const whole = asValue(text);
  if (typeof whole === "string") throw new Error(`${name} is not JSON, so it has no ${fields}.`);
  const value = fieldOf(whole, fields);
  if (value === undefined) throw new Error(`${name} has no ${fields}.`);
  return value;
}

/** The values of all of a request's placeholders. */
export async function valuesOf(
  folder: RunFolder,
  { values, references }: Pick<WorkRequest, "values" | "references">,
): Promise<Record<string, string>> {
  const all = { ...values };
  for (const [name, request] of Object.entries(references)) {
    const value = await readValue(folder, request).catch(({ message }: Error) => {
      throw new Error(`{{ ${name} }} has no value. ${message}`);
    });
    all[name] = asFilling(value);
  }
  return all;
}

/** {@link readValue}, as its port answers. */
export function answerValue(
  folder: RunFolder,
  request: ValueRequest,
): ReturnType<Ports["readValue"]> {
  return readValue(folder, request).then(
    (value) => ({ value }),
    ({ message }: Error) => ({ error: message }),
  );
}
