import { unescape as percentDecode } from "node:querystring";
import type { Decision, Policy } from "@personakit/core";
import { type Fields, isFields } from "../protocol/json.js";

/** The decision that refuses a resource, if it is a file that the persona may not read. */
export function refuseResource(policy: Policy, uri: unknown): Decision | undefined {
  if (typeof uri !== "string") return undefined;
  return pathsOf(uri)
    .map((path) => policy.checkPath(path, "read"))
    .find(({ verdict }) => verdict !== "allow");
}

/** The result, with the files that the persona may not read removed from its list under `key`. */
export function withoutRefused(policy: Policy, result: Fields, key: string): Fields {
  const items = result[key];
  if (!Array.isArray(items)) return result;
  const readable = items.filter((item) => isFields(item) && !refuseResource(policy, item.uri));
  return { ...result, [key]: readable };
}

/** Some servers parse a URI and others just cut off `file://`, so every reading is checked. */
function pathsOf(uri: string): string[] {
  const url = URL.canParse(uri) ? new URL(uri) : undefined;
  if (url && url.protocol !== "file:") return [];
  const cut = uri.replace(/^\s*file:(?:\/\/)?/i, "");
  return [...new Set([...(url ? [percentDecode(url.pathname)] : []), percentDecode(cut), cut])];
}
