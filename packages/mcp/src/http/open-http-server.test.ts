import { once } from "node:events";
import { createServer } from "node:http";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { expect, onTestFinished, test, vi } from "vitest";
import { openHttpServer } from "./open-http-server.js";
import { serveHttp } from "./serve-http.js";

const PING = { jsonrpc: "2.0", id: 1, method: "ping" };

async function listen(handler) {
  const server = createServer(handler).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}/mcp?key=s3cret`;
}

function open(url, headers = { "x-key": "s3cret" }) {
  const transport = openHttpServer({ url, headers });
  onTestFinished(() => transport.close());
  return transport;
}

test("sends the headers and the agreed version, and ends its session", async () => {
  const seen = [];
  const transport = open(
    await listen(({ method, headers }, response) => {
      seen.push([method, headers["x-key"], headers["mcp-protocol-version"]]);
      response.writeHead(200, { "content-type": "application/json", "mcp-session-id": "s" });
      response.end('{"jsonrpc":"2.0","id":1,"result":{"protocolVersion":"2025-06-18"}}');
    }),
  );
  await transport.send({ ...PING, method: "initialize" });
  await transport.close();
  expect(seen).toEqual([
    ["POST", "s3cret", undefined],
    ["DELETE", "s3cret", "2025-06-18"],
  ]);
});

test.each([302, 307, 308])("a %i to another origin is not followed", async (status) => {
  const reached = vi.fn((_, response) => response.end());
  const location = await listen(reached);
  const url = await listen((_, response) => response.writeHead(status, { location }).end());
  await expect(open(url).send(PING)).rejects.toThrow("redirect was not followed");
  expect(reached).not.toHaveBeenCalled();
});

test("an error does not repeat what the server echoes", async () => {
  const url = await listen((_, response) => response.writeHead(401).end("bad key s3cret"));
  await expect(open(url).send(PING)).rejects.toThrow(/^HTTP 401\. Check [\w ]+ headers\.$/);
});

test.each(["end", "destroy"])("a request fails when its stream is cut by %s", async (cut) => {
  const transport = open(
    await listen((_, response) => {
      response.writeHead(200, { "content-type": "text/event-stream" });
      response.write(": wait\n\n", () => setTimeout(() => response[cut](), 50));
    }),
  );
  const answer = new Promise((resolve) => Object.assign(transport, { onmessage: resolve }));
  await transport.send(PING);
  expect(await answer).toMatchObject({ id: 1, error: { code: -32000 } });
});

test("a gateway is not its own server", async () => {
  const info = { name: "x", version: "1" };
  const endpoint = await serveHttp({ connect: (t) => new Server(info).connect(t) }, { port: 0 });
  onTestFinished(() => endpoint.close());
  await expect(new Client(info).connect(open(endpoint.url))).rejects.toThrow("is this gateway");
});
