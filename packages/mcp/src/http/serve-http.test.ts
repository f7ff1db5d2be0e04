import { once } from "node:events";
import { request } from "node:http";
import { setImmediate as tick } from "node:timers/promises";
import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { LIMITS } from "@personakit/core";
import { expect, onTestFinished, test, vi } from "vitest";
import { serveHttp } from "./serve-http.js";

const info = { name: "test", version: "1" };
const params = { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: info };
const INITIALIZE = { jsonrpc: "2.0", id: 0, method: "initialize", params };
const PING = { jsonrpc: "2.0", id: 1, method: "ping" };

/** An endpoint with an SDK server behind each session. */
async function start(options = {}) {
  const servers = [];
  const connect = (transport) => {
    servers.push(new Server(info, { capabilities: { logging: {} } }));
    return servers.at(-1).connect(transport);
  };
  const endpoint = await serveHttp({ connect }, { port: 0, ...options });
  onTestFinished(() => endpoint.close());
  async function send(body, headers = {}, method = "POST") {
    const accept = "application/json, text/event-stream";
    const sent = request(endpoint.url, {
      method,
      headers: { accept, "content-type": "application/json", ...headers },
    });
    sent.on("error", () => {}).end(body && JSON.stringify(body));
    const [response] = await once(sent, "response");
    if (method !== "GET") await once(response.resume(), "end");
    return response.on("error", () => {});
  }
  const join = async () => ({
    "mcp-session-id": (await send(INITIALIZE)).headers["mcp-session-id"],
  });
  const status = async (...args) => (await send(...args)).statusCode;
  return { ...endpoint, servers, send, join, status };
}

test("binds loopback, and refuses another Host or Origin", async () => {
  const { url, status, servers } = await start();
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/mcp$/);
  for (const host of ["other.test", "localhost.other.test", "127.0.0.1.other.test:80"]) {
    expect(await status(INITIALIZE, { host })).toBe(403);
  }
  for (const origin of ["http://other.test", "null", "http://127.0.0.1:1"]) {
    expect(await status(INITIALIZE, { origin })).toBe(403);
  }
  expect(await status(PING)).toBe(400);
  expect(servers).toHaveLength(0);
  expect(await status(INITIALIZE, { origin: new URL(url).origin })).toBe(200);
});

// The port is invalid, so nothing is bound even if the check fails.
test.each(["0.0.0.0", "::", "", "192.0.2.1"])("the address %j needs a token", async (host) => {
  await expect(start({ host, port: -1, token: "" })).rejects.toMatchObject({ code: "http-token" });
});

test("a port in use is explained", async () => {
  const port = Number(new URL((await start()).url).port);
  await expect(start({ port })).rejects.toThrow("EADDRINUSE");
});

test("a token is needed on every request", async () => {
  const { status, send } = await start({ token: "right" });
  expect(await status(INITIALIZE)).toBe(401);
  expect(await status(INITIALIZE, { authorization: "Bearer righter" })).toBe(401);
  const { statusCode, headers } = await send(INITIALIZE, { authorization: "bearer right" });
  expect(statusCode).toBe(200);
  expect(await status(PING, { "mcp-session-id": headers["mcp-session-id"] })).toBe(401);
});

test("a large body is served, and one over the limit is refused unread", async () => {
  const { status, join } = await start();
  const session = await join();
  expect(await status({ ...PING, params: { pad: "x".repeat(5e6) } }, session)).toBe(200);
  const length = { "content-length": LIMITS.mcpMessageBytes + 1 };
  expect(await status(PING, { ...session, ...length })).toBe(413);
});

test("an idle session expires, and a listening one does not", async () => {
  const { status, send, join, servers } = await start({ idleMs: 500 });
  const listening = await join();
  await send(undefined, listening, "GET");
  const idle = await join();
  await vi.waitFor(() => expect(servers[1].transport).toBeUndefined(), 10_000);
  expect([await status(PING, idle), await status(PING, listening)]).toEqual([404, 200]);
});

test("at the limit an idle session gives way, and a busy one does not", async () => {
  const { status, send, join, servers } = await start({ maxSessions: 1 });
  const first = await join();
  const second = await join();
  expect(await status(PING, first)).toBe(404);
  await send(undefined, second, "GET");
  expect(await status(INITIALIZE)).toBe(503);
  expect(servers.map(({ transport }) => Boolean(transport))).toEqual([false, true]);
});

test("a client that stops reading loses its session", async () => {
  const { send, join, servers } = await start();
  await send(undefined, await join(), "GET");
  const data = "x".repeat(2 ** 20);
  let megabytes = 0;
  for (; servers[0].transport && megabytes < 200; megabytes++) {
    await servers[0].sendLoggingMessage({ level: "info", data });
    await tick();
  }
  expect(megabytes).toBeGreaterThan(60);
  expect(megabytes).toBeLessThan(100);
});
