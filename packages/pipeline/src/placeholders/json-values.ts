/** The part of a JSON value that dotted `fields` lead to. Undefined if there is none. */
export function fieldOf(value: unknown, fields: string): unknown {
  let part = value;
  for (const field of fields.split(".").filter(Boolean)) {
    if (typeof part !== "object" || part === null || !Object.hasOwn(part, field)) return undefined;
    part = (part as Record<string, unknown>)[field];
  }
  return part;
}

/** A JSON value as it stands in a text: a string as it is, and anything else as JSON. */
export function asText(value: unknown): string {
  return typeof value === "string" ? value : JSON.stringify(value);
}

/** An artifact's value in a placeholder. The line break that ends a file is no part of it. */
export const asFilling = (value: unknown): string => asText(value).replace(/\r?\n$/, "");

/** The value of a text that is JSON, or else the text. */
export function asValue(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}
