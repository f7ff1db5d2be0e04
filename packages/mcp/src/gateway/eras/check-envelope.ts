import { META, MODERN_VERSION } from "../../protocol/eras.js";
import { type Fields, isFields } from "../../protocol/json.js";
import { CODES } from "../../protocol/messages.js";

const LEGACY_ONLY = new Set([
  "initialize",
  "ping",
  "logging/setLevel",
  "resources/subscribe",
  "resources/unsubscribe",
  "tasks/list",
  "tasks/result",
]);

/** The error for a modern client's request that cannot be served, if it is one. */
export function checkEnvelope(method: string, envelope: Fields | undefined): Fields | undefined {
  const requested = envelope?.[META.version];
  if (typeof requested === "string" && requested !== MODERN_VERSION) {
    const data = { supported: [MODERN_VERSION], requested };
    return { code: CODES.version, message: "Unsupported protocol version", data };
  }
  if (requested !== MODERN_VERSION || !isFields(envelope?.[META.capabilities])) {
    const message = `Under MCP ${MODERN_VERSION}, each request's _meta needs ${META.version} and ${META.capabilities}.`;
    return { code: CODES.params, message };
  }
  return LEGACY_ONLY.has(method) ? { code: CODES.method, message: "Method not found" } : undefined;
}
