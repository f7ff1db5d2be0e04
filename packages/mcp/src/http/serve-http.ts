import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { PersonaError } from "@personakit/core";
import { ENDPOINT, findRejection, isLoopback } from "./admit.js";
import type { Connectable } from "./connection.js";
import { reject } from "./reply.js";

/** Options of `serveHttp`. */
export interface ServeHttpOptions {
  /** 0 picks a free one. */
  readonly port: number;
  /** Defaults to 127.0.0.1. Any address but loopback needs a `token`. */
  readonly host?: string | undefined;
  /** What clients must send as `Authorization: Bearer TOKEN`. */
  readonly token?: string | undefined;
  /** Defaults to 32. At the limit, the session that has been idle longest gives way. */
  readonly maxSessions?: number | undefined;
  /** How long a session with no open request or stream lasts. Defaults to 30 minutes. */
  readonly idleMs?: number | undefined;
}

/** A listening endpoint. */
export interface HttpEndpoint {
  readonly url: string;
  /** Stops listening and ends every session. The gateway stays open. */
  close(): Promise<void>;
}

/**
 * Serves a gateway over Streamable HTTP, to clients of the 2025 and 2026 revisions. Resolves once it listens.
 *
 * @throws PersonaError when the address needs a token or cannot be bound.
 */
export async function serveHttp(
  gateway: Connectable,
  options: ServeHttpOptions,
): Promise<HttpEndpoint> {
  const { port, token, host = "127.0.0.1", maxSessions = 32, idleMs = 30 * 60_000 } = options;
  if (!token && !isLoopback(host)) {
    const message = `Other machines could reach ${JSON.stringify(host)}, so it needs a bearer token. Give one (PERSONA_MCP_TOKEN for the persona command), or use 127.0.0.1.`;
    throw PersonaError.of("http-token", message);
  }
  // Loaded here, so that a gateway on stdio never pays for them.
  const { createServer } = await import("node:http");
  const { Router } = await import("./router.js");
  const router = new Router({ gateway, maxSessions, idleMs });

  const server = createServer((request, response) => {
    const rejection = findRejection(request, { host, token });
    if (rejection) return reject(response, rejection);
    router.route(request, response).catch(() => {
      if (!response.headersSent) reject(response, [400, "The request cannot be served."]);
      else response.end();
    });
  });
  try {
    await once(server.listen(port, host.replace(/^\[|\]$/g, "")), "listening");
  } catch (error) {
    const message = `Cannot listen on port ${port} of ${host} (${(error as NodeJS.ErrnoException).code}). Choose another port or host.`;
    throw PersonaError.of("http-listen", message);
  }
  const { address, family, port: bound } = server.address() as AddressInfo;
  return {
    url: `http://${family === "IPv6" ? `[${address}]` : address}:${bound}${ENDPOINT}`,
    async close() {
      const closed = new Promise((resolve) => server.close(resolve));
      server.closeAllConnections();
      await Promise.all([closed, router.close()]);
    },
  };
}
