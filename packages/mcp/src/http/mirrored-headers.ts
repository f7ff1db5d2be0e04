import type { IncomingHttpHeaders } from "node:http";
import { LIMITS } from "@personakit/core";
import { isFields } from "../protocol/json.js";
import type { Request } from "../protocol/messages.js";

// The SDK makes these checks only for a server that is built on it, and does not export them.

/** The error for a header that is missing, or that disagrees with the body. */
export const HEADER_MISMATCH = -32020;

/** An argument that a tool's schema wants repeated in a header. */
export interface MirroredArgument {
  readonly header: string;
  readonly path: readonly string[];
}

const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;
const NAME_FIELDS = new Map([
  ["tools/call", "name"],
  ["prompts/get", "name"],
  ["resources/read", "uri"],
  ["tasks/get", "taskId"],
  ["tasks/update", "taskId"],
  ["tasks/cancel", "taskId"],
  ["events/poll", "name"],
  ["events/stream", "name"],
  ["events/subscribe", "name"],
  ["events/unsubscribe", "name"],
]);

/** Says which of the headers that every 2026 request needs is wrong, if one is. */
export function checkStandardHeaders(
  headers: IncomingHttpHeaders,
  { method, params }: Request,
): string | undefined {
  // Where these two are present, the SDK has compared them.
  for (const header of ["MCP-Protocol-Version", "Mcp-Method"]) {
    if (headers[header.toLowerCase()] === undefined) return `The ${header} header is missing.`;
  }
  const field = NAME_FIELDS.get(method);
  const name = field && params?.[field];
  return typeof name === "string" ? compare(headers, "Mcp-Name", name) : undefined;
}

/** Says which `Mcp-Param-*` header of a call is wrong, if one is. */
export function checkArgumentHeaders(
  headers: IncomingHttpHeaders,
  mirrored: readonly MirroredArgument[],
  input: unknown,
): string | undefined {
  for (const { header, path } of mirrored) {
    const value = path.reduce(
      (parent, key) => (isFields(parent) && Object.hasOwn(parent, key) ? parent[key] : undefined),
      input,
    );
    const fault = compare(headers, header, value);
    if (fault) return fault;
  }
  return undefined;
}

/** Finds the `x-mcp-header` marks of an input schema. */
export function mirroredArguments(schema: unknown, parents: string[] = []): MirroredArgument[] {
  if (!isFields(schema) || !isFields(schema.properties) || parents.length > LIMITS.nesting)
    return [];
  return Object.entries(schema.properties).flatMap(([key, property]) => {
    const path = [...parents, key];
    const name = isFields(property) && property["x-mcp-header"];
    if (typeof name !== "string" || !HEADER_NAME.test(name))
      return mirroredArguments(property, path);
    return [{ header: `Mcp-Param-${name}`, path }];
  });
}

function compare(headers: IncomingHttpHeaders, header: string, value: unknown): string | undefined {
  const given = headers[header.toLowerCase()];
  const isAbsent = value === undefined || value === null;
  if (given === undefined) return isAbsent ? undefined : `The ${header} header is missing.`;
  const text = decode(String(given));
  if (text === undefined) return `The ${header} header is neither plain ASCII nor valid Base64.`;
  const isSame =
    typeof value === "number"
      ? /^-?\d+(?:\.\d+)?$/.test(text) && Number(text) === value
      : !isAbsent && typeof value !== "object" && text === String(value);
  return isSame ? undefined : `The ${header} header does not match the body.`;
}

function decode(text: string): string | undefined {
  const encoded = /^=\?base64\?(.*)\?=$/.exec(text)?.[1];
  if (encoded === undefined) return /^[\t -~]*$/.test(text) ? text : undefined;
  // Node's decoders skip what they cannot read, which the way back reveals.
  const decoded = Buffer.from(encoded, "base64").toString();
  return Buffer.from(decoded).toString("base64") === encoded ? decoded : undefined;
}
