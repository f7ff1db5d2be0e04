import type { CallerTool } from "@personakit/core";
import type { Fields } from "./relay.js";

/** The name of the MCP server through which a host gets the caller's tools. */
export const CALLER_SERVER = "personakit";

/** What the model is told of a call. */
export interface ToolResult {
  readonly text: string;
  readonly isError: boolean;
}

/** Runs one of the caller's tools. An error becomes its result. */
export async function runCallerTool(
  tools: readonly CallerTool[],
  name: string,
  input: Fields,
): Promise<ToolResult> {
  try {
    const tool = tools.find((each) => each.name === name);
    if (!tool) throw new Error(`There is no tool ${name}.`);
    return { text: await tool.call(input), isError: false };
  } catch (error) {
    return { text: String(error), isError: true };
  }
}

/** Answers one MCP message as a server that has these tools. */
export async function answerAsServer(
  tools: readonly Fields[],
  call: (name: string, input: Fields) => Promise<ToolResult>,
  { id = 0, method, params }: Fields,
): Promise<Fields> {
  const { protocolVersion, name, arguments: input = {} } = (params ?? {}) as Fields;
  const reply = (result: Fields): Fields => ({ jsonrpc: "2.0", id, result });
  if (method === "initialize") {
    const serverInfo = { name: CALLER_SERVER, version: "1" };
    return reply({ protocolVersion, capabilities: { tools: {} }, serverInfo });
  }
  if (method === "tools/list") return reply({ tools });
  if (method === "ping" || String(method).startsWith("notifications/")) return reply({});
  if (method !== "tools/call") {
    return { jsonrpc: "2.0", id, error: { code: -32601, message: "Method not found" } };
  }
  const { text, isError } = await call(String(name), input as Fields);
  return reply({ content: [{ type: "text", text }], isError });
}
