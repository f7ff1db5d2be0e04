import { resolve } from "node:path";
import { type Diagnostic, LIMITS, nodeFileSystem, PersonaError } from "@personakit/core";
import { cleanText, readText, resolveLinks } from "@personakit/core/internal";
import { assertServerName } from "../gateway/tool-catalog.js";
import type { ServerConfig } from "../gateway/types.js";
import { isFields } from "../protocol/json.js";
import type { Environment } from "./expand-variables.js";
import { readEntry } from "./read-entry.js";

const CODE = "mcp-config";

/**
 * Reads the servers of an `mcpServers` file, with `${VAR}` filled in from `env`. It starts nothing.
 *
 * @throws PersonaError with a diagnostic for each bad entry. No message quotes a value.
 */
export function loadServers(
  file: string,
  env: Environment = process.env,
): Record<string, ServerConfig> {
  const raw = readText(nodeFileSystem, file, LIMITS.manifestBytes, { file }).text;
  const text = cleanText(raw, LIMITS.manifestBytes, file);
  const servers: [string, ServerConfig][] = [];
  const errors: Diagnostic[] = [];
  for (const [name, entry] of Object.entries(parseEntries(text, file))) {
    const report = (message: string): void => {
      const line = lineAt(text, text.indexOf(`${JSON.stringify(name)}:`));
      const error = { severity: "error", code: CODE, message, file, line } as const;
      // Finding a line takes a pass over the file, so the list is kept short.
      if (errors.push(error) >= 20) throw new PersonaError(errors);
    };
    const onProblem = (problem: string) => report(`The server ${JSON.stringify(name)} ${problem}`);
    const server = readEntry(entry, env, onProblem);
    if (!server) continue;
    try {
      assertServerName(name);
    } catch (error) {
      report((error as PersonaError).diagnostics[0]?.message ?? String(error));
    }
    if (servesFile(server, file)) {
      onProblem("is this gateway, which would start itself. Keep its servers in another file.");
    }
    servers.push([name, server]);
  }
  if (errors.length > 0) throw new PersonaError(errors);
  if (servers.length > 0) return Object.fromEntries(servers);
  throw PersonaError.of(CODE, 'No server is enabled. Add one under "mcpServers".', { file });
}

function parseEntries(text: string, file: string): Record<string, unknown> {
  let config: unknown;
  try {
    config = JSON.parse(text);
  } catch (error) {
    // The parser's own message quotes the file.
    const line = lineAt(text, Number(/at position (\d+)/.exec(String(error))?.[1] ?? -1));
    const message = "The file is not JSON. Look for a comment, a stray comma or a missing quote.";
    throw PersonaError.of(CODE, message, { file, line });
  }
  if (isFields(config) && isFields(config.mcpServers)) return config.mcpServers;
  const message = 'The file has no "mcpServers" object. Write {"mcpServers": {"NAME": {…}}}.';
  throw PersonaError.of(CODE, message, { file });
}

function lineAt(text: string, offset: number): number | undefined {
  return offset < 0 ? undefined : text.slice(0, offset).split("\n").length;
}

/** Whether a server is `… mcp … --config FILE`. */
function servesFile(server: ServerConfig, file: string): boolean {
  if (!("command" in server) || !server.args?.includes("mcp")) return false;
  const words = server.args.flatMap((word) => word.split(/(?<=^--config)=/));
  const config = words.includes("--config") ? words[words.indexOf("--config") + 1] : undefined;
  const real = (...path: string[]): string => resolveLinks(nodeFileSystem, resolve(...path));
  return config !== undefined && real(server.cwd ?? ".", config) === real(file);
}
