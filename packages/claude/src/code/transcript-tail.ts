import { closeSync, openSync, readSync, statSync } from "node:fs";
import type { Fields } from "./wire.js";

/** Reads what Claude Code adds to a transcript. What it held before belongs to an earlier run. */
export class TranscriptTail {
  readonly #path: string;
  #position: number;

  constructor(path: string) {
    this.#path = path;
    this.#position = this.#size();
  }

  /** The records about tool calls that are whole by now, and were not read before. */
  read(): Fields[] {
    return this.#newText()
      .split("\n")
      .filter((line) => line.includes('"tool_use'))
      .flatMap((line) => {
        try {
          return [JSON.parse(line)];
        } catch {
          return [];
        }
      });
  }

  #newText(): string {
    const length = this.#size() - this.#position;
    if (length <= 0) return "";
    let descriptor: number | undefined;
    try {
      descriptor = openSync(this.#path, "r");
      const buffer = Buffer.allocUnsafe(length);
      const read = buffer.subarray(0, readSync(descriptor, buffer, 0, length, this.#position));
      const whole = read.lastIndexOf("\n") + 1;
      this.#position += whole;
      return read.toString("utf8", 0, whole);
    } catch {
      // The log then keeps our own verdicts.
      return "";
    } finally {
      if (descriptor !== undefined) closeSync(descriptor);
    }
  }

  #size(): number {
    try {
      return statSync(this.#path).size;
    } catch {
      return 0;
    }
  }
}
