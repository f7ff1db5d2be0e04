import { resolve } from "node:path";
import { type Diagnostic, nodeFileSystem, PersonaError } from "@personakit/core";
import { resolveLinks } from "@personakit/core/internal";
import { isServerName } from "../gateway/tool-catalog.js";
import type { ServerConfig } from "../gateway/types.js";
import { EntryProblem } from "./entry-problem.js";
import type { Environment, Variables } from "./expand-variables.js";
import { CODE, lineOf } from "./parse-file.js";
import { readEntry } from "./read-entry.js";
import { openServersFile } from "./servers-file.js";

/** Finding a line takes a pass over the file, so only the first few problems get one. */
const MAX_LOCATED = 20;

/**
 * Reads the servers of a client's config file, with variables filled in from `env`. It starts
 * nothing. A bad entry becomes a server with a `problem`, which a gateway reports and never starts.
 * `root` is the project, for a file that is not in one. `onFile` hears of each file that an entry
 * names, such as an `envFile`: whoever can write one decides what the next start runs.
 *
 * @throws PersonaError when the file gives no server that could start. No message quotes a secret.
 */
export function loadServers(
  file: string,
  env: Environment = process.env,
  { root, onFile }: { readonly root?: string | undefined } & Pick<Variables, "onFile"> = {},
): Record<string, ServerConfig> {
  const source = { ...openServersFile(file, env, root), onFile };
  const servers = new Map<string, ServerConfig>();
  const errors: Diagnostic[] = [];
  // Rules ignore letter case, so a new name must differ by more than that.
  const taken = new Set(Object.keys(source.entries).map((name) => name.toLowerCase()));
  for (const [written, entry] of Object.entries(source.entries)) {
    const name = isServerName(written) ? written : (written.match(/[a-z\d-]+/gi) ?? []).join("_");
    const isUsable = name !== "" && (name === written || !taken.has(name.toLowerCase()));
    try {
      const server = readEntry(written, entry, source);
      if (!server) continue;
      if (!isUsable) {
        throw new EntryProblem(
          'has no name of its own in rules. Rename it with letters, digits and "-".',
        );
      }
      if (servesFile(server, file)) {
        throw new EntryProblem(
          "is this gateway, which would start itself. Keep its servers in another file.",
        );
      }
      servers.set(name, name === written ? server : { ...server, writtenName: written });
    } catch (error) {
      if (!(error instanceof EntryProblem)) throw error;
      const message = `The server ${JSON.stringify(written)} ${error.message}`;
      const line = errors.length < MAX_LOCATED ? lineOf(source.text, written) : undefined;
      errors.push({ severity: "error", code: CODE, message, file, line });
      const problem = `${message} It is left out (${line ? `${file}:${line}` : file}).`;
      // It keeps a place, so that the others keep their names and no filter falls back to all tools.
      servers.set(isUsable ? name : `unnamed.${errors.length}`, { command: "", problem });
    }
    taken.add(name.toLowerCase());
  }
  if (servers.size > errors.length) return Object.fromEntries(servers);
  if (errors.length > 0) throw new PersonaError(errors.slice(0, MAX_LOCATED));
  throw PersonaError.of(CODE, "No server is enabled. Add one, or switch one on.", { file });
}

/** Whether a server is `… mcp … --config FILE`. */
function servesFile(server: ServerConfig, file: string): boolean {
  if (!("command" in server) || !server.args?.includes("mcp")) return false;
  const words = server.args.flatMap((word) => word.split(/(?<=^--config)=/));
  const config = words.includes("--config") ? words[words.indexOf("--config") + 1] : undefined;
  const real = (...path: string[]): string => resolveLinks(nodeFileSystem, resolve(...path));
  return config !== undefined && real(server.cwd ?? ".", config) === real(file);
}
