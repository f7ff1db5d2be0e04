import { resolve } from "node:path";
import type { Persona } from "@personakit/core";
import { quoteWord } from "@personakit/core/internal";
import { loadServers, type ServerCommand, type ServerConfig } from "@personakit/mcp";
import { type PrepareOptions, preparePersona } from "@personakit/runtime";
import type { PersonaOptions } from "./open-persona.js";

/** The options of every command that starts MCP servers. */
export interface ServerOptions extends PersonaOptions {
  readonly config?: string;
  readonly name?: string;
  /** In seconds. */
  readonly callTimeout?: string;
}

/** The servers of `--config FILE`, or the one of `--name SERVER -- COMMAND…`. */
export function openServers(
  [command, ...args]: readonly string[],
  { config, name, root, callTimeout, checked }: ServerOptions & Pick<PrepareOptions, "checked">,
  onFile?: (path: string) => void,
): Record<string, ServerConfig> {
  const callTimeoutMs = callTimeout === undefined ? undefined : Number(callTimeout) * 1000;
  if (callTimeoutMs !== undefined && !(callTimeoutMs > 0)) {
    throw new Error("--call-timeout takes a number of seconds above 0.");
  }
  // A client hands a lone server its token through the gateway's environment, so that stays whole.
  if (config === undefined && name !== undefined && command) {
    return { [name]: { command, args, callTimeoutMs } };
  }
  if (config === undefined || name !== undefined || command) {
    throw new Error("Give either --config <file>, or --name <server> -- <command...>.");
  }
  return Object.fromEntries(
    Object.entries(loadServers(config, process.env, { root, onFile })).map(([key, server]) => [
      key,
      {
        ...("command" in server
          ? withOwnTokens(server, { root, checked })
          : { ...server, loginCommand: loginCommand(key, config, root) }),
        callTimeoutMs: callTimeoutMs ?? server.callTimeoutMs,
      },
    ]),
  );
}

/** The user's terminal can be in another folder than the gateway. */
function loginCommand(name: string, config: string, root: string | undefined): string {
  const words = ["--config", resolve(config), ...(root ? ["--root", resolve(root)] : [])];
  words.push(...(name.startsWith("-") ? ["--", name] : [name]));
  return `persona login ${words.map((word) => (/^[\w./-]+$/.test(word) ? word : quoteWord(word))).join(" ")}`;
}

/** Leaves a server the forge tokens that the persona declares or that its entry names. */
function withOwnTokens(server: ServerCommand, options: PrepareOptions): ServerCommand {
  // `docker run -e GH_TOKEN` and `sh -c '… $GH_TOKEN'` name a variable without setting it.
  const texts = [...(server.args ?? []), ...Object.values(server.env ?? {})];
  const named = new Set(texts.join(" ").split(/\W+/));
  const personaEnv = (persona: Persona) =>
    Object.fromEntries(
      Object.entries(preparePersona(persona, options).env).filter(
        ([variable, value]) => value !== undefined || !named.has(variable),
      ),
    );
  return { ...server, personaEnv };
}
