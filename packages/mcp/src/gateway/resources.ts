import { unescape as percentDecode } from "node:querystring";
import type { Decision, Policy } from "@personakit/core";
import { refuseSkill } from "./extensions/skill-access.js";
import type { Server } from "./servers/server.js";

/** The decision that refuses a server's resource, as a file or a skill that the persona may not have. */
export function refuseResource(policy: Policy, server: Server, uri: unknown): Decision | undefined {
  if (typeof uri !== "string") return undefined;
  const refusal = pathsOf(uri)
    .map((path) => policy.checkPath(path, "read"))
    .find(({ verdict }) => verdict !== "allow");
  return refusal ?? refuseSkill(policy, server, uri);
}

/** Some servers parse a URI and others just cut off `file://`, so every reading is checked. */
function pathsOf(uri: string): string[] {
  const url = URL.canParse(uri) ? new URL(uri) : undefined;
  if (url && url.protocol !== "file:") return [];
  const cut = uri.replace(/^\s*file:(?:\/\/)?/i, "");
  return [...new Set([...(url ? [percentDecode(url.pathname)] : []), percentDecode(cut), cut])];
}
