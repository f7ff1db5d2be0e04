import { once } from "node:events";
import { connect, createServer } from "node:net";
import { text } from "node:stream/consumers";
import { expect, it, onTestFinished } from "vitest";
import { serveShim } from "./shim-call.js";

async function send(message, answer) {
  const server = createServer((socket) => serveShim(socket, "key", answer)).listen(0, "127.0.0.1");
  onTestFinished(() => server.close());
  await once(server, "listening");
  const socket = connect(server.address().port, "127.0.0.1");
  socket.write(`${message.join("\0")}\0`);
  return text(socket);
}

const echo = async ({ words }) => words.join("+");

it("answers a call that has the key", async () => {
  expect(await send(["key", "", "", "/", "rm", "", "x", "key0"], echo)).toContain("rm++x");
});

it("answers nothing to one that lacks it", async () => {
  expect(await send(["other", "", "", "/", "rm", "x", "key0"], echo)).toBe("");
});

it("fails a call that cannot be checked", async () => {
  const answer = await send(["key", "", "", "/", "rm", "key0"], () =>
    Promise.reject(new Error("why")),
  );
  expect(answer).toMatch(/cannot be checked: why.*exit 1/);
});
