import { type Guard, hasLimits, type Policy, type ToolInfo } from "@personakit/core";
import { conditionalRulesOf } from "@personakit/core/internal";
import { type DomainLists, limitDomains } from "./web-fetch.js";

/** An entry of a request's `tools`. Those of @anthropic-ai/sdk fit, with or without beta. */
export interface ApiTool {
  readonly type?: string | null;
  readonly name?: string;
}

/** Our tool for each command of the text editor. */
export const EDITOR_COMMANDS: ReadonlyMap<unknown, string> = new Map([
  ["view", "Read"],
  ["create", "Write"],
  ["str_replace", "Edit"],
  ["insert", "Edit"],
  ["undo_edit", "Edit"],
]);

/** A tool's type without its date, such as `web_fetch`. The caller's own tools are `custom`. */
export const familyOf = ({ type }: ApiTool): string => (type ?? "custom").replace(/_\d{8}$/, "");

/** What the rules call a tool. The text editor is three of ours. */
export function infosOf(tool: ApiTool): ToolInfo[] {
  const family = familyOf(tool);
  const names = new Map([
    ["bash", ["Bash"]],
    ["text_editor", ["Read", "Write", "Edit"]],
    ["web_search", ["WebSearch"]],
    ["web_fetch", ["WebFetch"]],
  ]).get(family);
  const { input_schema: inputSchema } = tool as { input_schema?: ToolInfo["inputSchema"] };
  return names?.map((name) => ({ name })) ?? [{ name: tool.name ?? family, inputSchema }];
}

/** Tools whose every call comes back as a `tool_use` block that the rules can read. */
const GUARDED = new Set(["custom", "bash", "text_editor", "memory"]);

/** The tool as it may be offered. Undefined when it is hidden, or no guard can hold its limits. */
export function limitTool<Tool extends ApiTool>(guard: Guard, tool: Tool): Tool | undefined {
  const { policy } = guard;
  const family = familyOf(tool);
  // A tool search finds only the request's own tools.
  if (!hasLimits(policy.persona) || family.startsWith("tool_search_")) return tool;
  const accesses = infosOf(tool).map(({ name }) => guard.access(name).access);
  if (accesses.every((access) => access === "hidden")) return undefined;
  if (GUARDED.has(family)) return tool;
  if (family === "web_fetch" && accesses[0] === "conditional") {
    // The server knows no `when`, and its `max_uses` starts anew with each request.
    if (conditionalRulesOf(policy.persona)({ name: "WebFetch" })) return undefined;
    const { allowed_domains, blocked_domains, ...rest } = tool as Tool & DomainLists;
    const lists = limitDomains(policy, { allowed_domains, blocked_domains });
    return lists && ({ ...rest, ...lists } as Tool);
  }
  if (accesses[0] !== "allowed") return undefined;
  return family.startsWith("web_") || isTrusted(policy, tool.name ?? family) ? tool : undefined;
}

/** Code execution, a browser or a remote MCP server can do anything, so a rule must name it, and no scope may bind it. */
function isTrusted(
  { persona: { allow, ask, deny, allowedDomains } }: Policy,
  name: string,
): boolean {
  const isNamed = allow.some(({ rules }) => rules.some(({ tool }) => tool === name));
  return isNamed && !allowedDomains && ask.length + deny.length === 0;
}
