import type { Tool } from "@modelcontextprotocol/server";
import { type Decision, PersonaError } from "@personakit/core";
import { compileWildcard } from "@personakit/core/internal";
import type { Fields } from "../protocol/json.js";
import type { ToolLimit } from "./types.js";

/** Whether `mcp__NAME__tool` can be split in only one way, and matched by a rule. */
export function isServerName(name: string): boolean {
  return /^(?!_)(?!.*__)[\w.-]+(?<!_)$/.test(name);
}

/** Throws unless a rule can name the server. */
export function assertServerName(name: string): void {
  if (isServerName(name)) return;
  const message = `${JSON.stringify(name)} cannot name a server in mcp__NAME__tool. Use letters, digits, "-", "." and single "_" between them.`;
  throw PersonaError.of("server-name", message);
}

/** Go's and .NET's parsers take `PATH` for `path`, so the server would use an unchecked value. */
export function checkLetterCase(tool: Tool, input: Fields): Decision | undefined {
  const properties = tool.inputSchema?.properties ?? {};
  const fold = (key: string): string => key.toUpperCase().toLowerCase();
  for (const key of Object.keys(input)) {
    if (Object.hasOwn(properties, key)) continue;
    const meant = Object.keys(properties).find((property) => fold(property) === fold(key));
    if (meant === undefined) continue;
    const reason = `${tool.name} has no argument "${key}".`;
    return { verdict: "deny", rule: null, reason, hint: `Spell it "${meant}".` };
  }
  return undefined;
}

/** The refusal of a name that no server has. */
export function unknownTool(name: string): Decision {
  const reason = `The gateway has no tool ${JSON.stringify(name)}.`;
  return { verdict: "deny", rule: null, reason, hint: "Call a tool from the tool list." };
}

/** The refusal of a tool that its server's config leaves out. */
export function checkLimits(limits: readonly ToolLimit[], tool: string): Decision | undefined {
  const limit = limits.find(
    ({ only, except }) =>
      (only && !only.includes(tool)) || except?.some((each) => compileWildcard(each)(tool)),
  );
  if (!limit) return undefined;
  const reason = `${tool} is left out by "${limit.key}" in the server's config.`;
  return { verdict: "deny", rule: limit.key, reason, hint: "Call a tool from the tool list." };
}
