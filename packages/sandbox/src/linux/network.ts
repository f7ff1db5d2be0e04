import { readFileSync, writeFileSync } from "node:fs";
import { connect, isIP, type Socket } from "node:net";
import { realPath } from "@personakit/core/internal";
import type { IsolationContext } from "../isolation.js";
import type { Mount } from "../mount.js";
import { isLoopback } from "../network/network-plan.js";
import { createProxy, proxyVariables } from "../network/proxy.js";
import type { Env } from "../shims/context.js";
import type { Holder } from "./holder.js";

const MAX_DIRECT_HOSTS = 100;

/** How commands reach what they may, from a network that has only loopback. */
export interface Bridges {
  readonly env: Env;
  readonly mounts: readonly Mount[];
  /** A port on which `onLocal` listens. */
  readonly localPort: number;
}

/**
 * Opens the proxy, the user's services that the persona names, and an address for each host that it
 * spells out. Those serve programs that ignore a proxy, such as Node 20's `fetch`.
 */
export async function openBridges(
  holder: Holder,
  { network, folder, env, report }: IsolationContext,
  onLocal: (socket: Socket) => void,
): Promise<Bridges> {
  const anyPort = { host: "127.0.0.1", port: 0 };
  if (!network.isLimited) {
    const [localPort = 0] = await holder.listen([{ ...anyPort, serve: onLocal }]);
    return { env: {}, mounts: [], localPort };
  }
  const direct = (network.allowed ?? [])
    .filter(
      (host) => /^[\w.-]+$/.test(host) && !isIP(host) && !isLoopback(host) && !network.check(host),
    )
    .slice(0, MAX_DIRECT_HOSTS)
    .map((name, at) => ({ name, host: `127.77.0.${at + 1}` }));
  const [localPort = 0, proxyPort = 0] = await holder.listen([
    { ...anyPort, serve: onLocal },
    { ...anyPort, serve: createProxy(network, env, report) },
    ...network.localPorts.flatMap((port) =>
      ["127.0.0.1", "::1"].map((host) => ({ host, port, serve: forwardTo("localhost", port) })),
    ),
    ...direct.flatMap(({ name, host }) =>
      [80, 443].map((port) => ({ host, port, serve: forwardTo(name, port) })),
    ),
  ]);
  if (direct.length === 0) return { env: proxyVariables(proxyPort), mounts: [], localPort };

  const source = folder.newPath("hosts");
  const lines = direct.map(({ name, host }) => `${host} ${name}\n`);
  writeFileSync(source, lines.join("") + readFileSync("/etc/hosts", "utf8"));
  const mounts: Mount[] = [{ path: realPath("/etc/hosts"), kind: "read-only", source }];
  return { env: proxyVariables(proxyPort), mounts, localPort };
}

function forwardTo(host: string, port: number): (socket: Socket) => void {
  return (socket) => {
    const other = connect({ host, port, allowHalfOpen: true, autoSelectFamily: true });
    other.on("error", () => socket.resetAndDestroy());
    socket.on("error", () => other.destroy()).on("close", () => other.destroy());
    socket.pipe(other).pipe(socket);
  };
}
