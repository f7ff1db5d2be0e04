import type { Launch } from "@personakit/core";
import { runGitSync } from "@personakit/core/internal";

/** Where a clone came from. The repository could name any host, so this is no reason to trust it. */
export interface Remote {
  readonly hostname: string;
  /** Where its forge would be: the address's own origin, or https for an SSH address. */
  readonly origin: string;
  /** `OWNER/NAME`, when the path has that shape. */
  readonly repo: string | undefined;
}

/** Reads `origin`, or else the first remote. Undefined when there is none on another machine. */
export function readRemote(root: string, env: Launch["env"]): Remote | undefined {
  const { stdout } = runGitSync(["remote", "-v"], { root, env, timeout: 10_000 });
  const remotes = String(stdout)
    .split("\n")
    .map((line) => line.split(/\s/));
  const [, address = ""] = remotes.find(([name]) => name === "origin") ?? remotes[0] ?? [];
  const url = address.includes("://") ? address : address.replace(/^([^/:]+):\/?/, "ssh://$1/");
  if (!URL.canParse(url)) return undefined;
  const { hostname: written, pathname, protocol, origin } = new URL(url);
  if (!written) return undefined;
  const hostname = written.toLowerCase().replace(/^(?:www|ssh|altssh)\./, "");
  const path = pathname.replace(/(?:\.git)?\/?$/, "").slice(1);
  return {
    hostname,
    origin: /^https?:$/.test(protocol) ? origin : `https://${hostname}`,
    repo: /^[\w.-]+(?:\/[\w.-]+)+$/.test(path) ? path : undefined,
  };
}
