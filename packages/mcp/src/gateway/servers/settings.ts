import { type Persona, PersonaError } from "@personakit/core";
import type { GatewayOptions, ServerSource } from "../types.js";

/** A server's own limit on silence, else the gateway's. */
export function callTimeoutOf(source: ServerSource, options: GatewayOptions): number | undefined {
  return (typeof source === "function" ? undefined : source.callTimeoutMs) ?? options.callTimeoutMs;
}

/** Throws for a limit that would fail every call. */
export function assertCallTimeout(source: ServerSource, options: GatewayOptions): void {
  if ((callTimeoutOf(source, options) ?? Infinity) > 0) return;
  throw PersonaError.of(
    "call-timeout",
    "callTimeoutMs must be above 0. For no limit, give Infinity.",
  );
}

/** A server as it is started under one persona. */
export function configFor(source: ServerSource, persona: Persona): ServerSource {
  if (typeof source === "function") return source;
  const { problem } = source;
  if (problem !== undefined) {
    return () => {
      throw PersonaError.of("mcp-config", problem);
    };
  }
  if ("url" in source) return source;
  return { ...source, env: { ...source.personaEnv?.(persona), ...source.env } };
}
