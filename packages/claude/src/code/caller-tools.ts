import type { CallerTool } from "@personakit/core";
import { CALLER_SERVER } from "@personakit/host-kit";
import { answerAsServer, runCallerTool } from "@personakit/host-kit/internal";
import { mcpToolName } from "./probe-host.js";
import type { Fields } from "./wire.js";

/** The name under which Claude Code offers a caller's tool, which it takes only from an MCP server. */
export const hostNameOf = ({ name }: CallerTool): string => mcpToolName(CALLER_SERVER, name);

/** Answers one MCP message for the caller's tools. The hook has decided each call. */
export async function serveCallerTools(
  tools: readonly CallerTool[],
  message: Fields,
): Promise<Fields> {
  const _meta = { "anthropic/alwaysLoad": true };
  const listed = tools.map(({ name, description, inputSchema }) => ({
    name,
    description,
    inputSchema,
    _meta,
  }));
  const call = (name: string, input: Fields) => runCallerTool(tools, name, input);
  return { mcp_response: await answerAsServer(listed, call, message) };
}
