import { hasLimits, listLimits, type Policy } from "@personakit/core";
import { findBuiltInTool } from "@personakit/core/internal";

/** The names that a host's agent file takes, each with all of our tools that it grants. */
export type ToolNames = Readonly<Record<string, readonly string[]>>;

/** An MCP tool. Either part may be `*`. */
export interface McpTool {
  readonly server: string;
  readonly tool: string;
}

/** What a host's agent file can say about tools. */
export interface ToolSyntax {
  readonly tools: ToolNames;
  /** The file's name for an MCP tool, if it has one. */
  mcpName(tool: McpTool): string | undefined;
  /** The file can make a whole tool ask. */
  readonly asks?: boolean;
}

/** A persona's tools, whole and by name, which is all that these files hold. */
export interface ChosenTools {
  /** By the file's name. Any other tool is refused. */
  readonly granted: ReadonlyMap<string, "allow" | "ask">;
  /** Our tools that the persona may use, and that the file leaves out. */
  readonly leftOut: readonly string[];
  /** Our tools whose calls differ in their verdicts. */
  readonly partial: readonly string[];
}

/** Stands for any name that no rule spells out. */
const UNNAMED = "personakit-unnamed";

/** Grants a name only where every call under it gets the same verdict. Without limits, nothing is chosen. */
export function chooseTools(policy: Policy, syntax: ToolSyntax): ChosenTools | undefined {
  const { persona } = policy;
  if (!hasLimits(persona)) return undefined;
  const granted = new Map<string, "allow" | "ask">();
  const leftOut = new Set<string>();
  const partial = new Set<string>();
  const isWhole = listsOnlyNames(policy);

  function effectOf(tool: string): "allow" | "ask" | undefined {
    const { access, rule } = policy.access(tool.replaceAll("*", UNNAMED));
    if (access === "hidden") return undefined;
    leftOut.add(tool);
    // Another agent does not inherit this one's limits.
    if (tool === "Agent") return undefined;
    if (access === "allowed") return "allow";
    const asks = isWhole && persona.ask.some(({ text }) => text === rule);
    if (asks) return syntax.asks ? "ask" : undefined;
    if (tool !== "Skill") partial.add(tool);
    return undefined;
  }

  function grant(name: string | undefined, tools: readonly string[]): void {
    const effects = tools.map(effectOf);
    if (name === undefined || effects.includes(undefined)) return;
    granted.set(name, effects.includes("ask") ? "ask" : "allow");
    for (const tool of tools) leftOut.delete(tool);
  }

  for (const [name, tools] of Object.entries(syntax.tools)) grant(name, tools);
  // A wildcard would also grant the tools that these rules single out.
  const singlesOut = [...persona.deny, ...persona.remove, ...persona.ask].some(
    ({ tool }) => !findBuiltInTool(tool),
  );
  const allowed = [...persona.allow.flatMap(({ rules }) => rules), ...persona.ask];
  for (const name of new Set(["mcp__*__*", ...allowed.map(({ tool }) => tool)])) {
    const [, server, tool] = /^mcp__([\w.-]+?|\*)__([\w.-]+|\*)$/.exec(name) ?? [];
    if (server && tool) {
      const isSafe = !name.includes("*") || (!singlesOut && tool === "*");
      grant(isSafe ? syntax.mcpName({ server, tool }) : undefined, [name]);
    } else if (/^mcp__(?!\*$)/.test(name)) grant(undefined, [name]);
  }
  return { granted, leftOut: [...leftOut], partial: [...partial] };
}

/** Whether no rule looks at a call's arguments, so that an ask hides no other limit on its tool. */
function listsOnlyNames({ persona }: Policy): boolean {
  return listLimits(persona).every(({ kind }) => kind === "tools" || kind === "turns");
}
