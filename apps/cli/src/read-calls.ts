import { LIMITS, type ToolCall } from "@personakit/core";
import * as v from "valibot";

/** A line of input: a call, or what is wrong with it. */
export type CallLine = { readonly call: ToolCall } | { readonly problem: string };

const MAX_LINE_BYTES = LIMITS.mcpMessageBytes;
const NEWLINE = 0x0a;

const callSchema = v.object({
  tool: v.pipe(v.string(), v.nonEmpty()),
  input: v.optional(
    v.custom<Record<string, unknown>>(
      (input) => typeof input === "object" && input !== null && !Array.isArray(input),
    ),
  ),
});

/**
 * Yields each line, or `undefined` as soon as one passes the limit. `node:readline` has no limit,
 * and newer versions also split at U+2028, which JSON strings may hold.
 */
async function* readLines(stream: AsyncIterable<Buffer>): AsyncGenerator<Buffer | undefined> {
  let parts: Buffer[] = [];
  let size = 0;
  for await (const chunk of stream) {
    for (let start = 0; start < chunk.length; ) {
      const newline = chunk.indexOf(NEWLINE, start);
      const end = newline === -1 ? chunk.length : newline;
      if (size <= MAX_LINE_BYTES) {
        size += end - start;
        parts.push(chunk.subarray(start, end));
        if (size > MAX_LINE_BYTES) yield undefined;
      }
      if (newline === -1) break;
      if (size <= MAX_LINE_BYTES) yield Buffer.concat(parts);
      parts = [];
      size = 0;
      start = end + 1;
    }
  }
  if (size > 0 && size <= MAX_LINE_BYTES) yield Buffer.concat(parts);
}

/** Reads one JSON `{tool, input}` a line, as the lines arrive. Blank lines are skipped. */
export async function* readCalls(stream: AsyncIterable<Buffer>): AsyncGenerator<CallLine> {
  // The decoder drops a byte order mark.
  const decoder = new TextDecoder("utf-8", { fatal: true });
  let number = 0;
  for await (const bytes of readLines(stream)) {
    const line = `Line ${++number} of standard input`;
    if (bytes === undefined) {
      yield { problem: `${line} is over the limit of ${MAX_LINE_BYTES / 2 ** 20} MB.` };
      continue;
    }
    let value: unknown;
    try {
      const text = decoder.decode(bytes);
      if (text.trim() === "") continue;
      value = JSON.parse(text);
    } catch (error) {
      yield { problem: `${line} is not ${error instanceof SyntaxError ? "JSON" : "UTF-8"}.` };
      continue;
    }
    const { success, output } = v.safeParse(callSchema, value);
    yield success
      ? { call: output }
      : { problem: `${line} needs a name in "tool" and an object in "input".` };
  }
}
