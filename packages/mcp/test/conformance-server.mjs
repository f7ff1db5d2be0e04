// Supplies what the scenarios of @modelcontextprotocol/conformance ask for. It speaks stdio, or with
// --http it listens on loopback and prints its URL. It uses nothing of the gateway's.
// biome-ignore-all lint/performance/noDynamicNamespaceImportAccess: a fixture is never bundled
import { randomUUID } from "node:crypto";
import { createServer } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import * as mcp from "@modelcontextprotocol/sdk/types.js";

const data = Buffer.from("some bytes").toString("base64");
const text = (value) => ({ type: "text", text: value });
const image = { type: "image", data, mimeType: "image/png" };
const page = (uri) => ({ uri, mimeType: "text/plain", text: `The page at ${uri}` });
const embedded = (uri) => ({ type: "resource", resource: page(uri) });
const titled = ["a", "b"].map((value) => ({ const: value, title: value.toUpperCase() }));
const choice = { type: "string", enum: ["a", "b"] };

const ask = async ({ sendRequest }, method, params) => [
  text(JSON.stringify(await sendRequest({ method, params }, mcp.ResultSchema))),
];
const elicit = (properties) => (extra, input) =>
  ask(extra, "elicitation/create", {
    message: input?.message ?? "Fill this in",
    requestedSchema: { type: "object", properties },
  });
const notifyThrice = (method, paramsOf) => async (extra) => {
  for (const step of [0, 50, 100]) {
    await extra.sendNotification({ method, params: paramsOf(step, extra) });
    await sleep(50);
  }
  return [text("Done")];
};

const TOOLS = {
  test_simple_text: () => [text("Hello")],
  test_image_content: () => [image],
  test_audio_content: () => [{ type: "audio", data, mimeType: "audio/wav" }],
  test_embedded_resource: () => [embedded("test://embedded")],
  test_multiple_content_types: () => [text("Hello"), image, embedded("test://mixed")],
  test_error_handling: () => [text("It failed")],
  test_tool_with_logging: notifyThrice("notifications/message", (step) => ({
    level: "info",
    data: `Step ${step}`,
  })),
  test_tool_with_progress: notifyThrice("notifications/progress", (progress, { _meta }) => ({
    progressToken: _meta?.progressToken ?? 0,
    progress,
    total: 100,
  })),
  test_sampling: (extra, { prompt }) =>
    ask(extra, "sampling/createMessage", {
      messages: [{ role: "user", content: text(prompt) }],
      maxTokens: 100,
    }),
  test_elicitation: elicit({ username: { type: "string" }, email: { type: "string" } }),
  test_elicitation_sep1034_defaults: elicit({
    name: { type: "string", default: "John Doe" },
    age: { type: "integer", default: 30 },
    score: { type: "number", default: 95.5 },
    status: { type: "string", enum: ["active", "inactive", "pending"], default: "active" },
    verified: { type: "boolean", default: true },
  }),
  test_elicitation_sep1330_enums: elicit({
    untitledSingle: choice,
    titledSingle: { type: "string", oneOf: titled },
    legacyEnum: { ...choice, enumNames: ["A", "B"] },
    untitledMulti: { type: "array", items: choice },
    titledMulti: { type: "array", items: { anyOf: titled } },
  }),
};

const PROMPTS = {
  test_simple_prompt: () => [text("Hello")],
  test_prompt_with_arguments: ({ arg1, arg2 }) => [text(`${arg1} and ${arg2}`)],
  test_prompt_with_embedded_resource: ({ resourceUri }) => [embedded(resourceUri)],
  test_prompt_with_image: () => [image],
};

const listOf = (table, more) =>
  Object.keys(table).map((name) => ({ name, description: name, ...more }));

function connect(transport) {
  const resources = { subscribe: true };
  const capabilities = { tools: {}, prompts: {}, resources, logging: {}, completions: {} };
  const server = new Server({ name: "fixture", version: "1.0.0" }, { capabilities });
  const on = (name, handler) =>
    server.setRequestHandler(mcp[`${name}RequestSchema`], ({ params }, extra) =>
      handler(params, extra),
    );
  on("ListTools", () => ({ tools: listOf(TOOLS, { inputSchema: { type: "object" } }) }));
  on("CallTool", async ({ name, arguments: input }, extra) => ({
    content: await TOOLS[name](extra, input),
    isError: name === "test_error_handling",
  }));
  on("ListPrompts", () => ({ prompts: listOf(PROMPTS) }));
  on("GetPrompt", ({ name, arguments: input }) => ({
    messages: PROMPTS[name](input).map((content) => ({ role: "user", content })),
  }));
  on("ListResources", () => ({
    resources: [{ uri: "test://static-text", name: "text", description: "A page" }],
  }));
  on("ListResourceTemplates", () => ({
    resourceTemplates: [{ uriTemplate: "test://template/{id}/data", name: "data" }],
  }));
  on("ReadResource", ({ uri }) => ({
    contents: [uri.endsWith("binary") ? { uri, mimeType: "image/png", blob: data } : page(uri)],
  }));
  on("Subscribe", () => ({}));
  on("Unsubscribe", () => ({}));
  on("Complete", () => ({ completion: { values: ["paris"] } }));
  return server.connect(transport);
}

if (process.argv.includes("--http")) {
  const sessions = new Map();
  const http = createServer(async (request, response) => {
    if (!request.headers.host.startsWith("127.0.0.1:")) return response.writeHead(403).end();
    let transport = sessions.get(request.headers["mcp-session-id"]);
    if (!transport) {
      transport = new StreamableHTTPServerTransport({
        sessionIdGenerator: randomUUID,
        onsessioninitialized: (id) => sessions.set(id, transport),
      });
      await connect(transport);
    }
    await transport.handleRequest(request, response);
  });
  http.listen(0, "127.0.0.1", () => console.log(`http://127.0.0.1:${http.address().port}/mcp`));
} else {
  await connect(new StdioServerTransport());
}
