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

/** The sandbox cannot leave the network alone, so a persona with no list of hosts gets `*`. */
export function networkSettings({ allowedDomains = ["*"], deny, ask }: Persona): NetworkSettings {
  return {
    allowedDomains: allowedDomains.filter(isExpressible),
    deniedDomains: [...new Set([...deny, ...ask].flatMap(deniedBy))],
    strictAllowlist: true,
    allowAllUnixSockets: false,
  };
}

function deniedBy({ scope }: Rule): string[] {
  if (scope?.kind !== "domain") return [];
  const { pattern } = scope;
  // `api-*.example.com` widens to `*.example.com`.
  if (pattern.includes("*")) return [pattern.replace(/^.*\*[^.]*/, "*")];
  return /^[\d.]+$|^\[/.test(pattern) ? [pattern] : [pattern, `*.${pattern}`];
}
