// An SDK server with what the reference servers lack: pages, changes, resources and faults.

import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import * as mcp from "@modelcontextprotocol/sdk/types.js";

const flags = process.argv.slice(2);
const server = new Server(
  { name: "notes", version: "1.0.0" },
  {
    capabilities: {
      tools: { listChanged: true },
      resources: { subscribe: true },
      prompts: {},
      logging: {},
    },
    instructions: flags.includes("--instructions") ? "Take notes." : undefined,
  },
);
let report;
const tools = {
  purge: () => "purged",
  echo: ({ text }) => text,
  fill: ({ bytes }) => "x".repeat(bytes),
  crash: () => process.exit(3),
  hang: () => new Promise(() => {}),
  noise: () => process.stdout.write('Listening…\n\n{"id":1,"level":"info"}\n[1]\n') && "heard",
  grow: async () => {
    Object.assign(tools, { get_tags: () => "tags", wipe: () => "wiped" });
    await server.sendToolListChanged();
    return "grown";
  },
  roots: async () => (await server.listRoots()).roots[0].uri,
  ...(flags.includes("--long") && { summarise_every_note_in_the_whole_folder: () => "summary" }),
  ...(flags.includes("--patient") && {
    // Reports progress each time that `nudge` is called, and never ends.
    work: (_, { _meta, sendNotification }) => {
      const params = { progressToken: _meta.progressToken, progress: 1 };
      report = () => sendNotification({ method: "notifications/progress", params });
      return tools.hang();
    },
    nudge: () => report().then(() => "nudged"),
    ponder: () => server.createMessage({ messages: [], maxTokens: 1 }).then(tools.hang),
  }),
  get_note: () => "note",
};
const handle = (schema, handler) => server.setRequestHandler(schema, handler);
const files = () => [".env", "README.md"].map((name) => pathToFileURL(resolve(name)).href);

handle(mcp.ListToolsRequestSchema, async ({ params }) => {
  if (flags.includes("--broken-list")) throw new Error("the index is locked");
  if (flags.includes("--roots-first")) await server.listRoots();
  const all = flags.includes("--no-tools") ? [] : Object.keys(tools);
  const start = Number(params?.cursor ?? 0);
  return {
    tools: all.slice(start, start + 3).map((name) => ({ name, inputSchema: { type: "object" } })),
    nextCursor: start + 3 < all.length ? String(start + 3) : undefined,
  };
});
handle(mcp.CallToolRequestSchema, async ({ params }, extra) => ({
  content: [{ type: "text", text: await tools[params.name](params.arguments, extra) }],
}));
handle(mcp.ListResourcesRequestSchema, () => ({
  resources: [...files(), "note://.env"].map((uri) => ({ uri, name: uri })),
}));
handle(mcp.ReadResourceRequestSchema, ({ params }) => ({
  contents: (params.uri.endsWith("/") ? files() : [params.uri]).map((uri) => ({
    uri,
    text: readFileSync(new URL(uri), "utf8"),
  })),
}));
handle(mcp.SubscribeRequestSchema, () => ({}));
handle(mcp.ListPromptsRequestSchema, () => ({ prompts: [{ name: "summary" }] }));
handle(mcp.GetPromptRequestSchema, () => ({ messages: [] }));
server.oninitialized = () => server.sendLoggingMessage({ level: "info", data: "ready" });

if (flags.includes("--sample")) {
  server.oninitialized = () =>
    server.createMessage({ messages: [], maxTokens: 1 }).catch(({ message }) => {
      writeFileSync("sampling.txt", message);
    });
}
// It says nothing until the test makes this file.
while (flags.includes("--slow") && !existsSync("go")) await sleep(20);
if (flags.includes("--stubborn")) {
  process.on("SIGTERM", () => {});
  setTimeout(() => process.exit(), 60_000);
}
writeFileSync("server.pid", String(process.pid));
await server.connect(new StdioServerTransport());
