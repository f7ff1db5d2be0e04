import { randomUUID } from "node:crypto";
import { LIMITS } from "@personakit/core";
import { DISCOVER, type Era, withoutEnvelope } from "../../protocol/eras.js";
import { type Fields, isFields } from "../../protocol/json.js";
import {
  CANCELLED,
  CODES,
  failure,
  isLarge,
  type Message,
  type Notification,
  parseMessage,
  type Request,
  type RequestId,
  type Response,
  serialize,
} from "../../protocol/messages.js";
import { peek } from "../../protocol/peek.js";
import type { ModernServer } from "../eras/modern-server.js";
import type { Link, LinkReceiver } from "./link.js";
import { Pending, type Waiter } from "./pending.js";

/** Where the rest of a server's traffic goes. */
export interface UpstreamEvents {
  onMessage(message: Request | Notification): void;
  warn(code: string, message: string): void;
}

/** A message below this size is parsed whole, which costs no more than scanning it for its id. */
const PEEK_FROM_BYTES = 4096;
const MAX_NOISE_WARNINGS = 5;
const SETTINGS = new Set(["resources/subscribe", "logging/setLevel"]);
const OPEN_BRACE = 123;
/** Long enough for a silent build, and under the five minutes after which `fetch` gives up. */
const CALL_TIMEOUT_MS = 240_000;

/** The JSON-RPC conversation with one server: which request each response answers. */
export class Upstream implements LinkReceiver {
  link: Link | undefined;
  /** Why the server is gone, once it is. */
  fault: string | undefined;
  /** Present once the server has turned out to be modern. */
  modern: ModernServer | undefined;
  readonly name: string;
  readonly #events: UpstreamEvents;
  readonly #pending: Pending;
  readonly #warned = new Set<string>();
  /** The subscriptions by URI, and the log level. */
  readonly #settings = new Map<unknown, Notification>();
  #noise = 0;

  constructor(name: string, events: UpstreamEvents, timeoutMs = CALL_TIMEOUT_MS) {
    this.name = name;
    this.#events = events;
    this.#pending = new Pending({
      ms: timeoutMs,
      isPaused: () => this.link?.source?.isPaused() ?? false,
      onSilent: (id, method) => {
        const reason = `The server ${name} gave no answer and no progress for ${timeoutMs / 1000} seconds, so its ${method} request was cancelled. It may still have taken effect. To wait longer, raise --call-timeout (callTimeoutMs in the SDK).`;
        this.#abandon(id, reason, failure(id, CODES.timeout, reason));
        events.warn("server-timeout", reason);
      },
    });
  }

  get era(): Era {
    return this.modern ? "modern" : "legacy";
  }

  /** Sends a message that expects no answer. A modern server takes only cancellations. */
  send(message: Message): void {
    if (message.method === undefined) this.#pending.settleQuestion(message.id);
    if (this.modern && message.method !== CANCELLED) return;
    if (!this.#obstacle()) this.link?.send(serialize(message));
  }

  /** Sends a request, as the server's era spells it. */
  forward({ id, method, params: given }: Request, waiter: Waiter): void {
    const obstacle = this.#obstacle();
    if (obstacle) {
      waiter.answer(failure(id, CODES.closed, obstacle));
      return;
    }
    const { modern } = this;
    const params = modern?.enclose(given) ?? (method === DISCOVER ? given : withoutEnvelope(given));
    const request = { id, method, params };
    if (modern?.standIn(request, waiter)) return;
    const { link } = this;
    const line = link?.sendLarge && isLarge(request) ? undefined : serialize(request);
    this.#pending.add(request, waiter);
    if (line) link?.send(line);
    else link?.sendLarge?.(request);
  }

  /** Asks under an id that no client can guess, so the answer can never be relayed unread. */
  request(method: string, params?: Fields): { id: RequestId; response: Promise<Response> } {
    const id = randomUUID();
    if (method === "resources/unsubscribe") this.#settings.delete(params?.uri);
    else if (SETTINGS.has(method)) this.#settings.set(params?.uri, { method, params });
    return {
      id,
      response: new Promise((answer) => this.forward({ id, method, params }, { answer })),
    };
  }

  /** Tells a server that was started again what its client has set up. */
  repeatSettings(): void {
    for (const { method, params } of this.#settings.values()) this.request(method, params);
  }

  cancel(requestId: RequestId, reason?: unknown): void {
    this.#abandon(
      requestId,
      reason,
      failure(requestId, CODES.closed, "The request was cancelled."),
    );
  }

  /** Reports a fault that would come up with every request. `problem` follows the server's name. */
  warnOnce(code: string, problem: string): void {
    if (!this.#warned.has(problem)) this.#events.warn(code, `The server ${this.name} ${problem}`);
    this.#warned.add(problem);
  }

  /** Answers every waiting request with an error. */
  failAll(code: number, reason: string): void {
    this.#pending.dropQuestions();
    for (const id of this.#pending.ids) this.#answer(failure(id, code, reason));
  }

  receive(line: Buffer): void {
    if (line.length >= PEEK_FROM_BYTES) {
      const { id, isResult } = peek(line);
      if (isResult && id !== undefined && this.#relay(id, line)) return;
    }
    const message = parseMessage(line);
    if ("invalid" in message) this.#ignore(line, message.invalid.id);
    else if (message.method !== undefined) {
      this.#pending.hear(message);
      const heard = this.modern && message.id === undefined ? this.modern.hear(message) : message;
      if (heard) this.#events.onMessage(heard);
    } else if (message.id === null) this.#ignore(line, null);
    else if (line[0] !== OPEN_BRACE || !this.#relay(message.id, line)) this.#answer(message);
  }

  receiveOversized(ends: Buffer): void {
    const reason = `The server ${this.name} sent a message over the limit of ${LIMITS.mcpMessageBytes} bytes. Ask for less at a time.`;
    this.#events.warn("message-too-large", reason);
    const { id, isResult } = peek(ends);
    if (!isResult) return;
    if (id === undefined) this.failAll(CODES.internal, reason);
    else this.#answer(failure(id, CODES.internal, reason));
  }

  undelivered(message: unknown, cause: string): void {
    if (!isFields(message) || message.method === undefined) return;
    const reason = `The server ${this.name} cannot be reached: ${cause}`;
    this.#answer(failure(message.id as RequestId, CODES.closed, reason));
  }

  /** Requests to a server that is not reading fail, because pausing the client would stall the others. */
  #obstacle(): string | undefined {
    if (this.fault || (this.link?.backlog() ?? 0) <= LIMITS.mcpMessageBytes) return this.fault;
    return `The server ${this.name} is not reading its requests. Try again later.`;
  }

  #abandon(requestId: RequestId, reason: unknown, answer: Response): void {
    if (!this.#pending.waiter(requestId)) return;
    this.send({ method: CANCELLED, params: { requestId, reason } });
    this.#answer(answer);
  }

  #relay(id: RequestId, line: Buffer): boolean {
    const isTaken = this.#pending.waiter(id)?.relay?.(line) ?? false;
    if (isTaken) this.#pending.delete(id);
    return isTaken;
  }

  #answer(response: Response): void {
    const { id } = response;
    const waiter = id === null ? undefined : this.#pending.waiter(id);
    if (id === null || !waiter) return;
    this.#pending.delete(id);
    waiter.answer(response);
  }

  #ignore(line: Buffer, id: RequestId | null): void {
    // A JSON log line may have an id too, so only what looks like a response ends a request.
    if (line.includes('"jsonrpc"') && peek(line).isResult) {
      const reason = `The server ${this.name} sent a malformed result.`;
      this.#answer(failure(id, CODES.internal, reason));
    }
    if (++this.#noise > MAX_NOISE_WARNINGS) return;
    const text = JSON.stringify(line.toString("utf8", 0, 200).trim());
    const last = this.#noise === MAX_NOISE_WARNINGS ? " More such lines will not be reported." : "";
    const message = `Ignored a line from the server ${this.name} that is no MCP message or answer: ${text}. Servers must log to stderr.${last}`;
    this.#events.warn("server-noise", message);
  }
}
