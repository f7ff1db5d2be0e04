import type {
  CLIENT_CAPABILITIES_META_KEY,
  CLIENT_INFO_META_KEY,
  LOG_LEVEL_META_KEY,
  PROTOCOL_VERSION_META_KEY,
  SERVER_INFO_META_KEY,
  SUBSCRIPTION_ID_META_KEY,
} from "@modelcontextprotocol/server";
import { type Fields, isFields } from "./json.js";

/**
 * As the specification names them: a legacy session starts with `initialize`, while each modern
 * request carries the client's version and capabilities in an envelope, its `_meta`.
 */
export type Era = "legacy" | "modern";

/** The modern revision whose messages are all checked. */
export const MODERN_VERSION = "2026-07-28";

/** The SDK's keys, checked against its types, because importing its runtime slows start-up. */
export const META: {
  readonly version: typeof PROTOCOL_VERSION_META_KEY;
  readonly capabilities: typeof CLIENT_CAPABILITIES_META_KEY;
  readonly clientInfo: typeof CLIENT_INFO_META_KEY;
  readonly logLevel: typeof LOG_LEVEL_META_KEY;
  readonly serverInfo: typeof SERVER_INFO_META_KEY;
  readonly subscription: typeof SUBSCRIPTION_ID_META_KEY;
} = {
  version: "io.modelcontextprotocol/protocolVersion",
  capabilities: "io.modelcontextprotocol/clientCapabilities",
  clientInfo: "io.modelcontextprotocol/clientInfo",
  logLevel: "io.modelcontextprotocol/logLevel",
  serverInfo: "io.modelcontextprotocol/serverInfo",
  subscription: "io.modelcontextprotocol/subscriptionId",
};

export const DISCOVER = "server/discover";
export const LISTEN = "subscriptions/listen";
export const ACKNOWLEDGED = "notifications/subscriptions/acknowledged";
/** The type of a modern result that asks the client to repeat its request, with answers. */
export const INPUT_REQUIRED = "input_required";
/** The requests that may get such a result. */
export const ROUND_METHODS: ReadonlySet<string> = new Set([
  "tools/call",
  "prompts/get",
  "resources/read",
]);

const ENVELOPE_KEYS = new Set<string>([
  META.version,
  META.capabilities,
  META.clientInfo,
  META.logLevel,
]);

/** A message's `_meta`, or none. */
export function metaOf(fields: Fields | undefined): Fields {
  return isFields(fields?._meta) ? fields._meta : {};
}

/** The `_meta` of a request that claims to be modern. */
export function envelopeOf(params: Fields | undefined): Fields | undefined {
  const meta = params?._meta;
  return isFields(meta) && META.version in meta ? meta : undefined;
}

/** The parameters as a legacy server expects them. */
export function withoutEnvelope(params: Fields | undefined): Fields | undefined {
  const envelope = envelopeOf(params);
  if (!envelope) return params;
  const rest = Object.entries(envelope).filter(([key]) => !ENVELOPE_KEYS.has(key));
  return { ...params, _meta: rest.length > 0 ? Object.fromEntries(rest) : undefined };
}
