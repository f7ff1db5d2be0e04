import { type BuiltInTool, findBuiltInTool } from "./built-in-tools.js";
import { KNOWN_MCP_TOOLS, type KnownMcpTool } from "./mcp-tools.js";
import { soundsReadOnly } from "./read-only.js";
import type { ToolInfo } from "./types.js";

/** What is known about a tool before any call. */
export interface ToolProfile {
  /** The canonical name. */
  readonly name: string;
  /** Every name that a rule may know it by. */
  readonly spellings: readonly string[];
  readonly readOnly: boolean;
  readonly builtIn?: BuiltInTool;
  /** An MCP tool's name without `mcp__server__`. */
  readonly mcpName?: string;
  readonly known?: KnownMcpTool;
}

/** Works out what a tool does from the built-in table, the MCP table and its annotations. */
export function profileTool(tool: ToolInfo): ToolProfile {
  const builtIn = findBuiltInTool(tool.name);
  if (builtIn) {
    const spellings = [builtIn.name, builtIn.name.toLowerCase(), ...(builtIn.spellings ?? [])];
    return { name: builtIn.name, spellings, readOnly: builtIn.readOnly === true, builtIn };
  }
  const mcpName = /^mcp__.+?__(.+)$/s.exec(tool.name)?.[1];
  const known = mcpName === undefined ? undefined : findKnownTool(mcpName, tool);
  const readOnly =
    tool.annotations?.readOnlyHint ??
    (known ? known.like === "Read" : soundsReadOnly(mcpName ?? tool.name));
  return { name: tool.name, spellings: [tool.name], readOnly: readOnly === true, mcpName, known };
}

/** Another server's tool of the same name gives itself away by its schema or its annotations. */
function findKnownTool(
  name: string,
  { annotations, inputSchema }: ToolInfo,
): KnownMcpTool | undefined {
  const known = KNOWN_MCP_TOOLS.get(name);
  if (known?.like === "Read" && annotations?.readOnlyHint === false) return undefined;
  const fits =
    !inputSchema || known?.files.every(({ key }) => key in (inputSchema.properties ?? {}));
  return fits ? known : undefined;
}
