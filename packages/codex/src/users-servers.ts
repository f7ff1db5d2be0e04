import type { ToolInfo } from "@personakit/core";
import { groupBy } from "@personakit/core/internal";
import { CALLER_SERVER, type Fields, type HostSession } from "@personakit/host-kit";
import type { AppServer } from "./app-server.js";
import type { UsersConfig } from "./settings.js";
import { TOOLS } from "./tools.js";

interface ServerStatus {
  readonly name: string;
  readonly tools: Record<string, ToolInfo>;
}

/** The name that hooks are given for a tool that rules call `mcp__server__tool`. */
export const asHooksName = (name: string): string => name.replace(/\W/gu, "_");

/** Learns the tools of the user's MCP servers, and switches off what the persona is not offered. */
export async function usersServers(
  { launch, guard, offers, callerTools }: HostSession,
  server: AppServer,
  config: UsersConfig,
): Promise<{ readonly settings: Fields; readonly tools: Map<string, string> }> {
  const entries = Object.entries(config.mcp_servers ?? {}).filter(
    ([name, { enabled }]) => enabled !== false && name !== CALLER_SERVER,
  );
  // Listing starts the servers, which can take seconds.
  const { allow, ask } = launch.policy.persona;
  const mayUseSome = allow.every(
    ({ rules, grantsAsks, readOnly, fallback }) =>
      readOnly ||
      fallback ||
      [...rules, ...(grantsAsks ? ask : [])].some(({ tool }) => /^mcp__|\*/.test(tool)),
  );
  const { data = [] } =
    entries.length > 0 && mayUseSome
      ? await server.call<{ data?: ServerStatus[] }>("mcpServerStatus/list", {
          detail: "toolsAndAuthOnly",
        })
      : {};
  const all = data.flatMap(({ name: owner, tools }) =>
    Object.values(tools).map((tool) => ({
      ...tool,
      ...{ owner, own: tool.name, name: `mcp__${owner}__${tool.name}` },
    })),
  );
  if (all.length > 0) guard.filter([...Object.keys(TOOLS), ...callerTools, ...all]);
  // Codex respells names, and two that become the same cannot be told apart.
  const usable = [...groupBy(all, ({ name }) => [asHooksName(name)]).values()]
    .flatMap((alike) => (alike.length === 1 ? alike : []))
    .filter(({ name }) => offers(name));
  const settings = entries.map(([name]) => {
    const kept = usable.filter(({ owner }) => owner === name).map(({ own }) => own);
    return [name, kept.length > 0 ? { enabled_tools: kept } : { enabled: false }];
  });
  return {
    settings: Object.fromEntries(settings),
    tools: new Map(usable.map(({ name }) => [asHooksName(name), name])),
  };
}
