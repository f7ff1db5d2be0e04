// The names that the manual's TypeScript uses without declaring them. Each export is a global there.
import Anthropic from "@anthropic-ai/sdk";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import {
  type Adapter,
  createPolicy,
  type Launch,
  listLimits,
  parsePersona,
  type Turn,
} from "@personakit/core";

export { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
export { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
export { createPolicy, parsePersona };

export const root = process.cwd();
export const cwd = root;
export const path = "reviewer.md";
export const text = "---\nmodel: sonnet\ntools: [Read]\n---\nReview the change.\n";
export const persona = parsePersona(text, { path });
export const personas = [persona] as const;
export const planner = persona;
export const builder = parsePersona("---\ntools: [Read, Write]\n---\nBuild it.\n");
export const ask = async (_diff: unknown, _path: unknown) => true;
export const policy = createPolicy(persona, { root });

export const adapter: Adapter = {
  contract: 1,
  name: "idle",
  compile: (launch) => ({
    limits: listLimits(launch.policy.persona).map(({ name }) => ({
      limit: name,
      status: "enforced",
      reason: "This host runs nothing.",
    })),
  }),
};
export const options = { adapter, root };
export const adapterFor = (_model: unknown) => adapter;
export const launch: Launch = { policy, systemPrompt: () => persona.prompt, cwd, env: {} };
export const turn: Turn = { prompt: "Review it." };
export const hostTools = [{ name: "Read" }];
export const execute = async (tool: string, input: unknown) => JSON.stringify({ tool, input });

export const server = new McpServer({ name: "notes", version: "1.0.0" });
export const client = new Client({ name: "reader", version: "1.0.0" });
export const command = "mcp-server-memory";

const use = { type: "tool_use", id: "1", name: "Read", input: { file_path: path } };
export const anthropic = new Anthropic({
  apiKey: "none",
  fetch: async () => Response.json({ content: [use] }),
});
export const tools = [{ name: "Read", input_schema: { type: "object" as const } }];
export const messages: Anthropic.MessageParam[] = [{ role: "user", content: "Review it." }];
export const results: Anthropic.ToolResultBlockParam[] = [];
export const runTool = async ({ id }: Anthropic.ToolUseBlock, input: unknown) => ({
  type: "tool_result" as const,
  tool_use_id: id,
  content: JSON.stringify(input),
});
