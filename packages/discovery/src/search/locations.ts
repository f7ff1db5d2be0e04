import { dirname, join } from "node:path";
import { isWithin, realPath } from "@personakit/core/internal";
import type { PersonaSource } from "../types.js";
import {
  type Layout,
  markdownFiles,
  markdownTree,
  packs,
  personaFolders,
  waveManifest,
} from "./layouts.js";
import { follow } from "./paths.js";

/** One place in the search order. */
export interface Location {
  readonly source: PersonaSource;
  readonly folder: string;
  readonly layout: Layout;
  /** The project folder or the home that it belongs to. */
  readonly level: string;
  /** Prompt files must lie inside this folder. */
  readonly root: string;
}

const IN_PROJECT: readonly [string, Layout][] = [
  [".mew/personas", personaFolders],
  [".opencode/personas", personaFolders],
  [".claude/personas", personaFolders],
  [".agents/personas", personaFolders],
  ["personas", markdownFiles],
  [".", waveManifest],
  [".claude/agents", markdownTree],
];

const IN_HOME: readonly [string, Layout][] = [
  [".config/mew/personas", personaFolders],
  [".config/opencode/personas", personaFolders],
  [".claude/personas", personaFolders],
  [".agents/personas", personaFolders],
  [".claude/agents", markdownTree],
  [".wmind/packs", packs],
];

const exists = ({ folder }: Location) => follow(folder)?.isDirectory() === true;

/** The user's folders that exist, in search order. */
export function userLocations(home: string | undefined): Location[] {
  if (home === undefined) return [];
  return IN_HOME.map(([path, layout]): Location => {
    const folder = join(home, path);
    return { source: "user", folder, layout, level: home, root: folder };
  }).filter(exists);
}

/** Every folder that exists, in search order: from `cwd` up to `root`, then the user's. */
export function findLocations(cwd: string, root: string, home: string | undefined): Location[] {
  const user = userLocations(home);
  // The home may be the project, and its own folders are the user's all the same.
  const taken = new Set(user.map(({ folder }) => realPath(folder)));
  const project = levelsOf(cwd, root).flatMap((level) =>
    IN_PROJECT.map(([path, layout]): Location => {
      const folder = join(level, path);
      return { source: "project", folder, layout, level, root: promptRoot(level, root, home) };
    }),
  );
  return [...project.filter((each) => exists(each) && !taken.has(realPath(each.folder))), ...user];
}

/** A repository of dotfiles must not open the whole home to a download that lies in it. */
export function promptRoot(level: string, root: string, home: string | undefined): string {
  return home !== undefined && isWithin(realPath(root), realPath(home)) ? level : root;
}

/** The project folder that a persona file belongs to. */
export function levelOf(file: string): string {
  const place =
    /^(.*)\/(?:\.\w+\/personas\/(?:[^/]+\/)?[^/]+|\.claude\/agents\/.+|(?<!\/\.(?:mew|opencode|claude|agents)\/)personas\/[^/]+)$/s;
  return place.exec(file)?.[1] || dirname(file);
}

function levelsOf(cwd: string, root: string): string[] {
  const [start, top] = isWithin(root, cwd) ? [cwd, root] : [realPath(cwd), realPath(root)];
  if (!isWithin(top, start)) return [root];
  const levels = [start];
  for (let level = start; level !== top; levels.push(level)) level = dirname(level);
  return levels;
}
