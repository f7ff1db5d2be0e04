import { PersonaError } from "../diagnostics.js";
import type { Persona } from "./persona.js";
import { normalizeAllowedDomain } from "./rules/domain.js";

/**
 * The persona with more hosts in its `sandbox.allowed_domains`, for one run. Build the policy from
 * this, so that `curl`, WebFetch and the sandbox agree. A deny on a host stays, and a persona with
 * no list of hosts gains none.
 *
 * @throws PersonaError when an entry is not a host.
 */
export function withAllowedDomains(persona: Persona, domains: readonly string[] = []): Persona {
  const hosts = readHosts(domains);
  if (hosts.length === 0 || !persona.allowedDomains) return persona;
  const allowedDomains = Object.freeze([...new Set([...persona.allowedDomains, ...hosts])]);
  return Object.freeze({ ...persona, allowedDomains });
}

/** Checks and normalises the values of `--allow-domain`. */
function readHosts(domains: readonly string[]): string[] {
  return domains.map((text) => {
    const host = normalizeAllowedDomain(text);
    if (host !== undefined) return host;
    const message = `--allow-domain takes one host without scheme, port or path, such as example.com, or else localhost:PORT, and ${JSON.stringify(text)} is not one.`;
    throw PersonaError.of("invalid-domain", message);
  });
}
