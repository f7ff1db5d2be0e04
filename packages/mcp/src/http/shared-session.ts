import type { IncomingHttpHeaders, ServerResponse } from "node:http";
import {
  LOG_LEVEL_META_KEY,
  ProtocolErrorCode,
  SUBSCRIPTION_ID_META_KEY,
} from "@modelcontextprotocol/server";
import { LIMITS } from "@personakit/core";
import { LISTEN, metaOf } from "../protocol/eras.js";
import { type Fields, isFields, stringifyJson } from "../protocol/json.js";
import {
  CANCELLED,
  CODES,
  failure,
  type Notification,
  parseMessage,
  type Request,
  type RequestId,
  type Response,
  serialize,
} from "../protocol/messages.js";
import { peek } from "../protocol/peek.js";
import { Connection, type ConnectionOptions } from "./connection.js";
import {
  checkArgumentHeaders,
  HEADER_MISMATCH,
  type MirroredArgument,
  mirroredArguments,
} from "./mirrored-headers.js";
import { type Pieces, Reply } from "./reply.js";

/** A request that has no answer yet. It keeps none of the arguments, which may be large. */
interface Exchange {
  /** The client's own. */
  readonly id: RequestId;
  readonly method: string;
  readonly meta: Fields;
  readonly reply?: Reply;
  onAnswer?(): void;
}

const LIST_TOOLS = "tools/list";
/** The errors that have an HTTP status of their own. */
const STATUSES = new Map<unknown, number>([
  [CODES.method, 404],
  [HEADER_MISMATCH, 400],
  [ProtocolErrorCode.MissingRequiredClientCapability, 400],
  [ProtocolErrorCode.UnsupportedProtocolVersion, 400],
]);

/**
 * The 2026 requests of all clients with the same capabilities, as one session of the gateway.
 * Clients choose the same ids and progress tokens, so each request gets a number for both.
 */
export class SharedSession {
  readonly connection: Connection;
  readonly #exchanges = new Map<unknown, Exchange>();
  /** By tool, from the lists that have passed. Undefined before the first. */
  #mirrored: Map<unknown, MirroredArgument[]> | undefined;
  #opened: Promise<void> | undefined;
  #lastId = 0;

  constructor(options: Omit<ConnectionOptions, "onLine">) {
    this.connection = new Connection({
      ...options,
      onLine: (line) => this.#send(line),
      onEnd: () => {
        options.onEnd();
        for (const id of [...this.#exchanges.keys()]) this.#fail(id, "The gateway is closing.");
      },
    });
  }

  /** Serves one request. Closing its response cancels it. */
  async handle(
    request: Request,
    bytes: number,
    headers: IncomingHttpHeaders,
    response: ServerResponse,
  ): Promise<void> {
    this.connection.hold(response);
    this.#opened ??= this.connection.open();
    await this.#opened;
    const { id, method, params = {} } = request;
    const meta = metaOf(params);
    const reply = new Reply(response);
    if (method === "tools/call") {
      if (!this.#mirrored) await this.#listTools(meta);
      const mirrored = this.#mirrored?.get(params.name) ?? [];
      const fault = checkArgumentHeaders(headers, mirrored, params.arguments);
      if (fault) return reply.finish([serialize(failure(id, HEADER_MISMATCH, fault))], 400);
    }
    if (!reply.isOpen) return;
    this.#cancelOnClose(response, this.#begin({ id, method, meta, reply }, params, bytes));
  }

  #cancelOnClose(response: ServerResponse, requestId: number): void {
    response.once("close", () => {
      if (!this.#exchanges.delete(requestId)) return;
      const reason = "The client closed the request.";
      this.connection.deliver({ method: CANCELLED, params: { requestId, reason } });
    });
  }

  #begin(exchange: Exchange, params: Fields, bytes: number): number {
    const id = ++this.#lastId;
    const { method, meta } = exchange;
    const _meta = meta.progressToken === undefined ? meta : { ...meta, progressToken: id };
    this.#exchanges.set(id, exchange);
    if (this.connection.isClosed) this.#fail(id, "The gateway is closing.");
    else this.connection.deliver({ id, method, params: { ...params, _meta } }, bytes);
    return id;
  }

  /** A client may call a tool that it listed before this session began. */
  #listTools(meta: Fields): Promise<void> {
    return new Promise((onAnswer) => {
      this.#begin({ id: 0, method: LIST_TOOLS, meta, onAnswer }, {}, 0);
    });
  }

  #send(line: Buffer): void {
    const { id, isResult } = peek(line);
    const exchange = isResult ? this.#exchanges.get(id) : undefined;
    if (exchange?.reply && exchange.method === "tools/call") {
      this.#exchanges.delete(id);
      exchange.reply.finish(withId(line, exchange.id));
      return;
    }
    const message = parseMessage(line);
    if ("invalid" in message) this.#fail(id, String(message.invalid.error?.message));
    else if (message.method === undefined) this.#answer(message.id, message);
    else if (message.id === undefined) this.#notify(message);
    else
      this.connection.deliver(failure(message.id, CODES.method, "The client takes no requests."));
  }

  #fail(ownId: unknown, reason: string): void {
    this.#answer(ownId, failure(null, CODES.closed, reason));
  }

  #answer(ownId: unknown, { result, error }: Response): void {
    const exchange = this.#exchanges.get(ownId);
    if (!exchange) return;
    this.#exchanges.delete(ownId);
    const { id, method, reply } = exchange;
    if (method === LIST_TOOLS && Array.isArray(result?.tools)) {
      this.#mirrored ??= new Map();
      for (const tool of result.tools.filter(isFields)) {
        this.#mirrored.set(tool.name, mirroredArguments(tool.inputSchema));
      }
    }
    const line = serialize({ id, result: result && retag(result, id), error });
    reply?.finish([line], STATUSES.get(error?.code));
    exchange.onAnswer?.();
  }

  #notify({ method, params = {} }: Notification): void {
    if (method === CANCELLED) {
      this.#fail(params.requestId, "The server ended the request.");
      return;
    }
    const { id, meta, reply } = this.#subjectOf(method, params) ?? {};
    if (id === undefined || !reply) return;
    const token = "progressToken" in params && { progressToken: meta?.progressToken };
    if (reply.unreadBytes > LIMITS.mcpMessageBytes) reply.abandon();
    else reply.event([serialize({ method, params: { ...retag(params, id), ...token } })]);
  }

  /** The request that a notification is about. In doubt there is none: it may be another client's. */
  #subjectOf(method: string, params: Fields): Exchange | undefined {
    const subscription = metaOf(params)[SUBSCRIPTION_ID_META_KEY];
    if (subscription !== undefined) return this.#exchanges.get(subscription);
    if (method === "notifications/progress") {
      const exchange = this.#exchanges.get(params.progressToken);
      return exchange?.meta.progressToken === undefined ? undefined : exchange;
    }
    if (method !== "notifications/message") return undefined;
    const [only, other] = [...this.#exchanges.values()].filter((one) => one.method !== LISTEN);
    return !other && only?.meta[LOG_LEVEL_META_KEY] !== undefined ? only : undefined;
  }
}

/** Gives a subscription's message the id that the client knows. */
function retag(fields: Fields, id: RequestId): Fields {
  const meta = metaOf(fields);
  if (meta[SUBSCRIPTION_ID_META_KEY] === undefined) return fields;
  return { ...fields, _meta: { ...meta, [SUBSCRIPTION_ID_META_KEY]: id } };
}

/** Replaces the number that `peek` found at one end of a result. */
function withId(line: Buffer, id: RequestId): Pieces {
  const first = line.indexOf('"id":');
  const start = first < line.indexOf('"result":') ? first : line.lastIndexOf('"id":');
  const old = /^"id": ?\d+/.exec(line.toString("latin1", start, start + 32))?.[0] ?? "";
  return [line.subarray(0, start), `"id":${stringifyJson(id)}`, line.subarray(start + old.length)];
}
