import type { Writable } from "node:stream";
import { bytesOf, piecesOf } from "../protocol/json-pieces.js";
import type { Message } from "../protocol/messages.js";

/** Writes lines in order, and a large message only as fast as it is read, so that no copy is made. */
export class LineWriter {
  readonly #sink: Writable;
  readonly #queue: Iterator<string | Buffer>[] = [];
  #queuedBytes = 0;

  constructor(sink: Writable) {
    this.#sink = sink.on("drain", () => this.#flush());
  }

  /** How many bytes the reader has yet to take. */
  get backlog(): number {
    return this.#queuedBytes + this.#sink.writableLength;
  }

  write(line: string | Buffer): void {
    if (this.#queue.length > 0) this.#enqueue([line].values(), Buffer.byteLength(line));
    else if (this.#sink.writable) this.#sink.write(line);
  }

  writeLarge(message: Message): void {
    const whole = { jsonrpc: "2.0", ...message };
    this.#enqueue(piecesOf(whole), bytesOf(whole));
    this.write("\n");
  }

  #enqueue(pieces: Iterator<string | Buffer>, bytes: number): void {
    this.#queue.push(pieces);
    this.#queuedBytes += bytes;
    this.#flush();
  }

  #flush(): void {
    const sink = this.#sink;
    while (this.#queue[0] && sink.writable && !sink.writableNeedDrain) {
      const { done, value } = this.#queue[0].next();
      if (done) this.#queue.shift();
      else {
        this.#queuedBytes -= Buffer.byteLength(value);
        sink.write(value);
      }
    }
  }
}
