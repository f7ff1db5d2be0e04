import { once } from "node:events";
import { createServer } from "node:http";
import { Client as Client2 } from "@modelcontextprotocol/client";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { InMemoryTransport } from "@modelcontextprotocol/sdk/inMemory.js";
import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import {
  CallToolRequestSchema,
  ListToolsRequestSchema,
  ReadResourceRequestSchema,
} from "@modelcontextprotocol/sdk/types.js";
import { createPolicy, parsePersona } from "@personakit/core";
import { expect, onTestFinished, test, vi } from "vitest";
import { guardClient, guardServer } from "../index.js";

const PERSONA = `---
name: reader
permissions:
  allowed_tools: [mcp__notes__read]
  deny: ["Read(.env)"]
---
`;
const info = { name: "test", version: "1" };

test.each([
  ["a server", "server", Client],
  ["a client", "client", Client],
  ["a 2.x client", "client", Client2],
])("the guard holds %s to a persona", async (_, side, SomeClient) => {
  const received = [];
  const server = new Server(info, { capabilities: { tools: {}, resources: {} } });
  server.setRequestHandler(ListToolsRequestSchema, () => ({
    tools: ["read", "erase"].map((name) => ({ name, inputSchema: { type: "object" } })),
  }));
  server.setRequestHandler(CallToolRequestSchema, ({ params }, { authInfo }) => {
    received.push([params.name, params.arguments.path, authInfo?.clientId]);
    return { content: [] };
  });
  server.setRequestHandler(ReadResourceRequestSchema, ({ params }) => {
    received.push(params.uri);
    return { contents: [] };
  });

  const options = { policy: createPolicy(parsePersona(PERSONA)), name: "notes" };
  const [near, far] = InMemoryTransport.createLinkedPair();
  const send = near.send.bind(near);
  near.send = (message) => send(message, { authInfo: { clientId: "me" } });
  const client = new SomeClient(info);
  await server.connect(side === "server" ? guardServer(far, options) : far);
  await client.connect(side === "client" ? guardClient(near, options) : near);

  expect((await client.listTools()).tools.map(({ name }) => name)).toEqual(["read"]);
  const call = (name, path) => client.callTool({ name, arguments: { path } });
  expect((await call("read", "a.md")).isError).toBeFalsy();
  expect((await call("erase", "a.md")).isError).toBe(true);
  expect((await call("read", ".env")).content[0].text).toContain("Read(.env)");
  await expect(client.readResource({ uri: "file:///app/.env" })).rejects.toThrow("Read(.env)");
  expect(received).toEqual([["read", "a.md", "me"]]);

  await client.close();
  await vi.waitFor(() => expect(server.transport).toBeUndefined());
});

const policyOf = (yaml) => createPolicy(parsePersona(`---\nname: p\n${yaml}\n---\n`));

/** A server with `read`, which reports progress and the request's headers, and `erase`. */
function notes() {
  const server = new McpServer(info);
  server.registerTool("erase", {}, () => ({ content: [{ type: "text", text: "erased" }] }));
  server.registerTool("read", { annotations: { readOnlyHint: true } }, async (extra) => {
    const params = { progressToken: extra._meta?.progressToken ?? 0, progress: 1 };
    await extra.sendNotification({ method: "notifications/progress", params });
    await new Promise((resolve) => setTimeout(resolve, 20));
    const text = String(extra.requestInfo?.headers["mcp-protocol-version"]);
    return { content: [{ type: "text", text }] };
  });
  return server;
}

test.each(["stateless", "stateful"])("both guards work over %s HTTP", async (kind) => {
  const policy = policyOf("permissions: { allowed_tools: [mcp__notes], ask: [mcp__notes__erase] }");
  const sessionIdGenerator = kind === "stateful" ? () => "one" : undefined;
  let transport = null;
  const http = createServer(async (request, response) => {
    if (request.method === "GET") return response.writeHead(405).end();
    if (!transport || !sessionIdGenerator) {
      transport = new StreamableHTTPServerTransport({ sessionIdGenerator });
      await notes().connect(guardServer(transport, { policy, name: "notes" }));
    }
    await transport.handleRequest(request, response);
  }).listen(0, "127.0.0.1");
  await once(http, "listening");
  const client = new Client(info, { capabilities: { elicitation: {} } });
  onTestFinished(() => client.close().then(() => void http.close()));
  client.fallbackRequestHandler = async () => ({ action: "accept", content: {} });
  const url = new URL(`http://127.0.0.1:${http.address().port}`);
  const options = { policy: policyOf(""), name: "notes" };
  await client.connect(guardClient(new StreamableHTTPClientTransport(url), options));

  const onprogress = vi.fn();
  const read = await client.callTool({ name: "read" }, undefined, { onprogress });
  expect([read.content[0].text, onprogress.mock.calls.length]).toEqual(["2025-11-25", 1]);
  const erase = await client.callTool({ name: "erase" });
  expect(erase.content[0].text === "erased").toBe(kind === "stateful");
});

test("guards that share a policy keep each server's tools", async () => {
  const policy = policyOf(
    "permissions: { allowed_tools: [mcp__a, mcp__b] }\ntoolFilter: { preset: readonly }",
  );
  const clients = [];
  for (const name of ["a", "b"]) {
    const [near, far] = InMemoryTransport.createLinkedPair();
    await notes().connect(far);
    clients.push(new Client(info));
    await clients.at(-1).connect(guardClient(near, { policy, name }));
  }
  for (const client of clients) {
    expect((await client.callTool({ name: "read" })).isError).toBeFalsy();
    expect((await client.callTool({ name: "erase" })).isError).toBe(true);
  }
});

test("a guarded client's connect rejects when its server cannot start", async () => {
  const transport = new StdioClientTransport({ command: "./no-such-server" });
  const guarded = guardClient(transport, { policy: policyOf(""), name: "gone" });
  await expect(new Client(info).connect(guarded)).rejects.toThrow("ENOENT");
});
