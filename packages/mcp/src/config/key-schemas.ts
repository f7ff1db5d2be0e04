import * as v from "valibot";
import { isFields } from "../protocol/json.js";

export const text = v.string("must be a string.");
export const scalar = v.pipe(
  v.union([v.string(), v.number(), v.boolean()], "must be a string."),
  v.transform(String),
);
export const flag = v.optional(v.boolean("must be true or false."));
export const names = v.optional(v.array(text, "must be a list of names."));

/** An optional object with any keys. */
export const tableOf = <Value extends v.GenericSchema>(value: Value) =>
  v.optional(v.pipe(v.custom(isFields, "must be an object."), v.record(text, value)));

/** An optional object with these keys. */
export const objectOf = <Entries extends v.ObjectEntries>(entries: Entries) =>
  v.optional(v.object(entries, "must be an object."));
