import { type ServerUrl, login as sdkLogin, logout as sdkLogout } from "@personakit/mcp";
import { EXIT } from "../exit-codes.js";
import { openServers } from "../open-servers.js";
import { print, printError, printJson, printVerbatim } from "../terminal.js";

interface LoginOptions {
  readonly config: string;
  readonly root?: string;
  readonly browser?: boolean;
  readonly json?: boolean;
}

const SAID = {
  "logged-in": "logged in",
  kept: "already logged in",
  "not-needed": "needs no login",
  "logged-out": "logged out",
  "not-logged-in": "was not logged in",
} as const;

/** `persona login`: logs in to the named servers, or to all that need it. */
export function login(names: readonly string[], options: LoginOptions): Promise<void> {
  return forEachServer(names, options, (server, name) =>
    sdkLogin(server, {
      browser: options.browser,
      ifNeeded: names.length === 0,
      onAddress(address) {
        printError(`Log in to ${name} at this address:`);
        printVerbatim(address);
      },
    }),
  );
}

/** `persona logout`: forgets the logins of the named servers, or of all. */
export function logout(names: readonly string[], options: LoginOptions): Promise<void> {
  return forEachServer(names, options, async (server) =>
    (await sdkLogout(server)) ? "logged-out" : "not-logged-in",
  );
}

async function forEachServer(
  names: readonly string[],
  options: LoginOptions,
  act: (server: ServerUrl, name: string) => Promise<keyof typeof SAID>,
): Promise<void> {
  const remote = new Map<string, ServerUrl>();
  for (const [name, server] of Object.entries(openServers([], options))) {
    if ("url" in server) remote.set(name, server);
    else if (server.problem && names.includes(name)) throw new Error(server.problem);
    else if (server.problem && names.length === 0) printError(`warning: ${server.problem}`);
  }
  if (remote.size === 0) throw new Error(`${options.config} has no server with a url.`);
  const unknown = names.find((name) => !remote.has(name));
  if (unknown !== undefined)
    throw new Error(
      `${unknown} is no remote server. Choose from: ${[...remote.keys()].join(", ")}.`,
    );
  const results = [];
  for (const [name, server] of remote) {
    if (names.length > 0 && !names.includes(name)) continue;
    try {
      const status = await act(server, name);
      results.push({ server: name, status });
      if (!options.json) print(`${name}: ${SAID[status]}`);
    } catch (error) {
      const { message } = error as Error;
      results.push({ server: name, status: "failed", message });
      printError(`error: ${name}: ${message}`);
      process.exitCode = EXIT.badInput;
    }
  }
  if (options.json) printJson({ results });
}
