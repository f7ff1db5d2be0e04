import { isAscii } from "node:buffer";
import { heapRoom } from "./heap-room.js";
import { shapeOf } from "./json-shape.js";
import { LARGE_BYTES, MessageBytes, release } from "./message-bytes.js";

/** Below this size, no JSON can be a danger to the heap. */
const SMALL_BYTES = 256 * 1024;
const SLICE_BYTES = 32 * 1024;
/** A generous bound on what V8 needs for one small value. */
const BYTES_PER_VALUE = 96;

/** A message's text, or undefined if parsing it could exhaust the heap, which would end the process. */
export function textOf(taken: Buffer): string | undefined {
  if (taken.length < SMALL_BYTES) return taken.toString().trim();
  const json = taken.length < LARGE_BYTES || isAscii(taken) ? taken : narrowed(taken);
  // Node keeps long Latin-1 text outside the heap.
  const encoding = isAscii(json) ? "latin1" : "utf8";
  const text = fitsInHeap(json, encoding) ? json.toString(encoding).trim() : undefined;
  release(json);
  return text;
}

/** One wide character doubles the size of a whole text, so where they are few they are escaped. */
function narrowed(json: Buffer): Buffer {
  const [decoder, escaped] = [new TextDecoder(), new MessageBytes()];
  for (let at = 0; at < json.length; at += SLICE_BYTES) {
    const end = at + SLICE_BYTES;
    // With the byte before it, in case that one began a character.
    if (at > 0 && isAscii(json.subarray(at - 1, end))) {
      escaped.add(json.subarray(at, end));
      continue;
    }
    const text = decoder.decode(json.subarray(at, end), { stream: end < json.length });
    escaped.add(Buffer.from(text.replace(/[\u0080-\uffff]/g, escapeOf), "latin1"));
    if (escaped.length > 1.5 * end + LARGE_BYTES) {
      release(escaped.take());
      return json;
    }
  }
  const result = escaped.take();
  release(json);
  return result;
}

function escapeOf(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

function fitsInHeap(json: Buffer, encoding: BufferEncoding): boolean {
  const room = heapRoom();
  if (json.length * BYTES_PER_VALUE < room) return true;
  const { values, hasLongInteger } = shapeOf(json);
  // A wide string takes two bytes a character, and wide text is on the heap beside it.
  const copies = encoding === "utf8" ? 4 : json.includes("\\u") ? 2 : 1;
  // `parseJson` makes a second text and a second value to keep long integers.
  return (json.length * copies + values * BYTES_PER_VALUE) * (hasLongInteger ? 4 : 1) < room;
}
