import { isMapping, type Located } from "@personakit/core/internal";
import type { JsonSchema } from "../model/contract.js";
import type { Reader } from "./reader.js";

/** Says what is wrong with the JSON of the file `name`, or nothing. Throws if it is not JSON. */
export type SchemaCheck = (text: string, name: string) => string | undefined;

const SHOWN_ERRORS = 10;

/** The `schema` of a block, or else the one in the file of its `schema_path`. */
export function readSchema(reader: Reader, owner: Located): JsonSchema | undefined {
  const inline = owner.at("schema");
  const node = inline.value === undefined ? owner.at("schema_path") : inline;
  let schema = node === inline ? inline.value : reader.file(node);
  if (schema === undefined) return undefined;
  try {
    if (typeof schema === "string") schema = JSON.parse(schema);
  } catch (error) {
    return reader.fail(node, `The schema is not valid JSON: ${(error as Error).message}`);
  }
  return isMapping(schema) ? schema : reader.fail(node, "The schema must be a JSON object.");
}

/** Compiles a draft-07 or 2020-12 schema. One that names no draft is draft-07. */
export async function compileSchema(declared: JsonSchema): Promise<SchemaCheck> {
  // A draft's `$schema` URL has several spellings, and ajv accepts only one.
  const { $schema = "draft-07", ...schema } = declared;
  const [draft] = /draft-07|2020-12/.exec(String($schema)) ?? [];
  if (!draft) throw new Error(`its $schema is ${$schema}. Use draft-07 or 2020-12`);
  const Validator =
    draft === "2020-12" ? (await import("ajv/dist/2020.js")).Ajv2020 : (await import("ajv")).Ajv;
  const ajv = new Validator({ allErrors: true, strict: false, validateFormats: false });
  // An `$async` validator returns a promise, which would pass for true.
  const validate = ajv.compile({ ...schema, $async: false });
  return (text, name) => {
    let value: unknown;
    try {
      value = JSON.parse(text);
    } catch (error) {
      throw new Error(`${name} is not JSON: ${(error as Error).message}`);
    }
    if (validate(value)) return undefined;
    const errors = validate.errors?.slice(0, SHOWN_ERRORS);
    return `${name} does not match its schema: ${ajv.errorsText(errors, { dataVar: "$" })}`;
  };
}
