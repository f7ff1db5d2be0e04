import { type Fields, isFields } from "../protocol/json.js";

/** An argument that a tool's schema marks with `x-mcp-header`. */
interface Marked {
  readonly header: string;
  readonly path: readonly string[];
}

const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;
const PLAIN_VALUE = /^[!-~](?:[\t -~]*[!-~])?$/;
const LOOKS_ENCODED = /^=\?base64\?.*\?=$/;
const MAX_DEPTH = 100;

function findMarked(schema: unknown, path: readonly string[] = []): Marked[] {
  if (!isFields(schema) || !isFields(schema.properties) || path.length > MAX_DEPTH) return [];
  return Object.entries(schema.properties).flatMap(([key, property]) => {
    const name = isFields(property) ? property["x-mcp-header"] : undefined;
    return typeof name === "string" && HEADER_NAME.test(name)
      ? { header: `Mcp-Param-${name}`, path: [...path, key] }
      : findMarked(property, [...path, key]);
  });
}

function encode(text: string): string {
  if (PLAIN_VALUE.test(text) && !LOOKS_ENCODED.test(text)) return text;
  return `=?base64?${Buffer.from(text).toString("base64")}?=`;
}

/** The `Mcp-Param-*` headers of one server's tools. The SDK builds them only inside its `Client`. */
export class ParamHeaders {
  readonly #byTool = new Map<unknown, readonly Marked[]>();

  /** Takes note of one page of `tools/list`. */
  learn({ tools }: Fields): void {
    if (!Array.isArray(tools)) return;
    for (const { name, inputSchema } of tools.filter(isFields))
      this.#byTool.set(name, findMarked(inputSchema));
  }

  /** The headers for the params of a `tools/call`. */
  of(call: Fields): Record<string, string> {
    const headers: Record<string, string> = {};
    for (const { header, path } of this.#byTool.get(call.name) ?? []) {
      const value = path.reduce((at, key) => (isFields(at) ? at[key] : undefined), call.arguments);
      if (["string", "number", "boolean"].includes(typeof value))
        headers[header] = encode(String(value));
    }
    return headers;
  }
}
