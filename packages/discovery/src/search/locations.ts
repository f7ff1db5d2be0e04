import { dirname, join } from "node:path";
import type { Format } from "@personakit/core";
import { isWithin, realPath } from "@personakit/core/internal";
import type { PersonaOrigin } from "../types.js";
import {
  copilotAgents,
  filesOfFormat,
  type Layout,
  markdownFiles,
  markdownTree,
  openCodeAgents,
  openCodeConfig,
  packs,
  personaFolders,
  tomlTree,
  waveManifest,
} from "./layouts.js";
import { follow } from "./paths.js";

/** One place in the search order. */
export interface Location {
  readonly source: PersonaOrigin;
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
  [".codex/agents", tomlTree],
  [".opencode/agents", openCodeAgents],
  [".opencode/agent", openCodeAgents],
  [".opencode", openCodeConfig],
  [".", openCodeConfig],
  [".github/agents", copilotAgents],
  [".gemini/agents", markdownFiles],
];

const IN_HOME: readonly [string, Layout][] = [
  [".config/mew/personas", personaFolders],
  [".config/opencode/personas", personaFolders],
  [".claude/personas", personaFolders],
  [".agents/personas", personaFolders],
  [".claude/agents", markdownTree],
  [".wmind/packs", packs],
  [".codex/agents", tomlTree],
  [".config/opencode/agents", openCodeAgents],
  [".config/opencode/agent", openCodeAgents],
  [".config/opencode", openCodeConfig],
  [".copilot/agents", copilotAgents],
  [".gemini/agents", markdownFiles],
];

const placesOf = (formats: readonly Format[] = []) =>
  formats.flatMap((format) =>
    (format.folders ?? []).map((folder): [string, Layout] => [folder, filesOfFormat(format)]),
  );

const exists = ({ folder }: Location) => follow(folder)?.isDirectory() === true;

/** The user's folders that exist, in search order. */
export function userLocations(home: string | undefined, formats?: readonly Format[]): Location[] {
  if (home === undefined) return [];
  return [...IN_HOME, ...placesOf(formats)]
    .map(([path, layout]): Location => {
      const folder = join(home, path);
      return { source: "user", folder, layout, level: home, root: folder };
    })
    .filter(exists);
}

/** Every folder that exists, in search order: from `cwd` up to `root`, then the user's. */
export function findLocations(
  cwd: string,
  root: string,
  home: string | undefined,
  formats?: readonly Format[],
): Location[] {
  const user = userLocations(home, formats);
  // When the home folder is the project, its persona folders still count as the user's.
  const taken = new Set(user.map(({ folder }) => realPath(folder)));
  const project = levelsOf(cwd, root).flatMap((level) =>
    [...IN_PROJECT, ...placesOf(formats)].map(([path, layout]): Location => {
      const folder = join(level, path);
      return { source: "project", folder, layout, level, root: promptRoot(level, root, home) };
    }),
  );
  return [...project.filter((each) => exists(each) && !taken.has(realPath(each.folder))), ...user];
}

/** When the root holds the home folder, a project inside it may use only its own prompt files. */
export function promptRoot(level: string, root: string, home: string | undefined): string {
  return home !== undefined && isWithin(realPath(root), realPath(home)) ? level : root;
}

/** The project folder that a persona file belongs to. */
export function levelOf(file: string): string {
  const place =
    /^(.*)\/(?:\.\w+\/personas\/(?:[^/]+\/)?[^/]+|\.(?:claude|codex|opencode|github|gemini)\/agents?\/.+|\.opencode\/opencode\.jsonc?|(?<!\/\.(?:mew|opencode|claude|agents)\/)personas\/[^/]+)$/s;
  return place.exec(file)?.[1] || dirname(file);
}

const WHOLE_FOLDERS = IN_PROJECT.flatMap(([path, layout]) =>
  layout === waveManifest || layout === openCodeConfig ? [] : path.replace(".", "\\."),
);
const IN_PERSONA_FOLDER = new RegExp(
  `^(?:(.*?)/)??(?:(?:${WHOLE_FOLDERS.join("|")})(?:/|$)|(?:wave\\.ya?ml|(?:\\.opencode/)?opencode\\.jsonc?|\\.(?:mew|opencode|claude|agents|codex|github|gemini))$)`,
  "is",
);

/**
 * For a path from a project's root that the search may read or pass through: the folder from which
 * it would, which is `""` for the root. Undefined for any other path.
 */
export function levelOfPersonaPath(path: string): string | undefined {
  const match = IN_PERSONA_FOLDER.exec(path);
  return match ? (match[1] ?? "") : undefined;
}

function levelsOf(cwd: string, root: string): string[] {
  const [start, top] = isWithin(root, cwd) ? [cwd, root] : [realPath(cwd), realPath(root)];
  if (!isWithin(top, start)) return [root];
  const levels = [start];
  for (let level = start; level !== top; levels.push(level)) level = dirname(level);
  return levels;
}
