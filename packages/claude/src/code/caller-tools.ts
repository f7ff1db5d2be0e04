import type { CallerTool } from "@personakit/core";
import { mcpToolName } from "./probe-host.js";
import type { Fields } from "./wire.js";

/** Claude Code takes a caller's tools only as an MCP server. */
export const CALLER_SERVER = "personakit";

/** The name under which Claude Code offers a caller's tool. */
export const hostNameOf = ({ name }: CallerTool): string => mcpToolName(CALLER_SERVER, name);

/** Answers one MCP message for the caller's tools. */
export async function serveCallerTools(
  tools: readonly CallerTool[],
  { id = 0, method, params }: Fields,
): Promise<Fields> {
  const { protocolVersion, name, arguments: input = {} } = (params ?? {}) as Fields;
  const reply = (result: Fields): Fields => ({ mcp_response: { jsonrpc: "2.0", id, result } });
  if (method === "initialize") {
    const serverInfo = { name: CALLER_SERVER, version: "1" };
    return reply({ protocolVersion, capabilities: { tools: {} }, serverInfo });
  }
  if (method === "tools/list")
    return reply({
      tools: tools.map(({ name, description, inputSchema }) => ({
        name,
        description,
        inputSchema,
        _meta: { "anthropic/alwaysLoad": true },
      })),
    });
  if (method !== "tools/call") return reply({});
  try {
    const tool = tools.find((each) => each.name === name);
    if (!tool) throw new Error(`There is no tool ${name}.`);
    return reply({ content: [{ type: "text", text: await tool.call(input as Fields) }] });
  } catch (error) {
    return reply({ content: [{ type: "text", text: String(error) }], isError: true });
  }
}
