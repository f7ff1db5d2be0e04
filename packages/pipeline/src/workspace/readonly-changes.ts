import { copyFileSync, readdirSync } from "node:fs";
import { basename, join, relative } from "node:path";
import { placeWhole } from "../state/whole-file.js";
import { entryAt } from "./paths.js";

/** By absolute path, a mark that changes when the file does. */
export type Stamps = ReadonlyMap<string, string>;

const SKIPPED = new Set([".git", "node_modules"]);

/** Marks the regular files at and beneath these paths. Links are not followed. */
export function stampFiles(paths: readonly string[]): Stamps {
  const stamps = new Map<string, string>();
  const visit = (path: string): void => {
    const entry = SKIPPED.has(basename(path)) ? undefined : entryAt(path);
    if (entry?.isFile()) stamps.set(path, `${entry.ino} ${entry.size} ${entry.ctimeMs}`);
    if (entry?.isDirectory()) for (const name of readdirSync(path)) visit(join(path, name));
  };
  paths.forEach(visit);
  return stamps;
}

/** Copies each file to the same place under `to` as it has under `from`. */
export function copyFiles(files: readonly string[], from: string, to: string): void {
  for (const file of files)
    placeWhole(join(to, relative(from, file)), (draft) => copyFileSync(file, draft));
}
