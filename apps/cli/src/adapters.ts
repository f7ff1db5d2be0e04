import type { Adapter } from "@personakit/core";
import { loadUserConfig } from "@personakit/discovery";
import { HOSTS, type HostFlags } from "./hosts.js";

/** The built-in adapters, set up as the flags and the user's config say. */
export function adaptersFor(flags: HostFlags): Promise<Adapter[]> {
  const config = loadUserConfig().values;
  return Promise.all([...HOSTS.values()].map((host) => host.adapter(flags, config)));
}
