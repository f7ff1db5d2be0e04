import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { PassThrough } from "node:stream";
import * as sdk2 from "@modelcontextprotocol/client";
import { toNodeHandler } from "@modelcontextprotocol/node";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { ElicitRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { createMcpHandler } from "@modelcontextprotocol/server";
import { onTestFinished } from "vitest";
import { createGateway, serveStdio } from "../src/index.js";
import { deskOnSdk1, deskOnSdk2 } from "./desk-servers.mjs";
import { fixture, policyOf, project } from "./session.js";

export const CLIENTS = ["1.x", "2 legacy", "2 pinned"];
export const SERVER_KINDS = ["1.x", "2 default", "2 strict"];

export const DESK_PERSONA = `permissions:
  allowed_tools:
    - { rule: mcp__desk__greet, max_calls: 2 }
    - { rule: mcp__desk__read, max_calls: 2 }
${["purge", "crash", "count", "touch", "fresh"].map((tool) => `    - mcp__desk__${tool}`).join("\n")}
  ask: [mcp__desk__erase, mcp__desk__sign]
  deny: [mcp__desk__purge]`;

/** A project, a policy, and the file in which a desk server notes what it does. */
export function desk(yaml = DESK_PERSONA) {
  const root = project();
  const file = join(root, "effects");
  writeFileSync(file, "");
  const effects = () => readFileSync(file, "utf8").split("\n").filter(Boolean);
  return { root, file, effects, policy: policyOf(yaml, root) };
}

export const deskCommand = (kind, file) => ({
  command: process.execPath,
  args: [fixture("desk-process.mjs"), kind, file],
});

/** Serves a desk on loopback, as each SDK's manual does. */
export async function deskUrl(kind, file, wrap = (server) => server) {
  const sessions = new Map();
  const handler = createMcpHandler(
    async () => wrap(await deskOnSdk2(file)),
    kind === "2 strict" ? { legacy: "reject" } : {},
  );
  async function onSdk1(request, response) {
    let transport = sessions.get(request.headers["mcp-session-id"]);
    if (!transport) {
      const onsessioninitialized = (id) => sessions.set(id, transport);
      const options = { sessionIdGenerator: randomUUID, onsessioninitialized };
      transport = new StreamableHTTPServerTransport(options);
      await wrap(await deskOnSdk1(file)).connect(transport);
    }
    await transport.handleRequest(request, response);
  }
  const http = createServer(kind === "1.x" ? onSdk1 : toNodeHandler(handler));
  await once(http.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void http.close().closeAllConnections());
  return `http://127.0.0.1:${http.address().port}/mcp`;
}

export function deskGateway({ policy }, server, options = {}) {
  const gateway = createGateway({ policy, servers: { desk: server }, ...options });
  onTestFinished(() => gateway.close());
  return gateway;
}

/** The two ends of a pair of pipes. */
export function pipes() {
  const [input, output] = [new PassThrough(), new PassThrough()];
  // Despite its name, this is the SDK's transport over any pair of streams.
  return { input, output, near: new StdioServerTransport(output, input) };
}

export function stdioTo(gateway) {
  const { near, ...streams } = pipes();
  serveStdio(gateway, streams);
  return near;
}

export const httpTo = (kind, url) =>
  new (kind === "1.x" ? StreamableHTTPClientTransport : sdk2.StreamableHTTPClientTransport)(
    new URL(url),
  );

/** A client whose user gives a name to servers, and `user.approves` to the gateway. */
export async function clientOf(kind, transport, capabilities = { elicitation: { form: {} } }) {
  const info = { name: "test", version: "1" };
  const mode = { "2 pinned": { pin: "2026-07-28" }, "2 auto": "auto" }[kind];
  const client =
    kind === "1.x"
      ? new Client(info, { capabilities })
      : new sdk2.Client(info, { capabilities, ...(mode && { versionNegotiation: { mode } }) });
  const user = { approves: true, asked: [] };
  const answer = async ({ params: { message } }) => {
    user.asked.push(message.split("\n")[0]);
    if (!message.startsWith("Allow")) return { action: "accept", content: { name: "Ada" } };
    return user.approves ? { action: "accept", content: {} } : { action: "decline" };
  };
  if (capabilities.elicitation) {
    client.setRequestHandler(kind === "1.x" ? ElicitRequestSchema : "elicitation/create", answer);
  }
  await client.connect(transport);
  onTestFinished(() => client.close());
  const call = async (name) => (await client.callTool({ name, arguments: {} })).content[0].text;
  return { client, user, call };
}
