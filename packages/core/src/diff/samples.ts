import type { Persona } from "../persona/persona.js";
import { BUILT_IN_TOOLS, findBuiltInTool } from "../tools/built-in-tools.js";
import { KNOWN_MCP_TOOLS } from "../tools/mcp-tools.js";
import { profileByName, profileTool, type ToolProfile } from "../tools/tool-profile.js";
import type { ToolInfo } from "../tools/types.js";

/** The tool names and globs that a persona's rules use. */
export function toolsNamedBy({ allow, ask, deny, remove }: Persona): string[] {
  return [...allow.flatMap(({ rules }) => rules), ...ask, ...deny, ...remove].map(
    ({ tool }) => tool,
  );
}

/**
 * The tools on which two personas are compared: all that are built in, named or given. A name with
 * a `*` stands for all that it matches, since only a `*` in a rule matches it.
 */
export function sampleTools(named: readonly string[], given: readonly ToolInfo[]): ToolProfile[] {
  const names = new Set([...BUILT_IN_TOOLS.map(({ name }) => name), "*", ...named]);
  const { mentioned, typical } = sortKnownTools(named);
  const globs = named.filter((name) => name.includes("*"));
  const servers = new Set(globs.flatMap((name) => /^mcp__(.+?)(?:__|$)/.exec(name)?.[1] ?? []));
  for (const tool of KNOWN_MCP_TOOLS.keys()) names.add(`mcp__*__${tool}`);
  for (const server of servers) for (const tool of mentioned) names.add(`mcp__${server}__${tool}`);
  for (const { name } of given) if (!name.includes("*")) names.delete(name);
  return [
    ...given.map(profileTool),
    ...[...names].flatMap(possibleProfiles),
    ...[...servers].flatMap((server) =>
      typical.map((tool) => profileTool({ name: `mcp__${server}__${tool}` })),
    ),
  ];
}

/** The known MCP tools that a rule may name, and one of each kind among the rest. */
function sortKnownTools(named: readonly string[]): { mentioned: string[]; typical: string[] } {
  const ownName = (name: string) => name.toLowerCase().replace(/^.*__/, "");
  const parts = [...new Set(named.flatMap((name) => ownName(name).split("*")))].filter(Boolean);
  const globbed = new Set(
    named.filter((name) => name.includes("*")).flatMap((name) => ownName(name).split("*")),
  );
  const mentioned: string[] = [];
  const sorts = new Map<string, string>();
  for (const [tool, { like, files }] of KNOWN_MCP_TOOLS) {
    if (parts.some((part) => (globbed.has(part) ? tool.includes(part) : tool === part)))
      mentioned.push(tool);
    else sorts.set(`${like} ${files.every(({ access }) => access === "write")}`, tool);
  }
  return { mentioned, typical: [...sorts.values()] };
}

/** An unseen tool may or may not be read-only, and may only share its name with a known one. */
function possibleProfiles(name: string): ToolProfile[] {
  const plain = profileTool({ name });
  if (findBuiltInTool(name)) return [plain];
  const unknown = [true, false].map((readOnly) => ({
    ...profileByName({ name }),
    known: undefined,
    readOnly,
  }));
  return plain.known || plain.mapped ? [plain, ...unknown] : unknown;
}
