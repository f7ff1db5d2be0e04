import type { Persona, Rule } from "@personakit/core";

/** The `sandbox.network` setting. */
export interface NetworkSettings {
  readonly allowedDomains: string[];
  readonly deniedDomains: string[];
  readonly strictAllowlist: true;
  readonly allowAllUnixSockets: false;
}

/** The only wildcards that the sandbox knows are `*` and a leading `*.`. */
const EXPRESSIBLE = /^(?:\*|(?:\*\.)?[^*]+)$/;

/** Whether the sandbox can take this host pattern as it is. */
export function isExpressible(pattern: string): boolean {
  return EXPRESSIBLE.test(pattern);
}

/**
 * The sandbox cannot leave the network alone, so a persona with no list of hosts gets `*`.
 * `opened` are the hosts that the user's settings would add to the list.
 */
export function networkSettings(persona: Persona, opened: readonly string[]): NetworkSettings {
  const { allowedDomains = ["*"], deny, ask } = persona;
  const allowed = allowedDomains.filter(isExpressible);
  const unlisted = opened.filter((host) => !allowed.some((pattern) => covers(pattern, host)));
  const closed = allowed.length === 0 ? ["*"] : unlisted;
  return {
    allowedDomains: allowed,
    deniedDomains: [...new Set([...[...deny, ...ask].flatMap(deniedBy), ...closed])],
    strictAllowlist: true,
    allowAllUnixSockets: false,
  };
}

/** Whether a deny shuts out a host that is on the list. */
export function isShadowed({ allowedDomains, deniedDomains }: NetworkSettings): boolean {
  return allowedDomains.some((host) => deniedDomains.some((pattern) => covers(pattern, host)));
}

function covers(pattern: string, host: string): boolean {
  return pattern.startsWith("*") ? host.endsWith(pattern.slice(1)) : pattern === host;
}

function deniedBy({ scope }: Rule): string[] {
  if (scope?.kind !== "domain") return [];
  const { pattern } = scope;
  // `api-*.example.com` widens to `*.example.com`.
  if (pattern.includes("*")) return [pattern.replace(/^.*\*[^.]*/, "*")];
  return /^[\d.]+$|^\[/.test(pattern) ? [pattern] : [pattern, `*.${pattern}`];
}
