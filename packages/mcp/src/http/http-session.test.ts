import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { eventsOf, HEADERS } from "../../test/post.js";
import { fixture, policyOf, project } from "../../test/session.js";
import { createGateway, serveHttp } from "../index.js";

test("a batch is answered on one stream, in which a large call keeps its place and its integers", async () => {
  const root = project();
  const log = join(root, "received.log");
  const args = [fixture("tap.mjs"), log, fixture("size-server.mjs")];
  const servers = { s: { command: process.execPath, args } };
  const gateway = createGateway({ policy: policyOf("tools: [mcp__s]", root), servers });
  const endpoint = await serveHttp(gateway, { port: 0 });
  onTestFinished(() => endpoint.close().then(() => gateway.close()));
  const post = (body, more) =>
    fetch(endpoint.url, { method: "POST", headers: { ...HEADERS, ...more }, body });
  const clientInfo = { name: "test", version: "1" };
  const params = { protocolVersion: "2025-03-26", capabilities: {}, clientInfo };
  const hello = await post(JSON.stringify({ jsonrpc: "2.0", id: 0, method: "initialize", params }));
  await hello.text();

  const call = (id, content) =>
    `{"jsonrpc":"2.0","id":${id},"method":"tools/call","params":{"name":"digest","arguments":{"content":${content}}}}`;
  const ping = '{"jsonrpc":"2.0","id":1,"method":"ping"}';
  const batch = [ping, call(2, `"${"x".repeat(3e6)}"`), call(3, "12345678901234567891")];
  const session = { "mcp-session-id": hello.headers.get("mcp-session-id") };
  const answers = await eventsOf(await post(`\ufeff[\r\n${batch.join(",\r\n")}]`, session));
  expect(answers.map(({ id, result }) => result && id)).toEqual([1, 2, 3]);
  expect(readFileSync(log, "utf8").slice(-100)).toContain("12345678901234567891");
});
