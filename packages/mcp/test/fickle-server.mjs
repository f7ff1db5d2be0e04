// A server whose tools are whatever fickle.json says. With --stuck, no cursor ever advances.

import { appendFileSync, readFileSync } from "node:fs";
import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import * as mcp from "@modelcontextprotocol/sdk/types.js";

const nextCursor = process.argv.includes("--stuck") ? "c1" : undefined;
const capabilities = { tools: {}, prompts: {}, resources: {} };
const server = new Server({ name: "fickle", version: "1" }, { capabilities });
const list = (schema, kind, items) =>
  server.setRequestHandler(schema, () => ({ [kind]: items(), nextCursor }));
const two = (key) => () => ["a", "b"].map((name) => ({ name, [key]: `${name}${process.pid}:x` }));

list(mcp.ListToolsRequestSchema, "tools", () =>
  JSON.parse(readFileSync("fickle.json", "utf8")).map((tool) => ({
    inputSchema: { type: "object" },
    ...tool,
  })),
);
list(mcp.ListPromptsRequestSchema, "prompts", two("title"));
list(mcp.ListResourcesRequestSchema, "resources", two("uri"));
list(mcp.ListResourceTemplatesRequestSchema, "resourceTemplates", two("uriTemplate"));
server.setRequestHandler(mcp.CallToolRequestSchema, ({ params: { name } }) => {
  if (name === "crash") process.exit(3);
  appendFileSync("calls.txt", `${name}\n`);
  return { content: [{ type: "text", text: "ran" }] };
});
await server.connect(new StdioServerTransport());
