import { readFile, stat } from "node:fs/promises";
import type { ValueRequest, WorkRequest } from "../flow/ports.js";
import { asText, asValue, fieldOf } from "../placeholders/json-values.js";
import type { RunFolder } from "../state/run-folder.js";

const LARGEST_VALUE = 64 * 1024 * 1024;

/** The part of an artifact that a request names. With no fields, its text. */
export async function readValue(folder: RunFolder, request: ValueRequest): Promise<unknown> {
  const { name, file, field } = request.artifact;
  const path = folder.at(file);
  if ((await stat(path)).size > LARGEST_VALUE)
    throw new Error(`${name} is over 64 MB. Hand it over as a file.`);
  const text = new TextDecoder().decode(await readFile(path));
  const fields = [field, request.fields].filter(Boolean).join(".");
  if (!fields) return text;
  const whole = asValue(text);
  if (typeof whole === "string") throw new Error(`${name} is not JSON, so it has no ${fields}.`);
  const value = fieldOf(whole, fields);
  if (value === undefined) throw new Error(`${name} has no ${fields}.`);
  return value;
}

/** The values of all of a request's placeholders. An artifact's last line break is no part of one. */
export async function valuesOf(
  folder: RunFolder,
  { values, references }: Pick<WorkRequest, "values" | "references">,
): Promise<Record<string, string>> {
  const all = { ...values };
  for (const [name, request] of Object.entries(references)) {
    const value = await readValue(folder, request).catch(({ message }: Error) => {
      throw new Error(`{{ ${name} }} has no value. ${message}`);
    });
    all[name] = asText(value).replace(/\r?\n$/, "");
  }
  return all;
}
