import { LIMITS } from "@personakit/core";
import { keep, MessageBytes, release } from "../protocol/message-bytes.js";
import { END_BYTES } from "../protocol/peek.js";

/** Takes the messages of one peer. */
export interface Receiver {
  /** One message, with its newline. */
  receive(line: Buffer): void;
  /** Whether `receive` only parses a line, whose memory can then go before the message is handled. */
  readonly keepsNoLine?: boolean;
  /** The two ends of a message over the limit, joined. Its middle was never kept. */
  receiveOversized(ends: Buffer): void;
}

const NEWLINE = 10;

/** Cuts a byte stream into lines, in linear time, unlike the SDK's reader. */
export class LineReader {
  readonly #receiver: Receiver;
  readonly #line = new MessageBytes();
  /** All that is kept of a line once it is over the limit. */
  #ends: Buffer | undefined;

  constructor(receiver: Receiver) {
    this.#receiver = receiver;
  }

  push(chunk: Buffer): void {
    for (let start = 0; start < chunk.length; ) {
      const end = chunk.indexOf(NEWLINE, start) + 1;
      const piece = chunk.subarray(start, end || chunk.length);
      start += piece.length;
      const bytes = this.#line.length + piece.length - (end ? 1 : 0);
      if (this.#ends || bytes > LIMITS.mcpMessageBytes) this.#dropMiddle(piece);
      else this.#line.add(piece);
      if (end) this.#deliver();
    }
  }

  /** Delivers a last line that has no newline. */
  end(): void {
    if (this.#ends || this.#line.length > 0) this.push(Buffer.of(NEWLINE));
  }

  #deliver(): void {
    const [ends, line] = [this.#ends, this.#line.take()];
    this.#ends = undefined;
    if (ends) this.#receiver.receiveOversized(ends);
    else if (isBlank(line)) release(line);
    else this.#receiver.receive(this.#receiver.keepsNoLine ? line : keep(line));
  }

  #dropMiddle(piece: Buffer): void {
    const before = this.#ends ?? this.#line.take();
    const tail = Buffer.concat([before.subarray(-END_BYTES), piece.subarray(-END_BYTES)]);
    this.#ends = Buffer.concat([
      Buffer.concat([before, piece], END_BYTES),
      tail.subarray(-END_BYTES),
    ]);
    release(before);
  }
}

function isBlank(line: Buffer): boolean {
  return line.every((byte) => byte <= 32);
}
