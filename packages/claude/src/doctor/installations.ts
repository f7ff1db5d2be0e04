import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { type DoctorContext, LIMITS, nodeFileSystem } from "@personakit/core";
import {
  cleanText,
  isMapping,
  readText,
  realPath,
  splitFrontmatter,
} from "@personakit/core/internal";
import type { Fields } from "../code/wire.js";
import { configFolder } from "../folders.js";

/** A settings file or a subagent of Claude Code. */
export interface HostFile {
  readonly path: string;
  readonly isUsers: boolean;
  readonly text: string;
  /** Its settings or its frontmatter. Empty when it has a `fault`. */
  readonly keys: Fields;
  readonly body?: string;
  /** Why it does not parse. */
  readonly fault?: string;
}

/** A settings file, with Claude Code's name for its place. */
export interface SettingsFile extends HostFile {
  readonly source: "userSettings" | "projectSettings" | "localSettings";
}

/** A hook that seems to run `persona hook`, with what it is listed under. */
export interface InstalledHook {
  readonly event: string;
  readonly matcher: unknown;
  readonly config: Fields;
}

const PROGRAM = /persona|dist\/main\.js/;

/** Whether some text seems to hold a `persona hook` command. */
export function mentionsHook(text: string): boolean {
  return text.split("\n").some((line) => {
    const at = line.search(PROGRAM);
    return at >= 0 && /\s["']?hook["']?\s/.test(line.slice(at));
  });
}

/** The user's and the project's settings files, from the weakest to the strongest. */
export function settingsFiles({ root, env }: DoctorContext): SettingsFile[] {
  const users = join(configFolder(env), "settings.json");
  const places = [
    ["userSettings", users],
    ["projectSettings", join(root, ".claude", "settings.json")],
    ["localSettings", join(root, ".claude", "settings.local.json")],
  ] as const;
  return places.flatMap(([source, path]) => {
    const isUsers = source === "userSettings";
    if (!isFile(path) || (!isUsers && realPath(path) === realPath(users))) return [];
    return { source, ...read(path, isUsers, (text) => ({ keys: JSON.parse(text || "{}") })) };
  });
}

/** The user's and the project's subagents. */
export function agentFiles({ root, env }: DoctorContext): HostFile[] {
  const users = join(configFolder(env), "agents");
  const projects = join(root, ".claude", "agents");
  const folders = realPath(users) === realPath(projects) ? [users] : [users, projects];
  return folders.filter(existsSync).flatMap((folder) =>
    markdownIn(folder).map((path) =>
      read(path, folder === users, (text) => {
        const { keys, body } = splitFrontmatter(text, path, []) ?? {};
        return { keys: keys?.value, body };
      }),
    ),
  );
}

/** Whether `persona export` wrote a subagent's limits: only it writes them as one line of JSON. */
export function isExport({ text }: HostFile): boolean {
  return /^permissions: \{"allowed_tools":/m.test(text) || /^exported_from: /m.test(text);
}

/** The hooks of a file that seem to be ours, under any event. */
export function personaHooks({ keys }: HostFile): InstalledHook[] {
  const mappings = (value: unknown) => [value].flat().filter(isMapping);
  return Object.entries(isMapping(keys.hooks) ? keys.hooks : {}).flatMap(([event, groups]) =>
    mappings(groups).flatMap(({ matcher, hooks }) =>
      mappings(hooks)
        .filter(({ command, args }) => mentionsHook(`${[command, args].flat().join(" ")} `))
        .map((config) => ({ event, matcher, config })),
    ),
  );
}

function isFile(path: string): boolean {
  return existsSync(path) && statSync(path).isFile();
}

/** Links to folders are not followed, as a clone's could lead anywhere. */
function markdownIn(folder: string): string[] {
  if (!statSync(folder).isDirectory()) return [];
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) return markdownIn(path);
    return /\.md$/i.test(path) && isFile(path) ? path : [];
  });
}

function read(
  path: string,
  isUsers: boolean,
  parse: (text: string) => { keys: unknown; body?: string },
): HostFile {
  let text = "";
  try {
    const raw = readText(nodeFileSystem, path, LIMITS.personaBytes, { file: path }).text;
    text = cleanText(raw, LIMITS.personaBytes, path).trim();
    const { keys, body } = parse(text);
    return { path, isUsers, text, keys: isMapping(keys) ? keys : {}, body };
  } catch (error) {
    return { path, isUsers, text, keys: {}, fault: (error as Error).message };
  }
}
