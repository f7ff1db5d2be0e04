import { expect, test } from "vitest";
import { LineReader } from "../stdio/line-reader.js";
import { shapeOf } from "./json-shape.js";
import { parseMessage, serialize } from "./messages.js";

/** Reads bytes as the gateway reads a client's, in chunks that cut characters apart. */
function read(bytes) {
  const messages = [];
  const receive = (line) => messages.push(parseMessage(line));
  const reader = new LineReader({ keepsNoLine: true, receive });
  for (let at = 0; at < bytes.length; at += 65_521) reader.push(bytes.subarray(at, at + 65_521));
  return messages;
}

test.each([
  ["escapes", 'a"\\\n\u0000\ud800'.repeat(4e5)],
  ["a few wide characters", `${"x".repeat(99)}é€😀`.repeat(3e4)],
  ["only wide characters", "é😀€".repeat(1e6)],
  ["many values", Array.from({ length: 4e4 }, (_, n) => ({ n, é: [null, true, "x".repeat(40)] }))],
])("a large message with %s survives reading and writing", (_, value) => {
  const json = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "m", params: { value } });
  const [message] = read(Buffer.from(`\ufeff${json}\r\n`));
  const line = serialize(message);
  expect(Buffer.isBuffer(line)).toBe(true);
  expect(JSON.stringify(JSON.parse(line.toString())) === json).toBe(true);
});

test("a large message keeps its long integers and odd keys", () => {
  const params = `{"__proto__":{"id":12345678901234567890},"pad":"${"x".repeat(3e6)}"}`;
  const line = `{"jsonrpc":"2.0","id":1,"method":"m","params":${params}}\n`;
  expect(serialize(read(Buffer.from(line))[0]).toString() === line).toBe(true);
});

test("brackets and digits in strings do not count in a shape", () => {
  const json = String.raw`{"a\\":["[[\"[\\",[0.12345678901234567]],"b":"12345678901234567"}`;
  expect(shapeOf(Buffer.from(json))).toMatchObject({ depth: 3, hasLongInteger: false });
});
