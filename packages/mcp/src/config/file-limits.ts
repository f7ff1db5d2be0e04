import { compileWildcard } from "@personakit/core/internal";
import * as v from "valibot";
import type { ToolLimit } from "../gateway/types.js";
import { type Fields, isFields } from "../protocol/json.js";
import { lostLimit, readKeys } from "./entry-problem.js";
import { names, objectOf, text } from "./key-schemas.js";

const matchers = v.optional(
  v.array(v.object({ serverName: v.optional(text) }, "must be an object."), "must be a list."),
);
const SERVER_LISTS = v.object({
  // Gemini
  mcp: objectOf({ allowed: names, excluded: names }),
  allowMCPServers: names,
  excludeMCPServers: names,
  // Claude Code
  disabledMcpServers: names,
  allowedMcpServers: matchers,
  deniedMcpServers: matchers,
});
const TOOL_LISTS = v.object({
  // Gemini
  tools: objectOf({ exclude: names }),
  excludeTools: names,
  // Claude Code
  permissions: objectOf({ deny: names, ask: names }),
});

/** Whether a list outside the entries switches a server off. */
export function isListedOff(settings: Fields, name: string): boolean {
  const lists = readKeys(SERVER_LISTS, settings);
  const isIn = (list: readonly (string | undefined)[] = []): boolean =>
    list.some((each) => each?.toLowerCase() === name.toLowerCase());
  const [allowed, denied] = (["allowedMcpServers", "deniedMcpServers"] as const).map((key) =>
    lists[key]?.map(({ serverName }) => {
      if (serverName === undefined) throw lostLimit(key, "Remove the servers that it rules out");
      return serverName;
    }),
  );
  // To Gemini, an empty list of allowed servers is no limit.
  const geminis = [lists.mcp?.allowed, lists.allowMCPServers].filter((list) => list?.length);
  return (
    [allowed, ...geminis].some((list) => list && !list.includes(name)) ||
    [denied, lists.mcp?.excluded, lists.excludeMCPServers, lists.disabledMcpServers].some(isIn)
  );
}

/** The limits that lists outside the entries put on one server's tools. */
export function fileLimits(settings: Fields, name: string): ToolLimit[] {
  const given = { ...settings, tools: isFields(settings.tools) ? settings.tools : undefined };
  const { tools, excludeTools, permissions } = readKeys(TOOL_LISTS, given);
  const spellings = [name, name.replace(/[^\w-]/g, "_"), name.replace(/[^\w.-]/g, "_")];

  // Gemini knows a tool by its own name, as `server__tool` and as `mcp_server_tool`.
  const prefixes = spellings.flatMap((each) => [`${each}__`, `mcp_${each}_`]);
  const ofGemini = (list: readonly string[] = []): string[] =>
    list.map((tool) =>
      tool === "mcp_*" ? "*" : tool.slice(prefixes.find((each) => tool.startsWith(each))?.length),
    );
  const ofClaude = (rules: readonly string[] = []): string[] =>
    rules.flatMap((rule) => {
      const [, server, tool = "*"] = /^mcp__(.+?)(?:__([^(]+).*)?$/.exec(rule) ?? [];
      return server && spellings.some(compileWildcard(server)) ? tool : [];
    });

  if (ofClaude(permissions?.ask).length > 0) throw lostLimit("permissions.ask");
  return [
    { key: "tools.exclude", except: ofGemini(tools?.exclude) },
    { key: "excludeTools", except: ofGemini(excludeTools) },
    { key: "permissions.deny", except: ofClaude(permissions?.deny) },
  ].filter(({ except }) => except.length > 0);
}
