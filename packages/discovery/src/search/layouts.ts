import { type Dirent, existsSync, readdirSync } from "node:fs";
import { basename, parse, sep } from "node:path";
import { type Format, LIMITS, nodeFileSystem } from "@personakit/core";
import { isWithin, realPath } from "@personakit/core/internal";
import { follow } from "./paths.js";

/** A file that may declare personas. */
export interface PersonaFile {
  readonly path: string;
  /** The name that its place suggests: its folder's, or its own without the extension. */
  readonly stem: string;
  /** Set for a manifest or a pack, which may declare any number of names. */
  readonly manifest?: boolean;
  /** Set when a format of the caller's own reads it, so only loading it can tell its names. */
  readonly custom?: boolean;
  /** Set when its host goes by the file's name, whatever the text says. */
  readonly namedByFile?: boolean;
  /** The folder that holds its prompt files, when that is narrower than the location's. */
  readonly root?: string;
}

/** Lists the files of a folder that exists. Throws when the folder cannot be read. */
export type Layout = (folder: string) => PersonaFile[];

const MARKDOWN = /^[^.].*\.md$/is;

function entriesOf(folder: string): Dirent[] {
  return readdirSync(folder, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
}

/** `NAME/FILE` for each folder, with FILE in any letter case. */
function inEachFolder(
  folder: string,
  fileName: string,
  entries = entriesOf(folder),
): PersonaFile[] {
  return entries.flatMap((entry) => {
    if (entry.isFile()) return [];
    const own = `${folder}${sep}${entry.name}`;
    const file = (name: string) => ({ path: `${own}${sep}${name}`, stem: entry.name });
    const usual = file(fileName);
    if (existsSync(usual.path)) return [usual];
    if (follow(own)?.isFile()) return [];
    try {
      const names = readdirSync(own).filter(
        (name) => name.toLowerCase() === fileName.toLowerCase(),
      );
      return names.map(file);
    } catch {
      // A closed folder or a dead link still holds its name. Loading says what is wrong.
      return [usual];
    }
  });
}

function markdownFile(folder: string, entry: Dirent): PersonaFile[] {
  const { name } = entry;
  return !entry.isDirectory() && MARKDOWN.test(name)
    ? [{ path: `${folder}${sep}${name}`, stem: name.slice(0, -3) }]
    : [];
}

/** mew's `NAME/PERSONA.md`, then `NAME.md`. Skipping the latter would let a namesake replace it. */
export const personaFolders: Layout = (folder) => {
  const entries = entriesOf(folder);
  const flat = entries.flatMap((entry) => markdownFile(folder, entry));
  return [...inEachFolder(folder, "PERSONA.md", entries), ...flat];
};

/** Installed Working Mind packs: `NAME/pack.json`. */
export const packs: Layout = (folder) =>
  inEachFolder(folder, "pack.json").map((file) => ({
    ...file,
    // Every other entry of the folder would otherwise look like a pack that cannot be read.
    manifest: follow(`${folder}${sep}${file.stem}`) !== undefined,
    root: `${folder}${sep}${file.stem}`,
  }));

/** Working Mind: `*.md`. */
export const markdownFiles: Layout = (folder) =>
  entriesOf(folder).flatMap((entry) => markdownFile(folder, entry));

/** The files of a folder that a format takes. */
export function filesOfFormat(format: Format): Layout {
  return (folder) =>
    entriesOf(folder)
      .filter((entry) => !entry.isDirectory())
      .map(({ name }) => ({ path: `${folder}${sep}${name}`, stem: parse(name).name }))
      .filter(({ path }) => format.matches(path, nodeFileSystem));
}

/** Wave: the manifest of this folder. */
export const waveManifest: Layout = (folder) =>
  entriesOf(folder)
    .filter((entry) => /^wave\.ya?ml$/i.test(entry.name))
    .map(({ name }) => ({ path: `${folder}${sep}${name}`, stem: "", manifest: true }));

/** Claude Code: `*.md` at any depth. */
export const markdownTree: Layout = (top) => tree(top, markdownFile);

/** Codex: `*.toml` at any depth. */
export const tomlTree: Layout = (top) =>
  tree(top, (folder, { name }) =>
    /^[^.].*\.toml$/is.test(name)
      ? [{ path: `${folder}${sep}${name}`, stem: name.slice(0, -5) }]
      : [],
  );

/** OpenCode: `*.md` at any depth. */
export const openCodeAgents: Layout = (top) =>
  markdownTree(top).map((file) => ({ ...file, namedByFile: true }));

/** OpenCode: the config of this folder. */
export const openCodeConfig: Layout = (folder) =>
  ["opencode.jsonc", "opencode.json"]
    .map((name) => ({ path: `${folder}${sep}${name}`, stem: "", manifest: true }))
    .filter(({ path }) => existsSync(path));

/** Copilot: `NAME.agent.md` and `NAME.md`. */
export const copilotAgents: Layout = (folder) =>
  markdownFiles(folder).map(({ path, stem }) => ({
    path,
    stem: stem.replace(/\.agent$/i, ""),
    namedByFile: true,
  }));

/** Links are followed, to each folder once and never upwards. */
function tree(top: string, take: typeof markdownFile): PersonaFile[] {
  const seen = new Set<string>();
  const walk = (folder: string, depth: number): PersonaFile[] => {
    const real = realPath(folder);
    if (seen.has(real) || (depth > 0 && isWithin(real, realPath(top)))) return [];
    if (depth > LIMITS.nesting) throw new Error(`folders nest over ${LIMITS.nesting} deep`);
    seen.add(real);
    return entriesOf(folder).flatMap((entry) => {
      const path = `${folder}${sep}${entry.name}`;
      const isFolder = entry.isSymbolicLink() ? follow(path)?.isDirectory() : entry.isDirectory();
      if (!isFolder) return take(folder, entry);
      return /^(?:node_modules|\.git)$/.test(basename(path)) ? [] : walk(path, depth + 1);
    });
  };
  return walk(top, 0);
}
