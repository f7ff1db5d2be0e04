import { spawnSync } from "node:child_process";
import type { Launch } from "@personakit/core";

/** Where a clone came from. It is the repository's word, so no token may be sent there. */
export interface Remote {
  readonly hostname: string;
  /** `OWNER/NAME`, when the path has that shape. */
  readonly repo: string | undefined;
}

/** Reads `origin`, or else the first remote. Undefined when there is none on another machine. */
export function readRemote(root: string, env: Launch["env"]): Remote | undefined {
  // From "/", a relative entry of PATH cannot lead to a program of the clone.
  const { stdout } = spawnSync("git", ["-C", root, "remote", "-v"], {
    cwd: "/",
    env,
    encoding: "utf8",
    timeout: 10_000,
  });
  const remotes = (stdout ?? "").split("\n").map((line) => line.split(/\s/));
  const [, address = ""] = remotes.find(([name]) => name === "origin") ?? remotes[0] ?? [];
  const url = address.includes("://") ? address : address.replace(/^([^/:]+):\/?/, "ssh://$1/");
  if (!URL.canParse(url)) return undefined;
  const { hostname, pathname } = new URL(url);
  if (!hostname) return undefined;
  const path = pathname.replace(/(?:\.git)?\/?$/, "").slice(1);
  return {
    hostname: hostname.toLowerCase().replace(/^(?:www|ssh|altssh)\./, ""),
    repo: /^[\w.-]+(?:\/[\w.-]+)+$/.test(path) ? path : undefined,
  };
}
