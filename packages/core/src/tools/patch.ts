import type { Input } from "./types.js";

/** A file that a patch changes. */
export interface PatchedFile {
  readonly path: string;
  /** The patch needs its present text, and so tells something of it or moves it elsewhere. */
  readonly reads: boolean;
}

/** The `*** Update File: path` form. Hosts trim each line before they look at it. */
const ENVELOPE_HEADER = /^[^\S\n]*\*\*\* (Add File|Update File|Delete File|Move to):([^\n]*)/gim;
const DIFF_HEADER =
  /^(?:(?:---|\+\+\+|\*\*\*) |(?:Index:|(rename|copy) (?:from|to)) )("?)([^\t\n\r]+?)\2(?:[\t\r].*)?$|^diff --git \S+ (\S+)\r?$/gm;

/** The files of a call to a patch tool. The patch is the whole input, under a key, or one `operation`. */
export function filesOfPatchCall(input: Input, keys: readonly string[]): PatchedFile[] {
  const texts = [input, ...keys.flatMap((key) => input[key])];
  const files = texts.flatMap((text) => (typeof text === "string" ? patchedFiles(text) : []));
  // The OpenAI API's own patch tool sends `{ type, path, diff }`.
  const { type, path, moveTo } = (input.operation ?? input) as Input;
  if (typeof path === "string" && typeof type === "string")
    files.push({ path, reads: type !== "create_file" && type !== "delete_file" });
  if (typeof moveTo === "string") files.push({ path: moveTo, reads: false });
  return files;
}

/** The files of a patch for an `apply_patch` tool: its own form, or else git's. */
export function patchedFiles(text: string): PatchedFile[] {
  const files = [...text.matchAll(ENVELOPE_HEADER)].map(([, action = "", path = ""]) => ({
    // Rust's trim also takes U+0085, which JavaScript's leaves.
    path: path.replaceAll("\u0085", " ").trim(),
    reads: /^update/i.test(action),
  }));
  if (files.length > 0) return files;
  const strip = /^(?:---|\+\+\+) "?[ab]\/|^diff --git /m.test(text) ? 1 : 0;
  return diffPaths(text, strip).map((path) => ({ path, reads: true }));
}

/**
 * The paths in the headers of a unified or context diff, less `strip` leading folders. With none
 * given, only the last name is kept, as by `patch`.
 */
export function diffPaths(text: string, strip: number | undefined): string[] {
  const paths = new Set<string>();
  for (const [, moves, , named, changed] of text.matchAll(DIFF_HEADER)) {
    const path = named ?? changed ?? "";
    // Rename lines have no `a/` or `b/` in front.
    const drop = strip === undefined ? -1 : Math.max(0, strip - (moves ? 1 : 0));
    if (path !== "/dev/null") paths.add(path.split("/").slice(drop).join("/"));
  }
  return [...paths].filter(Boolean);
}
