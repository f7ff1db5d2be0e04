import type { IncomingMessage, ServerResponse } from "node:http";
import { WebStandardStreamableHTTPServerTransport } from "@modelcontextprotocol/server";
import { LIMITS } from "@personakit/core";
import { isFields } from "../protocol/json.js";
import {
  CANCELLED,
  type Message,
  parseMessage,
  type RequestId,
  readMessage,
} from "../protocol/messages.js";
import { peek } from "../protocol/peek.js";
import { ENDPOINT } from "./admit.js";
import { Connection, type ConnectionOptions } from "./connection.js";
import type { Body } from "./read-body.js";
import { Reply } from "./reply.js";

/** A request of the client that has no answer yet. */
interface Running {
  readonly reply: Reply;
  readonly progressToken: unknown;
}

/**
 * One client's session in a 2025 revision. The SDK's transport judges each HTTP request. Messages
 * go around it, because it would copy each several times and queue them without limit.
 */
export class HttpSession {
  readonly connection: Connection;
  readonly #id: string;
  readonly #judge: WebStandardStreamableHTTPServerTransport;
  readonly #running = new Map<RequestId | null, Running>();
  #listener: Reply | undefined;

  constructor(id: string, options: Omit<ConnectionOptions, "onLine">) {
    this.#id = id;
    this.#judge = new WebStandardStreamableHTTPServerTransport({ sessionIdGenerator: () => id });
    this.connection = new Connection({
      ...options,
      onLine: (line) => this.#send(line),
      onEnd: () => {
        options.onEnd();
        this.#judge.close();
        this.#listener?.end();
        for (const { reply } of this.#running.values()) reply.end();
      },
    });
  }

  /** Serves one HTTP request. For the first, `admit` says whether the session may begin. */
  async handle(
    request: IncomingMessage,
    response: ServerResponse,
    body: Body | undefined,
    admit?: () => boolean,
  ): Promise<void> {
    const { method, headers } = request;
    const init = { method, headers: headers as Record<string, string> };
    const verdict = await this.#judge.handleRequest(
      new Request(`http://localhost${ENDPOINT}`, init),
      { parsedBody: body?.value },
    );
    if (!verdict.ok || method === "DELETE") {
      response.writeHead(verdict.status, Object.fromEntries(verdict.headers));
      response.end(await verdict.text());
      if (verdict.ok) await this.connection.close();
      return;
    }
    if (admit && !admit()) return this.connection.close();
    this.connection.hold(response);
    if (admit) await this.connection.open();

    const reply = verdict.body ? new Reply(response) : undefined;
    reply?.stream({ "mcp-session-id": this.#id });
    if (body) {
      for (const value of [body.value].flat()) this.#receive(value, body.bytes, reply);
      if (!reply) response.writeHead(verdict.status).end();
    } else {
      this.#listener = reply;
      // The SDK allows one such stream at a time, so it must hear of the end.
      const release = () => verdict.body?.cancel();
      if (response.closed) release();
      else response.once("close", release);
    }
    if (this.connection.isClosed) reply?.end();
  }

  #receive(value: unknown, bytes: number, reply: Reply | undefined): void {
    const message = readMessage(value);
    if ("invalid" in message) return;
    if (message.method !== undefined && message.id !== undefined && reply) {
      const { id, params } = message;
      const progressToken = isFields(params?._meta) ? params._meta.progressToken : undefined;
      this.#forget(id);
      this.#running.set(id, { reply, progressToken });
      // The SDK keeps a request until it has seen an answer.
      this.#judge.send({ jsonrpc: "2.0", id, result: {} }).catch(() => {});
    } else if (message.method === CANCELLED) this.#forget(message.params?.requestId as RequestId);
    // A batch's stream ends with its last answer, so all its requests are noted before any runs.
    queueMicrotask(() => this.connection.deliver(message, bytes));
  }

  #send(line: Buffer): void {
    const { responses } = this.connection;
    let unread = 0;
    for (const response of responses) unread += response.writableLength;
    if (unread > LIMITS.mcpMessageBytes) {
      for (const response of responses) response.destroy();
      this.connection.close();
      return;
    }
    const { id, isResult } = peek(line);
    const message = isResult && id !== undefined ? { id } : parseMessage(line);
    if ("invalid" in message) return;
    this.#carrierOf(message)?.event([line]);
    if (message.method === undefined) this.#forget(message.id);
  }

  /** Progress must precede its result, and a client need not open a stream for other messages. */
  #carrierOf(message: Message): Reply | undefined {
    if (message.method === undefined) return this.#running.get(message.id)?.reply;
    const token = message.params?.progressToken;
    const open = [...this.#running.values()].filter(({ reply }) => reply.isOpen);
    const listener = this.#listener?.isOpen ? this.#listener : undefined;
    if (token === undefined) return listener ?? open.at(-1)?.reply;
    return open.find(({ progressToken }) => progressToken === token)?.reply ?? listener;
  }

  #forget(id: RequestId | null): void {
    const { reply } = this.#running.get(id) ?? {};
    this.#running.delete(id);
    for (const other of this.#running.values()) if (other.reply === reply) return;
    reply?.end();
  }
}
