import type { Persona } from "../persona/persona.js";
import type { ToolInfo } from "../policy/types.js";
import { BUILT_IN_TOOLS, findBuiltInTool } from "../tools/built-in-tools.js";
import { KNOWN_MCP_TOOLS } from "../tools/mcp-tools.js";
import { profileTool, type ToolProfile } from "../tools/tool-profile.js";

/** The tools on which two personas are compared. */
export interface Samples {
  /** Real names. */
  readonly exact: readonly ToolProfile[];
  /** Names with a `*`, which only a rule's `*` matches. Each stands for all that it matches. */
  readonly open: readonly ToolProfile[];
}

/** The tool names and globs that a persona's rules use. */
export function toolsNamedBy({ allow, ask, deny, remove }: Persona): string[] {
  return [...allow.flatMap(({ rules }) => rules), ...ask, ...deny, ...remove].map(
    ({ tool }) => tool,
  );
}

/** Every tool that is built in, named or given, and stand-ins for the rest. */
export function sampleTools(named: readonly string[], given: readonly ToolInfo[]): Samples {
  const servers = new Set([
    "*",
    ...named.flatMap((name) => /^mcp__(.+?)(?:__|$)/.exec(name)?.[1] ?? []),
  ]);
  const names = new Set([
    ...BUILT_IN_TOOLS.map(({ name }) => name),
    "*",
    ...named,
    ...[...servers].flatMap((server) =>
      [...KNOWN_MCP_TOOLS.keys()].map((tool) => `mcp__${server}__${tool}`),
    ),
  ]);
  for (const { name } of given) if (!name.includes("*")) names.delete(name);
  const all = [...given.map(profileTool), ...[...names].flatMap(possibleProfiles)];
  const isOpen = ({ name }: ToolProfile) => name.includes("*");
  return { exact: all.filter((tool) => !isOpen(tool)), open: all.filter(isOpen) };
}

/** An unseen tool may or may not be read-only, and may only share its name with a known one. */
function possibleProfiles(name: string): ToolProfile[] {
  const plain = profileTool({ name });
  if (findBuiltInTool(name)) return [plain];
  const unknown = [true, false].map((readOnly) => ({ ...plain, known: undefined, readOnly }));
  return plain.known ? [plain, ...unknown] : unknown;
}
