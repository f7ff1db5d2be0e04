import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { createMcpHandler, fromJsonSchema, McpServer } from "@modelcontextprotocol/server";
import { expect, onTestFinished, test, vi } from "vitest";
import { openHttpServer } from "./open-http-server.js";
import { serveHttp } from "./serve-http.js";

const PING = { jsonrpc: "2.0", id: 1, method: "ping" };
const HELLO = {
  ...PING,
  method: "initialize",
  params: {
    protocolVersion: "2025-11-25",
    capabilities: {},
    clientInfo: { name: "x", version: "1" },
  },
};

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
  await transport.send(HELLO);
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

const _meta = {
  "io.modelcontextprotocol/protocolVersion": "2026-07-28",
  "io.modelcontextprotocol/clientInfo": { name: "x", version: "1" },
  "io.modelcontextprotocol/clientCapabilities": {},
};
const modern = (method, params = {}) => ({ ...PING, method, params: { ...params, _meta } });

async function ask(transport, request) {
  const answer = new Promise((resolve) => Object.assign(transport, { onmessage: resolve }));
  await transport.send(request);
  return answer;
}

/** A real server of the 2026 revision, which refuses a call whose headers differ from its body. */
async function listenModern() {
  const marked = (type, name) => ({ type, "x-mcp-header": name });
  const inputSchema = fromJsonSchema({
    type: "object",
    properties: {
      region: marked("string", "Region"),
      page: { type: "object", properties: { size: marked("integer", "Size") } },
      dry: marked("boolean", "Dry"),
    },
  });
  const handler = createMcpHandler(() => {
    const server = new McpServer({ name: "x", version: "1" });
    server.registerTool("echo", { inputSchema }, (input) => ({
      content: [{ type: "text", text: JSON.stringify(input) }],
    }));
    return server;
  });
  return listen(async (request, response) => {
    const { method, headers } = request;
    const body = await text(request);
    const reply = await handler.fetch(new Request("http://127.0.0.1/", { method, headers, body }));
    response.writeHead(reply.status, Object.fromEntries(reply.headers)).end(await reply.text());
  });
}

test.each([
  { region: "eu west", page: { size: 5 }, dry: false },
  { region: "Zürich\r\nx-key: other" },
  { region: " padded " },
  { region: "=?base64?YQ==?=" },
  { region: "" },
  {},
])("a 2026 call repeats its marked arguments as headers: %j", async (input) => {
  const transport = open(await listenModern());
  await ask(transport, modern("tools/list"));
  const { result } = await ask(transport, modern("tools/call", { name: "echo", arguments: input }));
  expect(JSON.parse(result.content[0].text)).toEqual(input);
});

test.each([
  [modern("tools/call", { name: "echo", arguments: { region: "unlisted" } }), -32020],
  [modern("no/such"), -32601],
])("the error in a 4xx is the response to a 2026 request", async (request, code) => {
  expect(await ask(open(await listenModern()), request)).toMatchObject({ id: 1, error: { code } });
});

test("a 2025 session can follow a probe that fails", async () => {
  const seen = [];
  const transport = open(
    await listen(({ headers }, response) => {
      seen.push([headers["mcp-method"], headers["mcp-protocol-version"]]);
      response.writeHead(seen.length === 1 ? 400 : 200, { "content-type": "application/json" });
      const error = { id: null, error: { code: -32000, message: "No session" } };
      const result = { id: 1, result: { protocolVersion: "2025-06-18" } };
      response.end(JSON.stringify({ jsonrpc: "2.0", ...(seen.length === 1 ? error : result) }));
    }),
  );
  expect(await ask(transport, modern("server/discover"))).toMatchObject({ id: 1, error: {} });
  await ask(transport, HELLO);
  await ask(transport, PING);
  expect(seen).toEqual([
    ["server/discover", "2026-07-28"],
    [undefined, undefined],
    [undefined, "2025-06-18"],
  ]);
});

test.each([true, false])("cancelling closes a 2026 stream (begun: %s)", async (hasBegun) => {
  const responses = [];
  const transport = open(await listen((_, response) => responses.push(response)));
  transport.onmessage = vi.fn();
  const sent = transport.send(modern("subscriptions/listen"));
  await vi.waitUntil(() => responses[0], 10_000);
  const closed = once(responses[0], "close");
  if (hasBegun) {
    responses[0].writeHead(200, { "content-type": "text/event-stream" }).write(": wait\n\n");
    await sent;
  }
  const cancel = { jsonrpc: "2.0", method: "notifications/cancelled", params: { requestId: 1 } };
  await Promise.all([transport.send(cancel), sent, closed]);
  expect(responses).toHaveLength(1);
  expect(transport.onmessage).not.toHaveBeenCalled();
});

test.each([
  [200, "text/event-stream", ": wait\n\n"],
  [200, "application/json", "[]"],
  [202, "text/plain", ""],
])("a 2026 request fails when a %i of %s holds no response", async (status, type, body) => {
  const url = await listen((_, reply) =>
    reply.writeHead(status, { "content-type": type }).end(body),
  );
  const answer = await ask(open(url), modern("subscriptions/listen"));
  expect(answer).toMatchObject({ id: 1, error: { code: -32000 } });
});

test("a response that nests too deep to pass on becomes an error", async () => {
  const result = `{"deep":${"[".repeat(20_000)}${"]".repeat(20_000)}}`;
  const transport = open(
    await listen((_, response) => {
      response.writeHead(200, { "content-type": "text/event-stream" });
      response.end(`data: {"jsonrpc":"2.0","id":1,"result":${result}}\n\n`);
    }),
  );
  const answer = new Promise((resolve) => {
    transport.onmessage = (message) => resolve(JSON.stringify(message));
  });
  await transport.send(PING);
  expect(await answer).toContain("nests too deep");
});
