// A server written with the SDK, which records each call that reaches it. As a program, it serves
// stdio and appends them to the file that it is given.
import { appendFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { CallToolRequestSchema, ListToolsRequestSchema } from "@modelcontextprotocol/sdk/types.js";

const TOOLS = Object.entries({
  refund: { amount: { type: "number" } },
  browser_navigate: { url: { type: "string" } },
}).map(([name, properties]) => ({ name, inputSchema: { type: "object", properties } }));

export function billingServer(log) {
  const server = new Server({ name: "billing", version: "1" }, { capabilities: { tools: {} } });
  server.setRequestHandler(ListToolsRequestSchema, () => ({ tools: TOOLS }));
  server.setRequestHandler(CallToolRequestSchema, ({ params }) => {
    appendFileSync(log, `${JSON.stringify(params.arguments)}\n`);
    return { content: [{ type: "text", text: "done" }] };
  });
  return server;
}

if (process.argv[1] === fileURLToPath(import.meta.url))
  await billingServer(process.argv[2]).connect(new StdioServerTransport());
