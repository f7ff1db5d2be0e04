/** Says what is wrong with the JSON of the file `name`, or nothing. Throws if it is not JSON. */
export type SchemaCheck = (text: string, name: string) => string | undefined;

const SHOWN_ERRORS = 10;

/** Compiles a draft-07 or 2020-12 schema. One that names no draft is draft-07. */
export async function compileSchema(
  declared: Readonly<Record<string, unknown>>,
): Promise<SchemaCheck> {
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
