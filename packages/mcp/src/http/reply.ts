import type { OutgoingHttpHeaders, ServerResponse } from "node:http";
import { CODES, failure, type Response, serialize } from "../protocol/messages.js";
import type { Rejection } from "./admit.js";

/** One line of JSON, in pieces so that a large one is never copied. */
export type Pieces = readonly (string | Buffer)[];

const KEEP_ALIVE_MS = 15_000;
/** How long a client may take no byte of a finished reply. */
const UNREAD_MS = 60_000;
const STREAM_HEADERS = {
  "content-type": "text/event-stream",
  "cache-control": "no-cache, no-transform",
  "x-accel-buffering": "no",
};

/** Refuses a request whose body may be unread, and so closes its connection. */
export function reject(response: ServerResponse, rejection: Rejection): void {
  const [status, reason, code = CODES.closed] = rejection;
  if (status === 401) response.setHeader("www-authenticate", "Bearer");
  if (status === 405) response.setHeader("allow", "POST");
  response.setHeader("connection", "close");
  answerWith(response, status, failure(null, code, reason));
}

/** Answers with one message of the endpoint's own. */
export function answerWith(response: ServerResponse, status: number, message: Response): void {
  response.writeHead(status, { "content-type": "application/json" }).end(serialize(message));
}

/** An HTTP response that carries messages: one as JSON, or any number as events. */
export class Reply {
  readonly #response: ServerResponse;
  readonly #keepAlive: NodeJS.Timeout;

  constructor(response: ServerResponse) {
    this.#response = response;
    this.#keepAlive = setInterval(() => {
      this.stream();
      this.#write([": keep-alive\n\n"]);
    }, KEEP_ALIVE_MS).unref();
    if (response.closed) clearInterval(this.#keepAlive);
    else response.once("close", () => clearInterval(this.#keepAlive));
  }

  get isOpen(): boolean {
    return !this.#response.writableEnded && !this.#response.destroyed;
  }

  get unreadBytes(): number {
    return this.#response.writableLength;
  }

  abandon(): void {
    this.#response.destroy();
  }

  /** Makes it an event stream, if it is not one yet. */
  stream(headers?: OutgoingHttpHeaders): void {
    if (this.#response.headersSent) return;
    this.#response.writeHead(200, { ...STREAM_HEADERS, ...headers }).flushHeaders();
  }

  event(line: Pieces): void {
    this.stream();
    this.#write(["event: message\ndata: ", ...line.map(withoutReturns), "\n"]);
  }

  /** Sends the last message. The status counts only if it is also the first. */
  finish(line: Pieces, status = 200): void {
    if (this.#response.headersSent) this.event(line);
    else {
      const length = line.reduce((sum, piece) => sum + Buffer.byteLength(piece), 0);
      const headers = { "content-type": "application/json", "content-length": length };
      this.#response.writeHead(status, headers);
      this.#write(line);
    }
    this.end();
  }

  end(): void {
    clearInterval(this.#keepAlive);
    if (!this.isOpen) return;
    this.stream();
    if (this.#response.end().writableLength > 0) this.#response.setTimeout(UNREAD_MS);
  }

  #write(pieces: Pieces): void {
    if (this.isOpen) for (const piece of pieces) this.#response.write(piece);
  }
}

/** A carriage return is only white space in JSON, but it would end an event's line. */
function withoutReturns(piece: string | Buffer): string | Buffer {
  if (typeof piece === "string" || !piece.includes(13)) return piece;
  return Buffer.from(piece.map((byte) => (byte === 13 ? 32 : byte)));
}
