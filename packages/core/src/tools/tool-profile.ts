import { type BuiltInTool, findBuiltInTool } from "./built-in-tools.js";
import { KNOWN_MCP_TOOLS, type KnownMcpTool } from "./mcp-tools.js";
import { soundsReadOnly } from "./read-only.js";
import type { ToolInfo, ToolMapping, ToolTable } from "./types.js";
import { WELL_KNOWN_TOOLS } from "./well-known-tools.js";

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
  readonly inputSchema?: ToolInfo["inputSchema"];
  /** Present when a table gave it the canonical name. A `guess` is from the well-known names. */
  readonly mapped?: ToolMapping & { readonly hostName: string; readonly guess: boolean };
}

/** Works out what a tool does from the built-in tables and its annotations. */
export function profileTool(tool: ToolInfo): ToolProfile {
  const mapping = entryOf(WELL_KNOWN_TOOLS, tool.name);
  const guessed = mapping && profileMapped(tool, mapping, true);
  const properties = tool.inputSchema && (tool.inputSchema.properties ?? {});
  return guessed && (!properties || fitsGuess(guessed, properties)) ? guessed : profileByName(tool);
}

/** Like `profileTool`, but the host's own table comes first. */
export function profileHostTool(tool: ToolInfo, table: ToolTable): ToolProfile {
  const mapping = entryOf(table, tool.name);
  return mapping ? profileMapped(tool, mapping, false) : profileTool(tool);
}

/** Whether a schema's properties, or a call's input, have what the guessed tool needs. */
export function fitsGuess({ builtIn, mapped }: ToolProfile, fields: object): boolean {
  if (!builtIn || builtIn.action === "name") return true;
  const keys = builtIn.action === "search" ? ["pattern"] : (builtIn.keys ?? []);
  return keys.some((key) => Object.hasOwn(fields, mapped?.args?.[key] ?? key));
}

/** Works out what a tool does without any table of other names. */
export function profileByName(tool: ToolInfo): ToolProfile {
  const { name, inputSchema } = tool;
  const builtIn = findBuiltInTool(name);
  if (builtIn) {
    const spellings = [builtIn.name, builtIn.name.toLowerCase(), ...(builtIn.spellings ?? [])];
    return { name: builtIn.name, spellings, readOnly: builtIn.readOnly === true, builtIn };
  }
  const mcpName = /^mcp__.+?__(.+)$/s.exec(name)?.[1];
  const known = mcpName === undefined ? undefined : findKnownTool(mcpName, tool);
  const readOnly =
    tool.annotations?.readOnlyHint ??
    (known ? known.like === "Read" : soundsReadOnly(mcpName ?? name));
  return { name, spellings: [name], readOnly: readOnly === true, mcpName, known, inputSchema };
}

function profileMapped(tool: ToolInfo, mapping: ToolMapping, guess: boolean): ToolProfile {
  const profile = profileByName({ ...tool, name: mapping.as });
  const mapped = { ...mapping, hostName: tool.name, guess };
  return { ...profile, spellings: [...profile.spellings, tool.name], mapped };
}

function entryOf(table: ToolTable, name: string): ToolMapping | undefined {
  return Object.hasOwn(table, name) ? table[name] : undefined;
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

/** The keys of a host's input that may hold the tool's main argument. The first is the usual one. */
export function mainKeysOf({ builtIn, known, mapped }: ToolProfile): string[] {
  const keys = builtIn?.keys ?? known?.files.map(({ key }) => key) ?? [];
  return keys.map((key) => mapped?.args?.[key] ?? key);
}
