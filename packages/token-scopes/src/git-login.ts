import type { Launch } from "@personakit/core";
import type { TokenRoute } from "./environment.js";
import { parseHost } from "./target.js";
import { usualVariables } from "./token-variables.js";

/** How git logs in to the forge with the token in an environment from `personaEnvironment`. */
export function gitLogin(env: Launch["env"], { forge, host }: TokenRoute = {}): Launch["gitLogin"] {
  // With no host, the token may be a private server's.
  if (!forge || !host) return undefined;
  const url = parseHost(host);
  const [variable = ""] = usualVariables(forge, url);
  const token = env[variable];
  return token ? { url, variable, user: forge.gitUser?.(token) ?? "x-access-token" } : undefined;
}
