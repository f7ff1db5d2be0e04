import { randomUUID } from "node:crypto";
import { LIMITS } from "@personakit/core";
import type { Fields } from "../protocol/json.js";
import {
  CODES,
  failure,
  type Message,
  type Notification,
  parseMessage,
  type Request,
  type RequestId,
  type Response,
  type Send,
  serialize,
} from "../protocol/messages.js";
import { peek } from "../protocol/peek.js";

/** Takes a response in place of the client. */
export type Intercept = (response: Response) => void;

/** Where an upstream's traffic goes. */
export interface UpstreamLinks {
  readonly toServer: Send;
  readonly toClient: Send;
  /** A request or notification from the server. */
  onMessage(message: Request | Notification): void;
  /** No request is waiting for an answer. */
  onIdle(): void;
  warn(code: string, message: string): void;
}

/** Below this, parsing costs no more than peeking. */
const PEEK_FROM_BYTES = 4096;
const MAX_NOISE_WARNINGS = 5;
const OPEN_BRACE = 123;

/** The JSON-RPC conversation with one server: which request each response answers. */
export class Upstream {
  readonly #links: UpstreamLinks;
  /** Null for a request whose response goes to the client untouched. */
  readonly #pending = new Map<RequestId, Intercept | null>();
  #noise = 0;

  constructor(
    readonly name: string,
    links: UpstreamLinks,
  ) {
    this.#links = links;
  }

  get isIdle(): boolean {
    return this.#pending.size === 0;
  }

  isPending(id: RequestId): boolean {
    return this.#pending.has(id);
  }

  /** Sends a message that expects no answer. */
  send(message: Message): void {
    this.#links.toServer(serialize(message));
  }

  /** Sends a client's request. */
  forward(request: Request, intercept?: Intercept): void {
    const line = serialize(request);
    this.#pending.set(request.id, intercept ?? null);
    this.#links.toServer(line);
  }

  /** Makes a request of the gateway's own, under an id that no client can guess. */
  request(method: string, params?: Fields): Promise<Response> {
    return new Promise((resolve) => this.forward({ id: randomUUID(), method, params }, resolve));
  }

  /** Stops waiting for a cancelled request. An intercepted one keeps its id, so it cannot be reused. */
  forget(id: RequestId): void {
    if (this.#pending.get(id) === null) this.#settle(id);
  }

  /** Answers every waiting request with an error. */
  failAll(code: number, reason: string): void {
    for (const id of [...this.#pending.keys()]) this.#answer(failure(id, code, reason));
  }

  receive(line: Buffer): void {
    if (line.length >= PEEK_FROM_BYTES) {
      const { id, isResult } = peek(line);
      if (isResult && id !== undefined && this.#pending.get(id) === null) {
        this.#links.toClient(line);
        this.#settle(id);
        return;
      }
    }
    const message = parseMessage(line);
    if ("invalid" in message) this.#ignore(line, message.invalid.id);
    else if (message.method !== undefined) this.#links.onMessage(message);
    else if (message.id === null) this.#ignore(line, null);
    else this.#answer(message, line[0] === OPEN_BRACE ? line : undefined);
  }

  receiveOversized(ends: Buffer): void {
    const reason = `The server ${this.name} sent a message over the limit of ${LIMITS.mcpMessageBytes} bytes. Ask for less at a time.`;
    this.#links.warn("message-too-large", reason);
    const { id, isResult } = peek(ends);
    if (!isResult) return;
    if (id === undefined) this.failAll(CODES.internal, reason);
    else this.#answer(failure(id, CODES.internal, reason));
  }

  #answer(response: Response, line?: Buffer): void {
    const { id } = response;
    if (id === null || !this.#pending.has(id)) return;
    const intercept = this.#pending.get(id);
    if (intercept) intercept(response);
    else this.#links.toClient(line ?? serialize(response));
    this.#settle(id);
  }

  #settle(id: RequestId): void {
    this.#pending.delete(id);
    if (this.isIdle) this.#links.onIdle();
  }

  #ignore(line: Buffer, id: RequestId | null): void {
    // A JSON log line may have an id too, so only a would-be response ends a request.
    if (line.includes('"jsonrpc"') && peek(line).isResult) {
      this.#answer(failure(id, CODES.internal, `The server ${this.name} sent a malformed result.`));
    }
    if (++this.#noise > MAX_NOISE_WARNINGS) return;
    const text = JSON.stringify(line.toString("utf8", 0, 200).trim());
    const last = this.#noise === MAX_NOISE_WARNINGS ? " More such lines will not be reported." : "";
    const message = `Ignored a line from the server ${this.name} that is no MCP message or answer: ${text}. Servers must log to stderr.${last}`;
    this.#links.warn("server-noise", message);
  }
}
