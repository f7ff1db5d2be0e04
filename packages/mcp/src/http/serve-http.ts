import { once } from "node:events";
import type { IncomingMessage, ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js";
import { PersonaError } from "@personakit/core";
import { CODES, failure, serialize } from "../protocol/messages.js";
import { ENDPOINT, findRejection, isLoopback, type Rejection } from "./admit.js";
import type { HttpSession } from "./http-session.js";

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

function reject(response: ServerResponse, [status, reason]: Rejection): void {
  if (status === 401) response.setHeader("www-authenticate", "Bearer");
  response.writeHead(status, { "content-type": "application/json", connection: "close" });
  response.end(serialize(failure(null, CODES.closed, reason)));
}

/**
 * Serves a gateway over Streamable HTTP. Resolves once it listens.
 *
 * @throws PersonaError when the address needs a token or cannot be bound.
 */
export async function serveHttp(
  gateway: { connect(transport: Transport): unknown },
  options: ServeHttpOptions,
): Promise<HttpEndpoint> {
  const { port, token, host = "127.0.0.1", maxSessions = 32, idleMs = 30 * 60_000 } = options;
  if (!token && !isLoopback(host)) {
    const message = `Other machines could reach ${JSON.stringify(host)}, so it needs a bearer token. Give one (PERSONA_MCP_TOKEN for the persona command), or use 127.0.0.1.`;
    throw PersonaError.of("http-token", message);
  }
  // Loaded here, so that a gateway on stdio never pays for them.
  const { createServer } = await import("node:http");
  const sdk = await import("./http-session.js");
  const sessions = new Map<string, HttpSession>();

  function newSession(response: ServerResponse): HttpSession {
    const session: HttpSession = new sdk.HttpSession({
      idleMs,
      onEnd: () => sessions.delete(session.sessionId),
      async onOpen() {
        if (sessions.size >= maxSessions) longestIdle(sessions)?.close();
        if (sessions.size >= maxSessions) {
          reject(response, [503, `All ${maxSessions} sessions are in use. Close one.`]);
          return session.close();
        }
        sessions.set(session.sessionId, session);
        await gateway.connect(session);
      },
    });
    return session;
  }

  async function route(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const rejection = findRejection(request, { host, token });
    if (rejection) return reject(response, rejection);
    const id = request.headers["mcp-session-id"];
    const session = id === undefined ? newSession(response) : sessions.get(String(id));
    if (!session) return reject(response, [404, "The session has ended. Initialize a new one."]);
    await session.handle(request, response);
  }

  const server = createServer((request, response) => {
    route(request, response).catch(() => {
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
      await Promise.all([closed, ...[...sessions.values()].map((session) => session.close())]);
    },
  };
}

function longestIdle(sessions: Map<string, HttpSession>): HttpSession | undefined {
  const idle = [...sessions.values()].filter(({ idleSince }) => idleSince !== undefined);
  return idle.sort((a, b) => Number(a.idleSince) - Number(b.idleSince))[0];
}
