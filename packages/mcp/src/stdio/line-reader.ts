import { LIMITS } from "@personakit/core";
import { END_BYTES } from "../protocol/peek.js";

/** Takes the messages of one peer. */
export interface Receiver {
  /** One message, with its newline. */
  receive(line: Buffer): void;
  /** The two ends of a message over the limit, joined. Its middle was never kept. */
  receiveOversized(ends: Buffer): void;
}

const NEWLINE = 10;

/** Cuts a byte stream into lines. Unlike the SDK's reader, it copies a line at most once. */
export class LineReader {
  readonly #receiver: Receiver;
  #pieces: Buffer[] = [];
  #bytes = 0;

  constructor(receiver: Receiver) {
    this.#receiver = receiver;
  }

  push(chunk: Buffer): void {
    for (let start = 0; start < chunk.length; ) {
      const end = chunk.indexOf(NEWLINE, start) + 1;
      const piece = chunk.subarray(start, end || chunk.length);
      start += piece.length;
      this.#pieces.push(piece);
      this.#bytes += piece.length;
      const oversized = this.#bytes - (end ? 1 : 0) > LIMITS.mcpMessageBytes;
      if (oversized) this.#dropMiddle();
      if (!end) return;

      const line = this.#pieces.length === 1 ? piece : Buffer.concat(this.#pieces);
      this.#pieces = [];
      this.#bytes = 0;
      if (oversized) this.#receiver.receiveOversized(line);
      else if (!isBlank(line)) this.#receiver.receive(line);
    }
  }

  /** Delivers a last line that has no newline. */
  end(): void {
    if (this.#bytes > 0) this.push(Buffer.of(NEWLINE));
  }

  #dropMiddle(): void {
    const tail = Buffer.concat(this.#pieces.slice(-END_BYTES)).subarray(-END_BYTES);
    this.#pieces = [Buffer.concat(this.#pieces, END_BYTES), Buffer.from(tail)];
  }
}

function isBlank(line: Buffer): boolean {
  return (line[0] ?? 0) <= 32 && line.toString().trim() === "";
}
