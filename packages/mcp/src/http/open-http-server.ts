import type {
  JSONRPCMessage,
  JSONRPCRequest,
  RequestId,
  StreamableHTTPClientTransport,
  Transport,
} from "@modelcontextprotocol/client";
import type { ServerUrl } from "../gateway/types.js";
import { Authorizer, usesOAuth } from "../oauth/authorizer.js";
import type { Fields } from "../protocol/json.js";
import { CANCELLED, CODES, INITIALIZED } from "../protocol/messages.js";
import { waitAtMost } from "../wait.js";
import { errorInBody, statusOf, withoutSecrets } from "./http-failure.js";
import { RequestStreams } from "./request-streams.js";
import { VIA } from "./via.js";

/** A request that has no response yet. */
interface OpenRequest {
  readonly method: string;
  /** Whether the response can come after the reply to its POST has begun. */
  isAnsweredLater: boolean;
}

const GOODBYE_MS = 1000;
const ENDED_EARLY = { code: CODES.closed, message: "The server's connection ended too early." };
const UNREADABLE = { code: CODES.internal, message: "The server's response nests too deep." };

class HttpServerTransport implements Transport {
  onclose: Transport["onclose"];
  onerror: Transport["onerror"];
  onmessage: Transport["onmessage"];
  readonly #config: ServerUrl;
  readonly #authorizer: Authorizer | undefined;
  readonly #unanswered = new Map<unknown, OpenRequest>();
  readonly #streams = new RequestStreams();
  #opened: Promise<StreamableHTTPClientTransport> | undefined;
  #closed: Promise<void> | undefined;
  /** HTTP requests run in parallel, so later ones wait here for the handshake. */
  #handshake: Promise<unknown> | undefined;
  /** Whether the latest request was of the 2026 revision. */
  #isModern = false;

  constructor(config: ServerUrl) {
    this.#config = config;
    this.#authorizer = usesOAuth(config) ? new Authorizer(config) : undefined;
  }

  async start(): Promise<void> {
    await this.#open();
  }

  async send(message: JSONRPCMessage): Promise<void> {
    if (!("method" in message)) return this.#post(message);
    if ("id" in message) return this.#request(message);
    if (message.method === CANCELLED) {
      const id = message.params?.requestId;
      this.#unanswered.delete(id);
      if (this.#streams.close(id) || this.#isModern) return;
    }
    const sent = this.#post(message);
    if (message.method === INITIALIZED) this.#handshake = sent.catch(() => {});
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
    this.#opened ??= import("@modelcontextprotocol/client").then(async (sdk) => {
      const inner = new sdk.StreamableHTTPClientTransport(new URL(this.#config.url), {
        requestInit: { headers: { via: VIA, ...this.#config.headers } },
        redirectPolicy: "same-origin",
        fetch: (url, init) => this.#fetch(url, init),
      });
      inner.onmessage = (message) => {
        this.#streams.hear(message);
        if ("result" in message && this.#unanswered.get(message.id)?.method === "initialize") {
          inner.setProtocolVersion(String(message.result.protocolVersion));
        }
        const isResponse = !("method" in message);
        const wasOpen = isResponse && this.#unanswered.delete(message.id);
        try {
          this.#deliver(message);
        } catch {
          // The SDK would swallow this, and the request would wait for ever.
          if (wasOpen) this.#deliver({ jsonrpc: "2.0", id: message.id, error: UNREADABLE });
        }
      };
      await inner.start();
      return inner;
    });
    return this.#opened;
  }

  async #post(message: JSONRPCMessage): Promise<void> {
    const [inner] = await Promise.all([this.#open(), this.#handshake]);
    await inner.send(message).catch((error) => this.#reject(inner, error));
  }

  async #request(request: JSONRPCRequest): Promise<void> {
    const { id, method } = request;
    const stream = this.#streams.begin(request);
    this.#isModern = stream !== undefined;
    const open = { method, isAnsweredLater: false };
    this.#unanswered.set(id, open);
    // The id can be in use again by the time that an answered request's stream ends.
    const fail = (error: Fields): void => {
      if (this.#unanswered.get(id) !== open || this.#closed) return;
      this.#unanswered.delete(id);
      this.#streams.close(id);
      this.#deliver({ jsonrpc: "2.0", id, error } as JSONRPCMessage);
    };
    const [inner] = await Promise.all([this.#open(), this.#handshake]);
    try {
      await inner.send(request, {
        ...stream,
        onRequestStreamEnd: () => fail(ENDED_EARLY),
      });
      if (!open.isAnsweredLater) fail(ENDED_EARLY);
    } catch (error) {
      if (stream?.requestSignal.aborted) return;
      const answer = stream && errorInBody(error);
      if (answer) return fail(answer);
      this.#unanswered.delete(id);
      this.#streams.close(id);
      this.#reject(inner, error);
    }
  }

  #deliver(message: JSONRPCMessage): void {
    this.onmessage?.(this.#authorizer?.hideTokens(message) ?? message);
  }

  #reject(inner: StreamableHTTPClientTransport, error: unknown): never {
    // The server has ended the session.
    if (statusOf(error) === 404 && inner.sessionId) this.close();
    throw withoutSecrets(error);
  }

  /** The SDK says when a stream ends, but not whether a reply was a stream. */
  async #fetch(url: string | URL, init?: RequestInit): Promise<Response> {
    const response = await (this.#authorizer?.fetch(url, init) ?? fetch(url, init));
    const isStream = /^text\/event-stream/i.test(response.headers.get("content-type") ?? "");
    // Some servers of the 2025 revisions accept a request, and answer on their own stream.
    if (init?.method === "POST" && (isStream || (response.status === 202 && !this.#isModern))) {
      const { id, method } = JSON.parse(String(init.body)) as { id?: RequestId; method?: string };
      const open = method && this.#unanswered.get(id);
      if (open) open.isAnsweredLater = true;
    }
    return response;
  }
}

/**
 * A transport to a Streamable HTTP server, for messages of any revision. `send` rejects when a
 * message cannot be delivered, with an error that holds neither the URL nor a header. `close` also
 * ends the session on the server.
 */
export function openHttpServer(config: ServerUrl): Transport {
  return new HttpServerTransport(config);
}
