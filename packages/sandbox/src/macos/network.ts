import { spawnSync } from "node:child_process";
import type { Ports } from "./profile.js";

/** The listening sockets of this machine, as `netstat` prints them. */
export function listSockets(): string {
  const options = { env: {}, encoding: "utf8", maxBuffer: 64 * 1024 * 1024 } as const;
  return spawnSync("/usr/sbin/netstat", ["-an", "-p", "tcp"], options).stdout ?? "";
}

/** The ports on which the lines of `netstat` show a server. */
export function servedPorts(sockets: string): number[] {
  const ports = [...sockets.matchAll(/\.(\d+) +\S+ +LISTEN\b/g)].map(([, port]) => Number(port));
  return [...new Set(ports)];
}

/**
 * Commands share the machine's loopback, and a server of theirs may take any port. So the ports that
 * others serve are closed one by one. A list without the proxy cannot be whole, and then all are.
 */
export function portsOf(served: readonly number[], proxy: number, open: readonly number[]): Ports {
  const only = [proxy, ...open];
  return served.includes(proxy)
    ? { allBut: served.filter((port) => !only.includes(port)) }
    : { only };
}
