import { readFileSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import { PersonaError } from "@personakit/core";
import type { Fields, HostSession } from "@personakit/host-kit";
import { isFile, SYSTEM_FOLDER, usersFolder } from "./folders.js";

/** The parts of Gemini CLI's settings that we act on. */
interface Settings {
  readonly mcpServers?: Readonly<Record<string, Fields>>;
  readonly context?: { readonly fileName?: string | readonly string[] };
  readonly hooksConfig?: { readonly enabled?: boolean; readonly disabled?: readonly string[] };
}

/** The name of our hook in the settings. */
export const HOOK_NAME = "persona";

/** A project must not make a path, or a file that is no Markdown, count as instructions. */
const PLAIN_MARKDOWN = /^\w[\w.-]*\.md$/i;

/** A settings.json may have comments. */
async function readSettings(file: string): Promise<Settings> {
  if (!isFile(file)) return {};
  const { default: json5 } = await import("json5");
  try {
    return json5.parse(readFileSync(file, "utf8")) ?? {};
  } catch (error) {
    const message = `${file} is not valid JSON (${(error as Error).message}). Correct it.`;
    throw PersonaError.of("gemini-settings", message);
  }
}

const usersFile = (session: HostSession): string => join(usersFolder(session), "settings.json");

/** Reads the user's settings. */
export const readUsersSettings = (session: HostSession): Promise<Settings> =>
  readSettings(usersFile(session));

/** The names of the instruction files. They are all that we take from the project's settings. */
export async function instructionNames(
  { launch }: HostSession,
  users: Settings,
): Promise<string[]> {
  const namesIn = ({ context }: Settings): string[] => [context?.fileName ?? []].flat().map(String);
  const projects = await Promise.all(
    [launch.cwd, launch.policy.root].map((at) => readSettings(join(at, ".gemini/settings.json"))),
  );
  const plain = projects.flatMap(namesIn).filter((name) => PLAIN_MARKDOWN.test(name));
  return [...new Set([...plain, ...namesIn(users), "GEMINI.md"])];
}

/**
 * Throws if a setting that outranks ours turns the hook off. A terminal gives us no other sign of
 * that, and would go on with trusted MCP servers and `@file`.
 */
export async function requireHook(session: HostSession): Promise<void> {
  const { env } = session.launch;
  const system = env.GEMINI_CLI_SYSTEM_SETTINGS_PATH || join(SYSTEM_FOLDER, "settings.json");
  for (const file of [system, usersFile(session)]) {
    const { enabled, disabled } = (await readSettings(file)).hooksConfig ?? {};
    if (disabled?.includes(HOOK_NAME) || (file === system && enabled === false)) {
      const message = `\`hooksConfig\` turns the persona's hook off, so Gemini CLI was not started. Turn it on there.`;
      throw PersonaError.of("hook-missing", message, { file });
    }
  }
}

/** The user's MCP servers, started from `cwd`. What they wrote in the launch folder would be lost. */
export function serversIn(cwd: string, { mcpServers = {} }: Settings): Fields {
  const moved = Object.entries(mcpServers).flatMap(([name, server]) => {
    const own = String(server.cwd ?? "");
    const stays = !server.command || isAbsolute(own) || own.startsWith("$");
    return stays ? [] : [[name, { ...server, cwd: `${cwd}/${own}` }]];
  });
  return Object.fromEntries(moved);
}
