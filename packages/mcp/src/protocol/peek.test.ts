import { expect, test } from "vitest";
import { peek } from "./peek.js";

test.each([
  ['{"result":{"id":1},"jsonrpc":"2.0","id":7}\n', 7, true],
  ['{"jsonrpc":"2.0","id":"a-1","result":{"a":0,"id":1}}\r\n', "a-1", true],
  ['{"id": 7, "jsonrpc": "2.0", "result": {}}\n', 7, true],
  ['{"result":{"a":0,"id":1},"id":"\\u0041","jsonrpc":"2.0"}\n', undefined, true],
  ['{"method":"roots/list","params":{"result":1},"jsonrpc":"2.0","id":7}\n', 7, false],
  ['{"jsonrpc":"2.0","id":7,"result":{"text":"cut\n', 7, false],
])("%j", (line, id, isResult) => {
  expect(peek(Buffer.from(line))).toEqual({ id, isResult });
});
