import * as v from "valibot";

/** Why one server is left out. The message follows the server's name, and quotes no secret. */
export class EntryProblem extends Error {}

/** Reads keys by a schema whose messages are all our own, because valibot's quote the value. */
export function readKeys<Schema extends v.GenericSchema>(
  schema: Schema,
  fields: unknown,
): v.InferOutput<Schema> {
  const { success, output, issues } = v.safeParse(schema, fields);
  if (success) return output;
  throw new EntryProblem(`has a bad key: "${v.getDotPath(issues[0])}" ${issues[0].message}`);
}

/** The problem of a limit that would be lost if its server were started. */
export function lostLimit(key: string, cure = "Move the limit to the persona"): EntryProblem {
  return new EntryProblem(
    `is limited by ${JSON.stringify(key)}, which is not applied here. ${cure}, and remove the key.`,
  );
}
