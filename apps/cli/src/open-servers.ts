import { loadServers, type ServerConfig } from "@personakit/mcp";
import type { PersonaOptions } from "./open-persona.js";

/** The options of every command that starts MCP servers. */
export interface ServerOptions extends PersonaOptions {
  readonly config?: string;
  readonly name?: string;
}

/** The servers of `--config FILE`, or the one of `--name SERVER -- COMMAND…`. */
export function openServers(
  [command, ...args]: readonly string[],
  { config, name }: ServerOptions,
): Record<string, ServerConfig> {
  if (config !== undefined && name === undefined && !command) return loadServers(config);
  if (config === undefined && name !== undefined && command) return { [name]: { command, args } };
  throw new Error("Give either --config <file>, or --name <server> -- <command...>.");
}
