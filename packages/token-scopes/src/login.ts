import { execFile } from "node:child_process";
import { delimiter, parse } from "node:path";
import { findProgram, splitPath } from "@personakit/core/internal";
import type { CheckOptions, Login } from "./check-scopes.js";
import { withhold } from "./environment.js";
import type { Forge } from "./forge.js";
import { parseHost } from "./target.js";
import { readVariable, usualVariables } from "./token-variables.js";

/** A locked keyring may wait for a person who is not there. */
const TIMEOUT_MS = 15_000;

/** Where to look for a login. */
export interface LoginSearch extends Pick<CheckOptions, "forge" | "host" | "env"> {
  /** The project, whose own programs are never run. */
  readonly root: string;
  /** Set it when the user did not name the host. No variable's token then counts as the host's. */
  readonly only?: boolean;
}

/** The login that the forge's CLI has saved for the host, unless a usual variable holds a token. */
export async function findLogin(search: LoginSearch): Promise<Login | undefined> {
  const { forge, env, only = false } = search;
  const host = parseHost(search.host ?? forge.host);
  if (!only && usualVariables(forge, host).some((name) => readVariable(env, name))) return;
  const token = await askCli(forge, new URL(host), search);
  return token ? { source: `${forge.cli?.name}'s login`, only, token: () => token } : undefined;
}

async function askCli({ cli }: Forge, host: URL, search: LoginSearch): Promise<string | undefined> {
  const program = cli && findProgram(cli.name, search);
  if (!program) return undefined;
  const options = {
    // Away from the project, whose files could configure the CLI.
    cwd: parse(search.root).root,
    // A CLI answers with a variable's token for any host.
    env: {
      ...withhold(search.env, new Set()),
      OAUTH_TOKEN: undefined,
      PATH: splitPath(search).own.join(delimiter),
      GH_NO_UPDATE_NOTIFIER: "1",
      GLAB_CHECK_UPDATE: "false",
    },
    timeout: TIMEOUT_MS,
    killSignal: "SIGKILL",
  } as const;
  const ask = (args: string[], input = "") =>
    new Promise<string>((resolve) => {
      // The error is dropped, since it quotes what the CLI printed.
      const child = execFile(program, args, options, (error, stdout) =>
        resolve(error ? "" : stdout.trim()),
      );
      child.stdin?.on("error", () => {}).end(input);
    });
  return cli.savedToken(host, ask);
}
