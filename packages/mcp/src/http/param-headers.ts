import { type Fields, isFields } from "../protocol/json.js";
import { type MirroredArgument, mirroredArguments } from "./mirrored-headers.js";

const PLAIN_VALUE = /^[!-~](?:[\t -~]*[!-~])?$/;
const LOOKS_ENCODED = /^=\?base64\?.*\?=$/;

function encode(text: string): string {
  if (PLAIN_VALUE.test(text) && !LOOKS_ENCODED.test(text)) return text;
  return `=?base64?${Buffer.from(text).toString("base64")}?=`;
}

/** The `Mcp-Param-*` headers of one server's tools and events. The SDK builds them only inside its `Client`. */
export class ParamHeaders {
  readonly #byName = new Map<unknown, readonly MirroredArgument[]>();

  /** Takes note of a result, if it lists tools or events. */
  learn(method: string, result: Fields): void {
    const kind = /^(tools|events)\/list$/.exec(method)?.[1];
    const items = kind && result[kind];
    if (!Array.isArray(items)) return;
    for (const { name, inputSchema } of items.filter(isFields))
      this.#byName.set(`${kind}/${name}`, mirroredArguments(inputSchema));
  }

  /** The headers for a request that names a tool or an event. */
  of(method: string, call: Fields): Record<string, string> {
    const [kind] = method.split("/");
    const headers: Record<string, string> = {};
    for (const { header, path } of this.#byName.get(`${kind}/${call.name}`) ?? []) {
      const value = path.reduce((at, key) => (isFields(at) ? at[key] : undefined), call.arguments);
      if (["string", "number", "boolean"].includes(typeof value))
        headers[header] = encode(String(value));
    }
    return headers;
  }
}
