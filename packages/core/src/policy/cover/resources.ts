import { KNOWN_MCP_TOOLS } from "../../tools/mcp-tools.js";
import type { ToolProfile } from "../../tools/tool-profile.js";

/** What a deny or ask can limit for many tools at once. */
export type Resource = "reads" | "writes" | "hosts" | "commands";

/** The resource that a rule on each of these tools limits. */
export const RESOURCE_OF = new Map<string, Resource>([
  ["Read", "reads"],
  ["Write", "writes"],
  ["Edit", "writes"],
  ["WebFetch", "hosts"],
  ["Bash", "commands"],
]);

/** The built-in tools whose allows also grant the known MCP tools that are like them. */
export const LIKENED_TOOLS = new Set<string>([...KNOWN_MCP_TOOLS.values()].map(({ like }) => like));

/** Whether no table knows a tool, so that any argument may be a path, a URL or a command. */
export function isUnknownTool({ builtIn, known }: ToolProfile): boolean {
  return !builtIn && !known;
}

/** Whether the limits on a resource apply to a tool. A shell's plan already has those on commands. */
export function isBoundBy(resource: Resource, tool: ToolProfile): boolean {
  if (isUnknownTool(tool)) return true;
  const { builtIn, known, readOnly } = tool;
  const action = builtIn?.action;
  if (resource === "hosts") return action === "fetch" || action === "shell";
  if (resource === "commands" || (builtIn && (!action || action === "name"))) return false;
  if (resource === "writes") return known ? known.like !== "Read" : !readOnly;
  return action !== "write" && !known?.files.every(({ access }) => access === "write");
}
