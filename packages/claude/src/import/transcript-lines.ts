import { open } from "node:fs/promises";

const CHUNK_BYTES = 2 ** 20;
const [NEWLINE, QUOTE, BACKSLASH] = [0x0a, 0x22, 0x5c];

/** A line that is longer is kept without its long texts. No command that is judged is this long. */
const MAX_TEXT_BYTES = 2 ** 20;
/** Past this, what is kept of a line is no record. */
const MAX_KEPT_BYTES = 16 * 2 ** 20;
/** As much of a long text's start as says whether a call was refused. */
const HEAD_BYTES = 512;

/** Collects a line that spans chunks, and cuts its long JSON strings short as they pass. */
class LongLine {
  #kept: Buffer[] = [];
  #keptBytes = 0;
  /** The open string so far, or undefined between strings. */
  #text: Buffer[] | undefined;
  #textBytes = 0;
  #isEscaped = false;

  add(bytes: Buffer): void {
    if (this.#keptBytes > MAX_KEPT_BYTES) return;
    let from = 0;
    // Short strings need no work, so they are copied in one piece with what surrounds them.
    let opened = -1;
    for (let at = bytes.indexOf(QUOTE); at >= 0; at = bytes.indexOf(QUOTE, at + 1)) {
      if (this.#endsInEscape(bytes, at)) continue;
      if (this.#text) {
        this.#addText(bytes.subarray(0, at));
        this.#closeText();
        from = at;
      } else opened = opened < 0 ? at + 1 : -1;
    }
    const isEscaped = this.#endsInEscape(bytes, bytes.length);
    if (this.#text) this.#addText(bytes);
    else {
      this.#keep(Buffer.from(bytes.subarray(from, opened < 0 ? undefined : opened)));
      if (opened >= 0) {
        this.#text = [];
        this.#addText(bytes.subarray(opened));
      }
    }
    this.#isEscaped = isEscaped;
  }

  end(): Buffer {
    return Buffer.concat(this.#kept);
  }

  #endsInEscape(bytes: Buffer, end: number): boolean {
    let start = end;
    while (start > 0 && bytes[start - 1] === BACKSLASH) start--;
    return (end - start + Number(start === 0 && this.#isEscaped)) % 2 === 1;
  }

  #keep(bytes: Buffer): void {
    this.#kept.push(bytes);
    this.#keptBytes += bytes.length;
  }

  #addText(bytes: Buffer): void {
    this.#textBytes += bytes.length;
    const isNeeded = this.#textBytes <= MAX_TEXT_BYTES;
    if (this.#textBytes - bytes.length < HEAD_BYTES || isNeeded)
      this.#text?.push(Buffer.from(isNeeded ? bytes : bytes.subarray(0, HEAD_BYTES)));
  }

  #closeText(): void {
    const parts = this.#text ?? [];
    if (this.#textBytes <= MAX_TEXT_BYTES) for (const part of parts) this.#keep(part);
    else {
      const head = Buffer.concat(parts, HEAD_BYTES);
      const firstEscape = head.indexOf(BACKSLASH);
      this.#keep(head.subarray(0, firstEscape < 0 ? undefined : firstEscape));
      this.#keep(Buffer.from(JSON.stringify(CUT).slice(1, -1)));
    }
    this.#text = undefined;
    this.#textBytes = 0;
  }
}

/** Ends a text that was cut short. */
export const CUT = "\0…";

/**
 * Calls `onLine` for each line of a JSON Lines file, and yields the size of each chunk once its
 * lines are done. A line's bytes are valid only during the call.
 */
export async function* scanLines(
  file: string,
  onLine: (line: Buffer) => void,
): AsyncGenerator<number> {
  const handle = await open(file);
  try {
    const buffer = Buffer.allocUnsafe(Math.min(CHUNK_BYTES, (await handle.stat()).size + 1));
    let long: LongLine | undefined;
    for (;;) {
      const { bytesRead } = await handle.read(buffer, 0, buffer.length, null);
      if (bytesRead === 0) break;
      const chunk = buffer.subarray(0, bytesRead);
      let start = 0;
      for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE, start)) {
        long?.add(chunk.subarray(start, end));
        onLine(long?.end() ?? chunk.subarray(start, end));
        long = undefined;
        start = end + 1;
      }
      if (start < bytesRead) {
        long ??= new LongLine();
        long.add(chunk.subarray(start));
      }
      yield bytesRead;
    }
    if (long) onLine(long.end());
  } finally {
    await handle.close();
  }
}
