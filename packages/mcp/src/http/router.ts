import { randomUUID } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";
import {
  CLIENT_CAPABILITIES_META_KEY,
  classifyInboundRequest,
  UnsupportedProtocolVersionError,
} from "@modelcontextprotocol/server";
import { MODERN_VERSION, metaOf } from "../protocol/eras.js";
import { isFields } from "../protocol/json.js";
import { type Request, readMessage } from "../protocol/messages.js";
import type { Connectable } from "./connection.js";
import { HttpSession } from "./http-session.js";
import { checkStandardHeaders, HEADER_MISMATCH } from "./mirrored-headers.js";
import { type Body, readBody } from "./read-body.js";
import { answerWith, reject } from "./reply.js";
import { SharedSession } from "./shared-session.js";

/** What `serveHttp` was given. */
export interface RouterOptions {
  readonly gateway: Connectable;
  readonly maxSessions: number;
  readonly idleMs: number;
}

/** Gives each HTTP request to its session, and bounds how many sessions there are. */
export class Router {
  readonly #options: RouterOptions;
  /** Those of 2025 by their id, and those of 2026 by their clients' capabilities. */
  readonly #sessions = new Map<string, HttpSession | SharedSession>();

  constructor(options: RouterOptions) {
    this.#options = options;
  }

  async route(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const headers = request.headers as Record<string, string | undefined>;
    if (request.method !== "POST") {
      if (headers["mcp-protocol-version"] === MODERN_VERSION)
        return reject(response, [405, "Use POST."]);
      return this.#toSession(request, response);
    }
    const body = await readBody(request);
    if (!("value" in body)) return reject(response, body);
    const route = classifyInboundRequest({
      httpMethod: request.method,
      protocolVersionHeader: headers["mcp-protocol-version"],
      mcpMethodHeader: headers["mcp-method"],
      body: body.value,
    });
    if (route.kind === "legacy") return this.#toSession(request, response, body);

    const read = readMessage(body.value);
    const id = ("invalid" in read ? read.invalid.id : read.id) ?? null;
    const refuse = ({ code, message, data }: { code: number; message: string; data?: unknown }) =>
      answerWith(response, 400, { id, error: { code, message, data } });
    if (route.kind === "reject") return refuse(route);
    const { revision: requested = "unknown" } = route.classification;
    if (requested !== MODERN_VERSION) {
      return refuse(
        new UnsupportedProtocolVersionError({ supported: [MODERN_VERSION], requested }),
      );
    }
    // Nothing says whose request a notification is about, so none is acted on.
    if (route.messageKind === "notification") return void response.writeHead(202).end();
    const message = read as Request;
    const fault = checkStandardHeaders(headers, message);
    if (fault) return refuse({ code: HEADER_MISMATCH, message: fault });
    await this.#sharedSession(message, response)?.handle(message, body.bytes, headers, response);
  }

  async close(): Promise<void> {
    await Promise.all([...this.#sessions.values()].map(({ connection }) => connection.close()));
  }

  async #toSession(request: IncomingMessage, response: ServerResponse, body?: Body): Promise<void> {
    const given = request.headers["mcp-session-id"];
    if (given === undefined) {
      const id = randomUUID();
      const session = new HttpSession(id, this.#optionsFor(id));
      return session.handle(request, response, body, () => this.#admit(id, session, response));
    }
    const session = this.#sessions.get(String(given));
    if (session instanceof HttpSession) return session.handle(request, response, body);
    reject(response, [404, "The session has ended. Initialize a new one."]);
  }

  #sharedSession({ params }: Request, response: ServerResponse): SharedSession | undefined {
    const key = JSON.stringify(metaOf(params)[CLIENT_CAPABILITIES_META_KEY], sortKeys);
    const known = this.#sessions.get(key);
    if (known instanceof SharedSession) return known;
    const session = new SharedSession(this.#optionsFor(key));
    return this.#admit(key, session, response) ? session : undefined;
  }

  #optionsFor(key: string) {
    return { ...this.#options, onEnd: () => this.#sessions.delete(key) };
  }

  /** Makes room for a session, or refuses its request. */
  #admit(key: string, session: HttpSession | SharedSession, response: ServerResponse): boolean {
    const { maxSessions } = this.#options;
    if (this.#sessions.size >= maxSessions) {
      const idle = [...this.#sessions.values()]
        .map(({ connection }) => connection)
        .filter(({ idleSince }) => idleSince !== undefined);
      idle.sort((a, b) => Number(a.idleSince) - Number(b.idleSince))[0]?.close();
    }
    if (this.#sessions.size >= maxSessions) {
      const reason = `All ${maxSessions} sessions are in use. Close one, or raise --max-sessions (maxSessions in the SDK).`;
      reject(response, [503, reason]);
      return false;
    }
    this.#sessions.set(key, session);
    return true;
  }
}

function sortKeys(_: string, value: unknown): unknown {
  if (!isFields(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}
