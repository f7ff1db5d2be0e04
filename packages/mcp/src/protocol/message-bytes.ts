import { LIMITS } from "@personakit/core";

/** From this size on, the copies of a message matter more than the time that avoiding them takes. */
export const LARGE_BYTES = 2 * 1024 * 1024;

/** An `ArrayBuffer` that can give its memory back at once. Node 20 has it, and ES2023's types do not. */
interface Resizable extends ArrayBuffer {
  resize(bytes: number): void;
}
const Resizable = ArrayBuffer as unknown as new (
  bytes: number,
  options: { maxByteLength: number },
) => Resizable;

/** Those made here. Bytes that a caller owns are never freed. */
const stores = new WeakSet<ArrayBuffer>();

/** Collects one message. A large one grows in place, so that its chunks can go. */
export class MessageBytes {
  length = 0;
  #pieces: Buffer[] = [];
  #store: Resizable | undefined;

  add(piece: Buffer): void {
    this.#pieces.push(piece);
    this.length += piece.length;
    if (this.length < LARGE_BYTES) return;
    this.#store ??= new Resizable(0, { maxByteLength: 2 * LIMITS.mcpMessageBytes });
    stores.add(this.#store);
    let at = this.#store.byteLength;
    this.#store.resize(this.length);
    const whole = Buffer.from(this.#store, 0, this.length);
    for (const waiting of this.#pieces.splice(0)) at += waiting.copy(whole, at);
  }

  /** Gives the message for one use: `textOf` and `keep` both empty a large one. */
  take(): Buffer {
    const [store, pieces, length] = [this.#store, this.#pieces, this.length];
    [this.#store, this.#pieces, this.length] = [undefined, [], 0];
    if (store) return Buffer.from(store, 0, length);
    return pieces.length === 1 && pieces[0] ? pieces[0] : Buffer.concat(pieces);
  }
}

/** A taken message, as bytes that last. */
export function keep(taken: Buffer): Buffer {
  if (taken.length < LARGE_BYTES) return taken;
  const copy = Buffer.from(taken);
  release(taken);
  return copy;
}

/** Frees a large message that was taken. Any other is left as it is. */
export function release(taken: Buffer): void {
  const store = taken.buffer as Resizable;
  if (stores.delete(store)) store.resize(0);
}
