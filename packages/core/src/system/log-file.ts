import {
  closeSync,
  fstatSync,
  ftruncateSync,
  openSync,
  readSync,
  renameSync,
  writeSync,
} from "node:fs";

/** Where a line is, counted from the first byte that the file ever had. */
export interface Span {
  readonly at: number;
  readonly length: number;
}

const NEWLINE = 10;
const COPY_BYTES = 1 << 16;

/** A private file of lines that one process writes. Each line is with the system when its call returns. */
export class LogFile {
  readonly #path: string;
  #descriptor: number;
  #start = 0;
  #end = 0;

  constructor(path: string) {
    this.#path = path;
    this.#descriptor = openSync(path, "wx+", 0o600);
  }

  get size(): number {
    return this.#end - this.#start;
  }

  /** Whether it was removed, as another run does with the oldest logs. */
  get isGone(): boolean {
    return fstatSync(this.#descriptor).nlink === 0;
  }

  append(line: string): Span {
    const span = { at: this.#end, length: this.#write(`${line}\n`, this.#end) };
    this.#end += span.length;
    return span;
  }

  /** Puts another line in the place of one, or at the end if it does not fit there. */
  replace(old: Span, line: string | undefined): Span | undefined {
    const isKept = old.at >= this.#start;
    if (isKept && old.at + old.length === this.#end) {
      const length = line === undefined ? 0 : this.#write(`${line}\n`, old.at);
      this.#end = old.at + length;
      if (length < old.length) ftruncateSync(this.#descriptor, this.size);
      return length > 0 ? { at: old.at, length } : undefined;
    }
    const spare = line === undefined ? -1 : old.length - 1 - Buffer.byteLength(line);
    if (isKept && spare >= 0) {
      this.#write(line + " ".repeat(spare), old.at);
      return old;
    }
    const span = line === undefined ? undefined : this.append(line);
    // The spaces lead the next line, which is still JSON.
    if (isKept) this.#write(" ".repeat(old.length), old.at);
    return span;
  }

  /** Writes the file anew with its newest lines, at most `bytes` of them. Returns how many it dropped. */
  keepNewest(bytes: number): number {
    const draft = `${this.#path}.new`;
    const copy = openSync(draft, "w+", 0o600);
    const buffer = Buffer.allocUnsafe(COPY_BYTES);
    const excess = this.size - bytes;
    let [dropped, cut] = [0, 0];
    try {
      for (let at = 0; at < this.size; at += COPY_BYTES) {
        const chunk = buffer.subarray(0, readSync(this.#descriptor, buffer, 0, COPY_BYTES, at));
        for (let from = 0; cut < excess; dropped++) {
          from = chunk.indexOf(NEWLINE, from) + 1;
          if (from === 0) break;
          cut = at + from;
        }
        if (cut >= excess) writeSync(copy, chunk.subarray(Math.max(0, cut - at)));
      }
      renameSync(draft, this.#path);
    } catch (error) {
      closeSync(copy);
      throw error;
    }
    closeSync(this.#descriptor);
    this.#descriptor = copy;
    this.#start += cut;
    return dropped;
  }

  close(): void {
    closeSync(this.#descriptor);
  }

  #write(text: string, at: number): number {
    const written = writeSync(this.#descriptor, text, at - this.#start);
    if (written === Buffer.byteLength(text)) return written;
    // The next line overwrites the part that was written.
    throw Object.assign(new Error("The disk is full."), { code: "ENOSPC" });
  }
}
