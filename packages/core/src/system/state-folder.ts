import { homedir } from "node:os";
import { isAbsolute, join } from "node:path";

/** Where Personakit keeps what outlasts a run. */
export function stateFolder(env: Readonly<Record<string, string | undefined>>): string {
  const { XDG_STATE_HOME: set = "", HOME } = env;
  return join(isAbsolute(set) ? set : join(HOME || homedir(), ".local/state"), "personakit");
}

/**
 * Where the logins to MCP servers are. No variable moves it: clients start gateways without
 * `XDG_STATE_HOME`, and every process must find this folder and hide it.
 */
export function loginFolder(home?: string): string {
  return join(stateFolder({ HOME: home }), "oauth");
}

/** Where the files are that hold a running host to its persona. No variable moves it either. */
export function launchesFolder(home?: string): string {
  return join(stateFolder({ HOME: home }), "launches");
}
