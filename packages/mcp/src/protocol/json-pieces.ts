import { isFields, stringifyJson } from "./json.js";

const PIECE_LENGTH = 32 * 1024;
/** What a value counts for besides its text. It also keeps a piece from nesting too deep. */
const VALUE_LENGTH = 32;
/** Below this level nothing is weighed, so that the time stays linear. */
const WEIGHED_LEVELS = 16;

/** Whether a value's JSON is about this long or longer. It stops counting there. */
export function isLongerThan(length: number, value: unknown): boolean {
  let left = length;
  for (const stack = [value]; stack.length > 0 && left > 0; ) {
    const next = stack.pop();
    if (typeof next === "string") left -= next.length;
    else if (typeof next === "object" && next !== null) {
      for (const child of Array.isArray(next) ? next : Object.values(next)) {
        left -= VALUE_LENGTH;
        if (left <= 0) break;
        stack.push(child);
      }
    }
  }
  return left <= 0;
}

/** Parsed JSON as a line, at any depth, and with no copy of its text on the heap. */
export function lineInPieces(value: unknown): Buffer {
  const line = Buffer.allocUnsafe(bytesOf(value) + 1);
  let at = 0;
  for (const piece of piecesOf(value)) at += line.write(piece, at);
  line.write("\n", at);
  return line;
}

/** The size of a value's text. */
export function bytesOf(value: unknown): number {
  let bytes = 0;
  for (const piece of piecesOf(value)) bytes += Buffer.byteLength(piece);
  return bytes;
}

/** Text, or the parts of a value that has been taken apart. */
type Part = string | Iterator<Part>;

/** The text of parsed JSON, in short pieces. */
export function* piecesOf(value: unknown): Generator<string> {
  const stack: Iterator<Part>[] = [[partOf(value, 0)].values()];
  for (let top = stack.at(-1); top; top = stack.at(-1)) {
    const { done, value: part } = top.next();
    if (done) stack.pop();
    else if (typeof part === "string") yield part;
    else stack.push(part);
  }
}

function partOf(value: unknown, level: number): Part {
  if (typeof value === "string" && value.length > PIECE_LENGTH) return slicesOf(value);
  if (!Array.isArray(value) && !isFields(value)) return stringifyJson(value ?? null);
  if (level < WEIGHED_LEVELS && !isLongerThan(PIECE_LENGTH, value)) return stringifyJson(value);
  return childrenOf(value, level + 1);
}

/** A surrogate pair that is cut becomes two escapes, which mean the same. */
function* slicesOf(text: string): Generator<Part> {
  yield '"';
  for (let at = 0; at < text.length; at += PIECE_LENGTH) {
    yield JSON.stringify(text.slice(at, at + PIECE_LENGTH)).slice(1, -1);
  }
  yield '"';
}

function* childrenOf(parent: object, level: number): Generator<Part> {
  const isList = Array.isArray(parent);
  let comma = "";
  yield isList ? "[" : "{";
  for (const [key, child] of isList ? parent.entries() : Object.entries(parent)) {
    if (!isList && child === undefined) continue;
    yield isList ? comma : `${comma}${JSON.stringify(key)}:`;
    yield partOf(child, level);
    comma = ",";
  }
  yield isList ? "]" : "}";
}
