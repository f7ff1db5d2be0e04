import type { CallToolResult } from "@modelcontextprotocol/sdk/types.js";
import { formatRefusal, type Policy } from "@personakit/core";
import { type Fields, isFields } from "../protocol/json.js";
import { CODES, failure, type Request, type Response } from "../protocol/messages.js";
import { refuseResource, withoutRefused } from "./resources.js";
import type { ToolCatalog } from "./tool-catalog.js";

/** What becomes of a request: the gateway answers it, or the server gets a checked copy. */
export type Route =
  | { readonly answer: Response }
  | { readonly forward: Request; readonly rewrite?: (result: Fields) => Fields };

/** Why a server's other features are refused. */
export const NO_TOOLS =
  "The persona has no tools from this server, so it gets nothing else from it.";

/** Hosts ask for these on connecting and take an error for a broken server. */
const EMPTY_RESULTS = new Map<string, Fields>([
  ["resources/list", { resources: [] }],
  ["resources/templates/list", { resourceTemplates: [] }],
  ["prompts/list", { prompts: [] }],
  ["tasks/list", { tasks: [] }],
  ["logging/setLevel", {}],
]);

/** Applies the persona to one request of the client. It does no I/O with either peer. */
export function routeRequest(request: Request, policy: Policy, catalog: ToolCatalog): Route {
  const { id, method } = request;
  if (method === "tools/call") return routeCall(request, catalog);
  if (method === "tools/list") return { answer: { id, result: { tools: catalog.offered } } };
  if (!catalog.isOpen) {
    const result = EMPTY_RESULTS.get(method);
    return { answer: result ? { id, result } : failure(id, CODES.request, NO_TOOLS) };
  }
  switch (method) {
    case "resources/list":
      return { forward: request, rewrite: (result) => withoutRefused(policy, result, "resources") };
    case "resources/read":
    case "resources/subscribe":
      return routeResource(request, policy);
    case "resources/templates/list":
    case "resources/unsubscribe":
      return { forward: request };
    default:
      // A lax server might take `Tools/Call` for the real thing.
      return /^\W*(?:tools|resources)\b/i.test(method)
        ? { answer: failure(id, CODES.method, "Method not found") }
        : { forward: request };
  }
}

function routeCall({ id, method, params = {} }: Request, catalog: ToolCatalog): Route {
  const { name, _meta, task } = params;
  const input = params.arguments ?? undefined;
  if (typeof name !== "string" || !(input === undefined || isFields(input))) {
    const message = 'tools/call takes a string "name" and an object "arguments".';
    return { answer: failure(id, CODES.params, message) };
  }
  const decision = catalog.check(name, input);
  if (decision.verdict === "allow") {
    const checked = { name, arguments: decision.input ?? input, _meta, task };
    return { forward: { id, method, params: checked } };
  }
  const text = formatRefusal(decision);
  const result: CallToolResult = { content: [{ type: "text", text }], isError: true };
  // The caller of a task expects a task, and could not read a tool result.
  return { answer: task ? failure(id, CODES.params, text) : { id, result } };
}

function routeResource({ id, method, params = {} }: Request, policy: Policy): Route {
  const { uri, _meta } = params;
  if (typeof uri !== "string") {
    return { answer: failure(id, CODES.params, `${method} takes a string "uri".`) };
  }
  const refusal = refuseResource(policy, uri);
  if (refusal) return { answer: failure(id, CODES.params, formatRefusal(refusal)) };
  // Reading a folder can return the files in it.
  return {
    forward: { id, method, params: { uri, _meta } },
    rewrite: (result) => withoutRefused(policy, result, "contents"),
  };
}
