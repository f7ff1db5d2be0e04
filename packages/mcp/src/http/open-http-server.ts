import type { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js";
import type { JSONRPCMessage, RequestId } from "@modelcontextprotocol/sdk/types.js";
import { CODES } from "../protocol/messages.js";
import { waitAtMost } from "../wait.js";
import { VIA } from "./via.js";

interface HttpServerConfig {
  readonly url: string;
  readonly headers?: Readonly<Record<string, string>> | undefined;
}

const GOODBYE_MS = 1000;
/** How long the SDK gets to deliver the last event of a stream that has ended. */
const LAST_EVENT_MS = 250;

/** The SDK's errors can quote the URL or the server's reply, and either can hold a secret. */
function withoutSecrets(error: unknown): Error {
  const { code, cause } = error as { code?: unknown; cause?: { code?: unknown } };
  if (typeof code !== "number" || code < 300) {
    return new Error(
      typeof cause?.code === "string"
        ? `The connection failed (${cause.code}). Check the url, and that the server is running.`
        : "The url gave no MCP answer. Check that it is a Streamable HTTP endpoint.",
    );
  }
  if (code < 400) return new Error(`HTTP ${code}: a redirect was not followed. Use the final url.`);
  if (code === 508) return new Error("Its url is this gateway. Remove the entry.");
  const cure = code === 401 || code === 403 ? " Check the credentials in its headers." : "";
  return new Error(`HTTP ${code}.${cure}`);
}

class HttpServerTransport implements Transport {
  onclose: Transport["onclose"];
  onerror: Transport["onerror"];
  onmessage: Transport["onmessage"];
  readonly #config: HttpServerConfig;
  #opened: Promise<StreamableHTTPClientTransport> | undefined;
  #closed: Promise<void> | undefined;
  /** HTTP requests run in parallel, so later ones wait here for the handshake. */
  #handshake: Promise<unknown> | undefined;
  #greetingId: RequestId | undefined;
  /** Requests that are lost if their stream ends. */
  readonly #unanswered = new Set<RequestId | undefined>();

  constructor(config: HttpServerConfig) {
    this.#config = config;
  }

  async start(): Promise<void> {
    await this.#open();
  }

  send(message: JSONRPCMessage): Promise<void> {
    const sent = this.#post(message);
    if ("method" in message && message.method === "notifications/initialized") {
      this.#handshake = sent.catch(() => {});
    }
    return sent;
  }

  close(): Promise<void> {
    this.#closed ??= (async () => {
      const inner = await this.#opened;
      const goodbye = inner?.terminateSession().catch(() => {});
      if (goodbye) await waitAtMost(GOODBYE_MS, goodbye);
      await inner?.close();
      this.onclose?.();
    })();
    return this.#closed;
  }

  #open(): Promise<StreamableHTTPClientTransport> {
    this.#opened ??= import("@modelcontextprotocol/sdk/client/streamableHttp.js").then(
      async (sdk) => {
        const inner = new sdk.StreamableHTTPClientTransport(new URL(this.#config.url), {
          requestInit: { headers: { via: VIA, ...this.#config.headers } },
          redirectPolicy: "same-origin",
          fetch: (url, init) => this.#fetch(url, init),
        });
        inner.onmessage = (message) => {
          if (!("method" in message)) this.#unanswered.delete(message.id);
          if ("result" in message && message.id === this.#greetingId) {
            inner.setProtocolVersion(String(message.result.protocolVersion));
            this.#greetingId = undefined;
          }
          this.onmessage?.(message);
        };
        await inner.start();
        return inner;
      },
    );
    return this.#opened;
  }

  async #post(message: JSONRPCMessage): Promise<void> {
    const [inner] = await Promise.all([this.#open(), this.#handshake]);
    const id = "method" in message && "id" in message ? message.id : undefined;
    if (id !== undefined) this.#unanswered.add(id);
    if ("method" in message) {
      if (message.method === "initialize") this.#greetingId = id;
      if (message.method === "notifications/cancelled") {
        this.#unanswered.delete(message.params?.requestId as RequestId);
      }
    }
    try {
      // The SDK reconnects to a stream that has sent a token.
      await inner.send(message, { onresumptiontoken: () => this.#unanswered.delete(id) });
    } catch (error) {
      this.#unanswered.delete(id);
      // The server has ended the session.
      if ((error as { code?: unknown }).code === 404 && inner.sessionId) this.close();
      throw withoutSecrets(error);
    }
  }

  /** The SDK waits for ever for an answer whose stream has broken, so each stream is watched. */
  async #fetch(url: string | URL, init?: RequestInit): Promise<Response> {
    const response = await fetch(url, init);
    if (init?.method !== "POST" || response.status !== 200 || !response.body) return response;
    const { readable, writable } = new TransformStream();
    const { id } = JSON.parse(String(init.body)) as { id?: RequestId };
    const failIfUnanswered = (): void => {
      if (id === undefined || !this.#unanswered.delete(id) || this.#closed) return;
      const error = { code: CODES.closed, message: "The server's connection ended too early." };
      this.onmessage?.({ jsonrpc: "2.0", id, error });
    };
    const onEnd = () => this.#unanswered.has(id) && setTimeout(failIfUnanswered, LAST_EVENT_MS);
    response.body.pipeTo(writable).then(onEnd, onEnd);
    return new Response(readable, response);
  }
}

/**
 * A transport to a Streamable HTTP server. `send` rejects when a message cannot be delivered, with
 * an error that holds neither the URL nor a header. `close` also ends the session on the server.
 */
export function openHttpServer(config: HttpServerConfig): Transport {
  return new HttpServerTransport(config);
}
