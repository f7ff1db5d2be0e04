// A scripted model on loopback. It picks the wire by the request's path: give OpenAI clients
// `${url}/v1`, and Gemini `url`. A script is one of:
// - a list of steps, one for each reply. Past its end the model says "done";
// - such lists by key. A conversation follows the key that its latest matching user message
//   contains, so a subagent or a later turn has its own. The key "" matches any message;
// - the conformance suite's `ScriptedModel`.
// A step is text, a call, several calls at once, an HTTP error, or a function that gives a step.
// A call whose `input` is a string is freeform, as `apply_patch` is.
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { chatWire } from "./wire-chat.js";
import { geminiWire } from "./wire-gemini.js";
import { responsesWire } from "./wire-responses.js";

const WIRES = [chatWire, responsesWire, geminiWire];

/**
 * Serves `script` until the end of the current test. A request with no tools is a side request
 * (a title, a summary, routing) if `isSide(request)` or its wire says so. It uses up no step.
 */
export async function startScriptedModel(script = [], { isSide = undefined } = {}) {
  const requests = [];
  const sideRequests = [];
  const calls = new Map();

  async function replyTo(request, wire) {
    if (request.tools.length === 0 && (isSide ?? wire.isSide)(request)) {
      sideRequests.push(request);
      return { text: "Aside", calls: [] };
    }
    requests.push(request);
    let step = stepFor(script, request);
    while (typeof step === "function") step = await step(request);
    if (step.status) return step;
    if (typeof step === "string") return { text: step, calls: [] };
    const made = [step].flat().map((call) => {
      const id = `call_${calls.size + 1}`;
      calls.set(id, call);
      return { id, ...call };
    });
    return { calls: made };
  }

  async function serve(incoming, response) {
    const { url, headers, method } = incoming;
    const raw = await text(incoming);
    const wire = WIRES.find(({ path }) => path.test(url));
    if (!wire || method !== "POST") return fail(response, 404, "No such path.");
    const body = JSON.parse(raw);
    const request = { url, headers, raw, body, ...wire.read(body, url) };
    const reply = await replyTo(request, wire);
    if (reply.status) return fail(response, reply.status, "scripted");
    const { json, events } = wire.write(reply, request, `reply_${requests.length}`);
    if (json) return sendJson(response, 200, json);
    response.writeHead(200, { "content-type": "text/event-stream" });
    response.end(events.map(asEvent).join(""));
  }

  const server = createServer((incoming, response) =>
    serve(incoming, response).catch((error) => fail(response, 400, String(error))),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });

  return {
    url: `http://127.0.0.1:${server.address().port}`,
    /** `{ url, headers, raw, body, model, system, tools, messages, said, results }` for each. */
    requests,
    sideRequests,
    /** The names of the tools that one request offered. */
    offered: (index = 0) => requests.at(index).tools,
    /** The system prompt of one request. */
    system: (index = 0) => requests.at(index).system,
    /** What the model was told about each scripted call, in the order of the calls. */
    results() {
      const told = requests.flatMap(({ results }) => results);
      return [...calls].map(([id, call]) => ({
        call,
        // A host may put a prefix before the id.
        text: told.find((result) => result.id?.endsWith(id))?.text,
      }));
    },
  };
}

/** `said` has a `{ role, text }` for each part of the conversation: `user`, `model` or `tool`. */
function stepFor(script, { model, system, tools, messages, said }) {
  if (typeof script === "function") {
    return async () => {
      const reply = await script({ model, system, tools, messages });
      return reply.text ?? reply;
    };
  }
  const scripts = Array.isArray(script) ? { "": script } : script;
  const keys = Object.keys(scripts).sort((a, b) => b.length - a.length);
  const keyOf = ({ role, text }) =>
    role === "user" ? keys.find((key) => text.includes(key)) : undefined;
  // A host's own notice, straight after a tool's result, starts no new script.
  const starts = (part, at) => (said[at - 1]?.role === "tool" ? keyOf(part) : keyOf(part) != null);
  const start = said.findLastIndex(starts);
  if (start < 0) return "done";
  const replies = said
    .slice(start)
    .filter(({ role }, at, all) => role === "model" && all[at - 1].role !== "model");
  return scripts[keyOf(said[start])][replies.length] ?? "done";
}

function asEvent(event) {
  const data = typeof event === "string" ? event : JSON.stringify(event);
  return `${event.type ? `event: ${event.type}\n` : ""}data: ${data}\n\n`;
}

function sendJson(response, status, value) {
  response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(value));
}

function fail(response, code, message) {
  sendJson(response, code, { error: { code, message, type: "invalid_request_error" } });
}
