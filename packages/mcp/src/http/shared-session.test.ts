import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { expect, onTestFinished, test, vi } from "vitest";
import { eventsOf, KEY, post, REVISION } from "../../test/post.js";
import { serveHttp } from "./serve-http.js";

const info = { name: "test", version: "1" };
const region = { type: "string", "x-mcp-header": "Region" };
const size = { type: "integer", "x-mcp-header": "Size" };
const properties = { region, page: { type: "object", properties: { size } } };
const TOOLS = [{ name: "query", inputSchema: { type: "object", properties } }];

async function listen(connect, options) {
  const endpoint = await serveHttp({ connect }, { port: 0, ...options });
  onTestFinished(() => endpoint.close());
  return endpoint.url;
}

/** An endpoint whose requests wait for the test to answer them. Only lists come by themselves. */
async function start(options = {}) {
  const [transports, received] = [[], []];
  const url = await listen((transport) => {
    transports.push(transport);
    transport.onmessage = (message) => {
      if (message.method !== "tools/list") received.push(message);
      else transport.send({ jsonrpc: "2.0", id: message.id, result: { tools: TOOLS } });
    };
  }, options);
  const send = (message) => transports[0].send({ jsonrpc: "2.0", ...message });
  async function begin(...request) {
    const index = received.length;
    const response = post(url, ...request);
    return { ...(await vi.waitUntil(() => received[index], 10_000)), response };
  }
  return { url, transports, received, send, begin };
}

test("clients of both eras use one endpoint, and 2026 clients share a session", async () => {
  let sessions = 0;
  const url = await listen((transport) => {
    sessions++;
    const build = () => {
      const server = new McpServer(info);
      server.registerTool("hello", {}, () => ({ content: [{ type: "text", text: "Hi" }] }));
      return server;
    };
    serveStdio(build, { transport });
  });
  for (const mode of [{ pin: REVISION }, { pin: REVISION }, "legacy"]) {
    const client = new Client(info, { versionNegotiation: { mode } });
    await client.connect(new StreamableHTTPClientTransport(new URL(url)));
    expect((await client.callTool({ name: "hello" })).content[0].text).toBe("Hi");
    await client.close();
  }
  expect(sessions).toBe(2);
});

test("requests with the same id and token each get their own progress and result", async () => {
  const { begin, send } = await start();
  const call = ["tools/call", { name: "a", _meta: { progressToken: "t" } }];
  const calls = [await begin(...call), await begin(...call)];
  for (const [progress, { params }] of calls.entries()) {
    const { progressToken } = params._meta;
    send({ method: "notifications/progress", params: { progressToken, progress } });
  }
  send({ result: { id: 0 }, id: calls[0].id });
  send({ id: calls[1].id, result: { id: 1 } });
  for (const [index, { response }] of calls.entries()) {
    expect(await eventsOf(await response)).toMatchObject([
      { params: { progressToken: "t", progress: index } },
      { id: "mine", result: { id: index } },
    ]);
  }
});

test("a log message goes to a request only when it can be no other's", async () => {
  const { begin, send } = await start();
  const log = (data) => send({ method: "notifications/message", params: { level: "info", data } });
  const first = await begin("tools/call", { name: "a", _meta: { [`${KEY}logLevel`]: "info" } });
  log("alone");
  const second = await begin("tools/call", { name: "a" });
  log("in doubt");
  send({ id: first.id, result: {} });
  log("not asked for");
  send({ id: second.id, result: {} });
  const logs = async ({ response }) =>
    (await eventsOf(await response)).flatMap(({ params }) => params?.data ?? []);
  expect([await logs(first), await logs(second)]).toEqual([["alone"], []]);
});

test("a subscription hears its own notifications, and closing it cancels it", async () => {
  const { begin, send, received } = await start();
  const request = ["subscriptions/listen", { notifications: { toolsListChanged: true } }];
  const [first, second] = [await begin(...request), await begin(...request)];
  const tag = (id) => ({ _meta: { [`${KEY}subscriptionId`]: id } });
  send({ method: "notifications/tools/list_changed", params: tag(first.id) });
  send({ method: "notifications/prompts/list_changed", params: tag(second.id) });
  send({ id: first.id, result: tag(first.id) });
  expect(await eventsOf(await first.response)).toMatchObject([
    { method: "notifications/tools/list_changed", params: tag("mine") },
    { id: "mine", result: tag("mine") },
  ]);
  await (await second.response).body.cancel();
  expect(await vi.waitUntil(() => received[2], 10_000)).toMatchObject({
    method: "notifications/cancelled",
    params: { requestId: second.id },
  });
});

test.each([
  [-32601, 404],
  [-32021, 400],
  [-32602, 200],
])("the error %i has the status %i", async (code, status) => {
  const { begin, send } = await start();
  const { id, response } = await begin("prompts/list");
  send({ id, error: { code, message: "No" } });
  expect((await response).status).toBe(status);
});

test("wrong headers and versions are refused before the gateway hears of them", async () => {
  const { url, received, begin } = await start();
  const call = { name: "query", arguments: { region: "zü", page: { size: 7 } } };
  const right = { "mcp-param-region": "=?base64?esO8?=", "mcp-param-size": "7.0" };
  const refusal = async (params, headers) => {
    const response = await post(url, "tools/call", params, { ...right, ...headers });
    const { id, error } = await response.json();
    return [response.status, id, error.code];
  };
  for (const name of ["protocol-version", "method", "name", "param-region", "param-size"]) {
    for (const value of [undefined, "8", "zü", "=?base64?esO8!?="]) {
      expect(await refusal(call, { [`mcp-${name}`]: value })).toEqual([400, "mine", -32020]);
    }
  }
  const future = { ...call, _meta: { [`${KEY}protocolVersion`]: "2099-01-01" } };
  const header = { "mcp-protocol-version": "2099-01-01" };
  expect(await refusal(future, header)).toEqual([400, "mine", -32022]);
  expect((await fetch(url, { headers: { "mcp-protocol-version": REVISION } })).status).toBe(405);
  expect(received).toEqual([]);
  const { params, response } = await begin("tools/call", call, right);
  response.catch(() => {});
  expect(params).toMatchObject(call);
});

test("each set of capabilities has one session, within the limit", async () => {
  const { url, transports, begin } = await start({ maxSessions: 1 });
  const having = (capabilities) => ({ _meta: { [`${KEY}clientCapabilities`]: capabilities } });
  const status = async (capabilities) =>
    (await post(url, "tools/list", having(capabilities))).status;
  expect(await status({ roots: {}, sampling: {} })).toBe(200);
  expect(await status({ sampling: {}, roots: {} })).toBe(200);
  expect(transports).toHaveLength(1);
  const { response } = await begin("prompts/list");
  expect([await status({ roots: {} }), transports.length]).toEqual([503, 2]);
  await transports[1].close();
  expect(await (await response).json()).toMatchObject({ id: "mine", error: { code: -32000 } });
});
