import { existsSync, readFileSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import { PersonaError } from "@personakit/core";
import type { Fields, HostSession } from "@personakit/host-kit";
import { usersFolder } from "./folders.js";

/** The parts of the user's settings that we act on. */
interface UsersSettings {
  readonly mcpServers?: Readonly<Record<string, Fields>>;
  readonly context?: { readonly fileName?: string | readonly string[] };
}

/** Reads the user's settings.json, which may have comments. */
export async function readUsersSettings(session: HostSession): Promise<UsersSettings> {
  const file = join(usersFolder(session), "settings.json");
  if (!existsSync(file)) return {};
  const { default: json5 } = await import("json5");
  try {
    return json5.parse(readFileSync(file, "utf8")) ?? {};
  } catch (error) {
    const message = `${file} is not valid JSON (${(error as Error).message}). Correct it.`;
    throw PersonaError.of("gemini-settings", message);
  }
}

/** The user's MCP servers, started from `cwd`. What they wrote in the launch folder would be lost. */
export function serversIn(cwd: string, { mcpServers = {} }: UsersSettings): Fields {
  const moved = Object.entries(mcpServers).flatMap(([name, server]) => {
    const own = String(server.cwd ?? "");
    const stays = !server.command || isAbsolute(own) || own.startsWith("$");
    return stays ? [] : [[name, { ...server, cwd: `${cwd}/${own}` }]];
  });
  return Object.fromEntries(moved);
}
