import { randomUUID } from "node:crypto";

/** A JSON object whose fields are not yet checked. */
export type Fields = Record<string, unknown>;

/** Marks a string that stands for an integer too long for a double, such as a 64-bit id. */
const MARK = `#${randomUUID()}:`;
const MARKED = new RegExp(`"${MARK}(-?\\d+)"`, "g");
const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;
let hasMarked = false;

/** Whether a value is a JSON object. */
export function isFields(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** `JSON.parse`, except that long integers survive the way back through `stringifyJson`. */
export function parseJson(text: string): unknown {
  const value: unknown = JSON.parse(text);
  if (!hasHugeNumber(value)) return value;
  hasMarked = true;
  const mark = (token: string): string => (/^-?\d{16,}$/.test(token) ? `"${MARK}${token}"` : token);
  return JSON.parse(text.replace(STRING_OR_NUMBER, mark));
}

/** The counterpart of `parseJson`. */
export function stringifyJson(value: unknown): string {
  const text = JSON.stringify(value);
  return hasMarked ? text.replace(MARKED, "$1") : text;
}

function hasHugeNumber(value: unknown): boolean {
  if (typeof value === "number") return Math.abs(value) > Number.MAX_SAFE_INTEGER;
  return typeof value === "object" && value !== null && Object.values(value).some(hasHugeNumber);
}
