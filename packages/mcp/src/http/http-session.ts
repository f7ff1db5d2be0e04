import { randomUUID } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";
import { Readable } from "node:stream";
import { WebStandardStreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/webStandardStreamableHttp.js";
import type {
  Transport,
  TransportSendOptions,
} from "@modelcontextprotocol/sdk/shared/transport.js";
import type { JSONRPCMessage, RequestId } from "@modelcontextprotocol/sdk/types.js";
import { LIMITS } from "@personakit/core";
import { ENDPOINT } from "./admit.js";

/** What a session tells its owner. */
export interface SessionOptions {
  readonly idleMs: number;
  /** The client has sent `initialize`, which is delivered once this resolves. */
  onOpen(): Promise<void>;
  onEnd(): void;
}

/** One client's session: the SDK's transport, with bounds on its life and on unread output. */
export class HttpSession implements Transport {
  onclose: Transport["onclose"];
  onerror: Transport["onerror"];
  onmessage: Transport["onmessage"];
  readonly sessionId = randomUUID();
  /** When its last exchange ended. Undefined while one is open. */
  idleSince: number | undefined;
  readonly #idleMs: number;
  readonly #inner: WebStandardStreamableHTTPServerTransport;
  readonly #responses = new Set<ServerResponse>();
  /** The client's running requests, with their progress tokens. */
  readonly #running = new Map<RequestId, unknown>();
  #expiry: NodeJS.Timeout | undefined;
  #isClosed = false;

  constructor({ idleMs, onOpen, onEnd }: SessionOptions) {
    this.#idleMs = idleMs;
    this.#inner = new WebStandardStreamableHTTPServerTransport({
      sessionIdGenerator: () => this.sessionId,
      onsessioninitialized: onOpen,
      maxRequestBodySize: LIMITS.mcpMessageBytes,
    });
    this.#inner.onmessage = (message, extra) => {
      this.#track(message);
      this.onmessage?.(message, extra);
    };
    this.#inner.onclose = () => {
      this.#isClosed = true;
      clearTimeout(this.#expiry);
      onEnd();
      this.onclose?.();
    };
  }

  start(): Promise<void> {
    return this.#inner.start();
  }

  close(): Promise<void> {
    return this.#inner.close();
  }

  async send(message: JSONRPCMessage, options?: TransportSendOptions): Promise<void> {
    if (!("method" in message) && message.id !== undefined) this.#running.delete(message.id);
    const relatedRequestId = options?.relatedRequestId ?? this.#carrierOf(message);
    // A client that drops one request's stream keeps its session.
    await this.#inner.send(message, { relatedRequestId }).catch(() => {});
  }

  /** Serves one HTTP request, to the end of its response. */
  async handle(request: IncomingMessage, response: ServerResponse): Promise<void> {
    clearTimeout(this.#expiry);
    this.idleSince = undefined;
    this.#responses.add(response);
    response.once("close", () => this.#release(response));

    const answer = await this.#inner.handleRequest(toWebRequest(request));
    if (this.#inner.sessionId === undefined) await this.close();
    if (response.headersSent) return;
    response.writeHead(answer.status, Object.fromEntries(answer.headers)).flushHeaders();
    const reader = answer.body?.getReader();
    const cancel = () => reader?.cancel().catch(() => {});
    if (response.closed) cancel();
    else response.once("close", cancel);
    // The SDK queues without limit, so its stream is drained at once and the backlog is kept here.
    for (let chunk = await reader?.read(); chunk?.value; chunk = await reader?.read()) {
      if (this.#unreadBytes() > LIMITS.mcpMessageBytes) return this.#abandon();
      response.write(chunk.value);
    }
    response.end();
  }

  #track(message: JSONRPCMessage): void {
    if (!("method" in message)) return;
    if ("id" in message) this.#running.set(message.id, message.params?._meta?.progressToken);
    else if (message.method === "notifications/cancelled") {
      // No answer will come to end its stream.
      const id = message.params?.requestId as RequestId;
      if (this.#running.delete(id)) this.#inner.closeSSEStream(id);
    }
  }

  /** Progress must precede its result, and a client need not open a stream for other messages. */
  #carrierOf(message: JSONRPCMessage): RequestId | undefined {
    if (!("method" in message)) return undefined;
    const token = message.params?.progressToken;
    const running = [...this.#running];
    if (token !== undefined) return running.find(([, other]) => other === token)?.[0];
    const isListening = [...this.#responses].some(({ req }) => req.method === "GET");
    return isListening ? undefined : running.at(-1)?.[0];
  }

  #unreadBytes(): number {
    let bytes = 0;
    for (const response of this.#responses) bytes += response.writableLength;
    return bytes;
  }

  #abandon(): Promise<void> {
    for (const response of this.#responses) response.destroy();
    return this.close();
  }

  #release(response: ServerResponse): void {
    this.#responses.delete(response);
    if (this.#responses.size > 0 || this.#isClosed) return;
    this.idleSince = performance.now();
    this.#expiry = setTimeout(() => this.close(), this.#idleMs).unref();
  }
}

function toWebRequest(request: IncomingMessage): Request {
  const { method, headers } = request;
  return new Request(`http://localhost${ENDPOINT}`, {
    method,
    headers: headers as Record<string, string>,
    ...(method === "POST" && { body: Readable.toWeb(request) as ReadableStream, duplex: "half" }),
  });
}
