import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { realPath } from "@personakit/core/internal";
import { entryAt } from "./paths.js";

// A step may have changed its git folder in any way, so git never opens it as a repository.

/** What a workspace's git folder holds, besides objects. */
export interface GitState {
  /** A ref name or a commit. */
  readonly head: string;
  readonly refs: Readonly<Record<string, string>>;
  readonly config: string;
  readonly shallow: string;
  /** By path: the logs of HEAD and the stash, and any merge or rebase that is under way. */
  readonly files: Readonly<Record<string, string>>;
  /** Changes when the index does. Empty if there is no index. */
  readonly indexStamp: string;
}

const SINGLE_FILES = [
  "logs/HEAD",
  "logs/refs/stash",
  "MERGE_MODE",
  "MERGE_MSG",
  "SQUASH_MSG",
].concat(["ORIG", "MERGE", "REBASE", "REVERT", "CHERRY_PICK"].map((name) => `${name}_HEAD`));
const FOLDERS = ["rebase-merge", "rebase-apply", "sequencer"];
const ID = /^(?:[0-9a-f]{40}|[0-9a-f]{64})$/;

/** Whether {@link GitState.files} may hold this path. */
export const isStateFile = (path: string): boolean =>
  SINGLE_FILES.includes(path) ||
  (FOLDERS.some((folder) => path.startsWith(`${folder}/`)) && !path.includes(".."));

/** The regular files at and beneath `path` in `folder`. None that a link leads to. */
export function filesAt(folder: string, path: string): string[] {
  const visit = (each: string): string[] => {
    const entry = entryAt(join(folder, each));
    if (!entry?.isDirectory()) return entry?.isFile() ? [each] : [];
    return readdirSync(join(folder, each)).flatMap((name) => visit(`${each}/${name}`));
  };
  const found = visit(path);
  return found.length > 0 && realPath(join(folder, path)) === join(folder, path) ? found : [];
}

/** Reads a git folder with no process. Undefined if the step has done away with it. */
export function readGitState(gitDir: string): GitState | undefined {
  const read = (path: string, encoding: BufferEncoding = "utf8") =>
    readFileSync(join(gitDir, path), encoding);
  const has = (path: string) => filesAt(gitDir, path)[0] === path;
  const textOf = (path: string) => (has(path) ? read(path) : "");
  const targetOf = (text: string) => text.trim().replace(/^ref: /, "");
  if (!has("HEAD")) return undefined;

  const targets = new Map<string, string>();
  for (const [, id = "", name = ""] of textOf("packed-refs").matchAll(/^(\w+) (refs\/.+)$/gm))
    targets.set(name, id);
  for (const name of filesAt(gitDir, "refs"))
    if (!name.endsWith(".lock")) targets.set(name, targetOf(read(name)));
  const refs = [...targets]
    .map(([name, target]) => [name, targets.get(target) ?? target] as const)
    .filter(([, id]) => ID.test(id));
  const files = [...SINGLE_FILES, ...FOLDERS].flatMap((path) => filesAt(gitDir, path));
  const index = has("index") ? entryAt(join(gitDir, "index")) : undefined;
  return {
    head: targetOf(read("HEAD")),
    refs: Object.fromEntries(refs),
    config: textOf("config"),
    shallow: textOf("shallow"),
    files: Object.fromEntries(files.map((path) => [path, read(path, "latin1")])),
    indexStamp: index ? `${index.ino} ${index.size} ${index.ctimeMs}` : "",
  };
}

const SWITCH = /^(?:checkout: |reset: moving to (?:origin\/|FETCH_HEAD))/;
const CATCH_UP = /^(?:(?:pull|merge)\b.*: Fast-forward|(?:pull|rebase)\b.*\(start\): )/;

/**
 * By each commit that HEAD has been at, the commit that the work on it began from: `start`, or
 * one that a step checked out. A commit that a step made never maps to itself.
 */
export function startingPoints({ files }: GitState, start: string): Map<string, string> {
  const points = new Map([[start, start]]);
  let point = start;
  for (const [, id = "", how = ""] of (files["logs/HEAD"] ?? "").matchAll(
    /^\w+ (\w+) .*?\t(.*)/gm,
  )) {
    const isOthers = SWITCH.test(how) || (point !== start && CATCH_UP.test(how));
    point = points.get(id) ?? (isOthers ? id : point);
    points.set(id, point);
  }
  return points;
}
