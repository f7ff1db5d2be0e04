import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";

/** One message of the model: text, a tool call, several calls at once, or an HTTP error. */
export type Call = { tool: string; input: Record<string, unknown> };
export type Step = string | Call | Call[] | { status: number } | (() => Step | Promise<Step>);

/**
 * The model's messages by prompt. A conversation follows the key that its latest matching user
 * message contains, so subagents and later turns have scripts of their own. Past the end: "done".
 */
export type Script = Record<string, Step[]>;

const blocksOf = ({ content }) =>
  typeof content === "string" ? [{ type: "text", text: content }] : content;

/** The text of a `system` or `content` value. */
export const textOf = (content) =>
  blocksOf({ content: content ?? [] })
    .map((block) => block.text ?? "")
    .join("\n");

/** Starts a scripted Messages API on loopback, until the end of the current test. */
export async function startMessagesApi(script: Script | Step[] = []) {
  const scripts = Array.isArray(script) ? { "": script } : script;
  const requests = [];
  const calls = new Map();

  async function answer({ messages, model }) {
    const asks = (message, key) => {
      const said = textOf(message.content);
      const isResult = blocksOf(message).some(({ type }) => type === "tool_result");
      return message.role === "user" && (key ? said.includes(key) : !isResult);
    };
    const keyOf = (message) => Object.keys(scripts).find((key) => asks(message, key));
    const start = messages.findLastIndex((message) => keyOf(message) !== undefined);
    const index = messages.slice(start).filter(({ role }) => role === "assistant").length;
    let step = (start < 0 ? undefined : scripts[keyOf(messages[start])][index]) ?? "done";
    while (typeof step === "function") step = await step();
    if (step.status) return step;
    const content = [step].flat().map((item) => {
      if (typeof item === "string") return { type: "text", text: item };
      const id = `toolu_${calls.size + 1}`;
      calls.set(id, item);
      return { type: "tool_use", id, name: item.tool, input: item.input };
    });
    return {
      id: `msg_${requests.length}_${calls.size}`,
      type: "message",
      role: "assistant",
      model,
      content,
      stop_reason: typeof step === "string" ? "end_turn" : "tool_use",
      stop_sequence: null,
      usage: { input_tokens: 1, output_tokens: 1 },
    };
  }

  const server = createServer(async (request, response) => {
    const raw = await text(request).catch(() => "");
    const json = (status, value) =>
      response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(value));
    const error = (status) =>
      json(status, {
        type: "error",
        error: { type: "invalid_request_error", message: "scripted" },
      });
    if (!raw || !/\/v1\/messages(\?|$)/.test(request.url)) return error(404);
    const body = JSON.parse(raw);
    requests.push({ url: request.url, headers: request.headers, raw, body });
    const message = await answer(body);
    if (message.status) return error(message.status);
    return body.stream ? stream(response, message) : json(200, message);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    /** Every request as it came: `{ url, headers, raw, body }`. */
    requests,
    /** The names of the tools that one request offered, less Claude Code's uncallable filler. */
    offered: (index = 0) =>
      (requests.at(index).body.tools ?? [])
        .map(({ name }) => name)
        .filter((name) => name !== "DeferredToolPlaceholder"),
    /** The system prompt of one request. */
    system: (index = 0) => textOf(requests.at(index).body.system),
    /** What the model was told about each scripted call, in the order of the calls. */
    results() {
      const blocks = requests.flatMap(({ body }) => body.messages.flatMap(blocksOf));
      return [...calls].map(([id, call]) => {
        const result = blocks.find((block) => block.tool_use_id === id);
        return { call, text: result && textOf(result.content), isError: !!result?.is_error };
      });
    },
  };
}

function stream(response, { content, stop_reason, ...message }) {
  const send = (type, data = {}) =>
    response.write(`event: ${type}\ndata: ${JSON.stringify({ type, ...data })}\n\n`);
  response.writeHead(200, { "content-type": "text/event-stream" });
  send("message_start", { message: { ...message, content: [], stop_reason: null } });
  content.forEach((block, index) => {
    const [empty, delta] =
      block.type === "text"
        ? [{ text: "" }, { type: "text_delta", text: block.text }]
        : [{ input: {} }, { type: "input_json_delta", partial_json: JSON.stringify(block.input) }];
    send("content_block_start", { index, content_block: { ...block, ...empty } });
    send("content_block_delta", { index, delta });
    send("content_block_stop", { index });
  });
  send("message_delta", { delta: { stop_reason, stop_sequence: null }, usage: message.usage });
  send("message_stop");
  response.end();
}
