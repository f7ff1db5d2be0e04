// Supplies what the scenarios of @modelcontextprotocol/conformance ask for, in both eras. It speaks
// stdio, or with --http it listens on loopback and prints its URL. It uses nothing of the gateway's.
import { randomUUID } from "node:crypto";
import { createServer } from "node:http";
import { Readable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import {
  createMcpHandler,
  fromJsonSchema,
  isLegacyRequest,
  McpServer,
  ResourceTemplate,
  WebStandardStreamableHTTPServerTransport,
} from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { QUESTION_TOOLS, questionPrompt, STATES, text } from "./conformance-questions.mjs";

const data = Buffer.from("some bytes").toString("base64");
const image = { type: "image", data, mimeType: "image/png" };
const page = (uri) => ({ uri, mimeType: "text/plain", text: `The page at ${uri}` });
const embedded = (uri) => ({ type: "resource", resource: page(uri) });
const string = { type: "string" };
const objectOf = (properties, more) => fromJsonSchema({ type: "object", properties, ...more });

const thrice = (notify) => async (context) => {
  for (const step of [0, 50, 100]) {
    await notify(context.mcpReq, step);
    await sleep(50);
  }
  return [text("Done")];
};
const log = thrice((request, step) => request.log("info", `Step ${step}`));

const TOOLS = {
  test_simple_text: () => [text("Hello")],
  test_image_content: () => [image],
  test_audio_content: () => [{ type: "audio", data, mimeType: "audio/wav" }],
  test_embedded_resource: () => [embedded("test://embedded")],
  test_multiple_content_types: () => [text("Hello"), image, embedded("test://mixed")],
  test_error_handling: () => ({ content: [text("It failed")], isError: true }),
  test_tool_with_logging: log,
  test_logging_tool: log,
  test_tool_with_progress: thrice(({ notify, _meta }, progress) =>
    notify({
      method: "notifications/progress",
      params: { progressToken: _meta?.progressToken ?? 0, progress, total: 100 },
    }),
  ),
  test_header: () => [text("Hello")],
  test_reconnection: () => [text("Hello")],
  json_schema_2020_12_tool: () => [text("Hello")],
  ...QUESTION_TOOLS,
};

const ANY_INPUT = objectOf({});
const INPUTS = {
  test_header: objectOf({ region: { ...string, "x-mcp-header": "Region" } }),
  json_schema_2020_12_tool: objectOf(
    { name: string, address: { $ref: "#/$defs/address" } },
    {
      $schema: "https://json-schema.org/draft/2020-12/schema",
      $defs: { address: { $anchor: "addressDef", type: "object" } },
      allOf: [{ anyOf: [{ required: ["name"] }, { required: ["address"] }] }],
      if: { required: ["name"] },
      // biome-ignore lint/suspicious/noThenProperty: a keyword of JSON Schema
      then: { minProperties: 1 },
      else: { required: ["address"] },
      additionalProperties: false,
    },
  ),
};

const PROMPTS = {
  test_simple_prompt: () => [text("Hello")],
  test_prompt_with_arguments: (_, { arg1, arg2 }) => [text(`${arg1} and ${arg2}`)],
  test_prompt_with_embedded_resource: (_, { resourceUri }) => [embedded(resourceUri)],
  test_prompt_with_image: () => [image],
  test_input_required_result_prompt: questionPrompt,
};

function verify(state) {
  if (!STATES.includes(state)) throw new Error("The state was changed.");
  return state;
}

/** `notifier` reaches the subscriptions, where they are not the server's own. */
function build(notifier) {
  const capabilities = { resources: { subscribe: true }, logging: {}, completions: {} };
  const info = { name: "fixture", version: "1.0.0" };
  const server = new McpServer(info, { capabilities, requestState: { verify } });
  const trigger = (announce) => async () => {
    await announce();
    return [text("Changed")];
  };
  const tools = {
    ...TOOLS,
    test_trigger_tool_change: trigger(() =>
      notifier ? notifier.toolsChanged() : server.sendToolListChanged(),
    ),
    test_trigger_prompt_change: trigger(() =>
      notifier ? notifier.promptsChanged() : server.sendPromptListChanged(),
    ),
  };
  for (const [name, run] of Object.entries(tools)) {
    const config = { description: name, inputSchema: INPUTS[name] ?? ANY_INPUT };
    server.registerTool(name, config, async (_, context) => {
      const content = await run(context);
      return Array.isArray(content) ? { content } : content;
    });
  }
  for (const [name, run] of Object.entries(PROMPTS)) {
    server.registerPrompt(name, { description: name, argsSchema: ANY_INPUT }, (input, context) => {
      const parts = run(context, input);
      if (!Array.isArray(parts)) return parts;
      return { messages: parts.map((content) => ({ role: "user", content })) };
    });
  }
  const read = ({ href: uri }) => ({
    contents: [uri.endsWith("binary") ? { uri, mimeType: "image/png", blob: data } : page(uri)],
  });
  for (const name of ["static-text", "static-binary", "watched-resource"]) {
    server.registerResource(name, `test://${name}`, { description: name }, read);
  }
  const template = new ResourceTemplate("test://template/{id}/data", { list: undefined });
  server.registerResource("data", template, {}, read);
  server.server.setRequestHandler("resources/subscribe", () => ({}));
  server.server.setRequestHandler("resources/unsubscribe", () => ({}));
  server.server.setRequestHandler("completion/complete", () => ({ completion: { values: ["a"] } }));
  return server;
}

function listen() {
  const modern = createMcpHandler(() => build(modern.notify), { legacy: "reject" });
  const sessions = new Map();
  async function answer(request) {
    if (!request.headers.get("host").startsWith("127.0.0.1:")) {
      return new Response(null, { status: 403 });
    }
    if (!(await isLegacyRequest(request))) return modern.fetch(request);
    let transport = sessions.get(request.headers.get("mcp-session-id"));
    if (!transport) {
      transport = new WebStandardStreamableHTTPServerTransport({
        sessionIdGenerator: randomUUID,
        onsessioninitialized: (id) => sessions.set(id, transport),
      });
      await build().connect(transport);
    }
    return transport.handleRequest(request);
  }
  const http = createServer(async (request, response) => {
    const { method, headers } = request;
    const body = method === "POST" ? Buffer.concat(await request.toArray()) : undefined;
    const reply = await answer(new Request("http://127.0.0.1/mcp", { method, headers, body }));
    response.writeHead(reply.status, Object.fromEntries(reply.headers)).flushHeaders();
    const stream = reply.body ? Readable.fromWeb(reply.body) : Readable.from([]);
    stream.pipe(response).once("close", () => stream.destroy());
  });
  http.listen(0, "127.0.0.1", () => console.log(`http://127.0.0.1:${http.address().port}/mcp`));
}

if (process.argv.includes("--http")) listen();
else serveStdio(() => build());
