/** What a JSON text would be once parsed. */
export interface JsonShape {
  readonly depth: number;
  /** About how many values and keys it has. */
  readonly values: number;
  /** Whether a number has more digits before its point than a double is sure to hold. */
  readonly hasLongInteger: boolean;
}

const [QUOTE, BACKSLASH, COMMA, COLON, OPEN_LIST, CLOSE_LIST, OPEN_MAP, CLOSE_MAP, POINT] =
  Buffer.from('"\\,:[]{}.');

/** Measures JSON without building it. */
export function shapeOf(json: Buffer): JsonShape {
  let [level, depth, values, digits] = [0, 0, 1, 0];
  let hasLongInteger = false;
  for (let at = 0; at < json.length; at++) {
    const byte = Number(json[at]);
    if (byte >= 48 && byte <= 57) digits++;
    else digits = byte === POINT ? Number.NEGATIVE_INFINITY : 0;
    hasLongInteger ||= digits > 15;
    if (byte === QUOTE) at = endOfString(json, at);
    else if (byte === COMMA || byte === COLON) values++;
    else if (byte === CLOSE_LIST || byte === CLOSE_MAP) level--;
    else if (byte === OPEN_LIST || byte === OPEN_MAP) {
      values++;
      depth = Math.max(depth, ++level);
    }
  }
  return { depth, values, hasLongInteger };
}

function endOfString(json: Buffer, start: number): number {
  // Most long strings hold no quote, and a native search skips them at once.
  const quote = json.indexOf(Number(QUOTE), start + 1);
  if (quote < 0) return json.length;
  if (json[quote - 1] !== BACKSLASH) return quote;
  let at = start + 1;
  while (at < json.length && json[at] !== QUOTE) at += json[at] === BACKSLASH ? 2 : 1;
  return at;
}
