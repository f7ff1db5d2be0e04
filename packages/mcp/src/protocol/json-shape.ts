/** What a JSON text would be once parsed. */
export interface JsonShape {
  readonly depth: number;
  /** About how many values and keys it has. */
  readonly values: number;
}

const [QUOTE, BACKSLASH, COMMA, COLON, OPEN_LIST, CLOSE_LIST, OPEN_MAP, CLOSE_MAP] =
  Buffer.from('"\\,:[]{}');

/** Measures JSON without building it. */
export function shapeOf(json: Buffer): JsonShape {
  let [level, depth, values] = [0, 0, 1];
  for (let at = 0; at < json.length; at++) {
    const byte = json[at];
    if (byte === QUOTE) at = endOfString(json, at);
    else if (byte === COMMA || byte === COLON) values++;
    else if (byte === CLOSE_LIST || byte === CLOSE_MAP) level--;
    else if (byte === OPEN_LIST || byte === OPEN_MAP) {
      values++;
      depth = Math.max(depth, ++level);
    }
  }
  return { depth, values };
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
