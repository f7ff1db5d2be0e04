import type { ServerResponse } from "node:http";
import type { Transport } from "@modelcontextprotocol/server";
import { Sessions } from "../gateway/create-gateway.js";
import { limitDepth } from "../protocol/limit-depth.js";
import { type Message, parseLine, type Send, serialize, toLine } from "../protocol/messages.js";

/** A gateway, or anything else that serves a transport. */
export interface Connectable {
  connect(transport: Transport): unknown;
}

/** What a connection needs of its endpoint. */
export interface ConnectionOptions {
  readonly gateway: Connectable;
  readonly idleMs: number;
  /** Takes what the gateway sends. */
  onLine(line: Buffer): void;
  onEnd(): void;
}

interface Peer {
  deliver(message: Message, bytes: number): void;
  end(): unknown;
}

/** One session of the gateway, which lasts while HTTP requests use it and for `idleMs` more. */
export class Connection {
  /** When its last exchange ended. Undefined while one is open. */
  idleSince: number | undefined;
  isClosed = false;
  /** Those that are open, or not yet read to their end. */
  readonly responses = new Set<ServerResponse>();
  readonly #options: ConnectionOptions;
  #peer: Peer | undefined;
  #expiry: NodeJS.Timeout | undefined;

  constructor(options: ConnectionOptions) {
    this.#options = options;
  }

  async open(): Promise<void> {
    const { gateway, onLine } = this.#options;
    const send: Send = (line) => onLine(typeof line === "string" ? Buffer.from(line) : line);
    const close = () => this.close();
    try {
      if (gateway instanceof Sessions) this.#peer = openSession(gateway, send, close);
      else this.#peer = await openTransport(gateway, send, close);
    } catch (error) {
      await close();
      throw error;
    }
    if (this.isClosed) await this.#peer.end();
  }

  deliver(message: Message, bytes = 0): void {
    if (!this.isClosed) this.#peer?.deliver(message, bytes);
  }

  /** Counts the connection as busy until the response closes. */
  hold(response: ServerResponse): void {
    clearTimeout(this.#expiry);
    this.idleSince = undefined;
    this.responses.add(response);
    if (response.closed) this.#release(response);
    else response.once("close", () => this.#release(response));
  }

  async close(): Promise<void> {
    if (this.isClosed) return;
    this.isClosed = true;
    clearTimeout(this.#expiry);
    this.#options.onEnd();
    await this.#peer?.end();
  }

  #release(response: ServerResponse): void {
    this.responses.delete(response);
    if (this.responses.size > 0 || this.isClosed) return;
    this.idleSince = performance.now();
    this.#expiry = setTimeout(() => this.close(), this.#options.idleMs).unref();
  }
}

/** Our own gateway gives its results as bytes, which are passed on unparsed. */
function openSession(gateway: Sessions, send: Send, hangUp: () => unknown): Peer {
  const warn = (code: string, message: string): void => session.warn(code, message);
  // No server is paused for a slow client, which may share it with others.
  const session = gateway.open({ send: limitDepth(send, warn), onSource() {} }, hangUp);
  return {
    deliver: (message, bytes) => session.accept(message, bytes),
    end: () => gateway.end(session),
  };
}

async function openTransport(to: Connectable, send: Send, hangUp: () => unknown): Promise<Peer> {
  const transport: Transport = {
    start: async () => {},
    send: async (message) => send(toLine(message)),
    close: async () => void (await hangUp()),
  };
  await to.connect(transport);
  return {
    deliver: (message) => transport.onmessage?.(parseLine(serialize(message))),
    end: () => transport.onclose?.(),
  };
}
