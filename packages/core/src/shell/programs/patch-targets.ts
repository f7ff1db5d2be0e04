import { LIMITS } from "../../limits.js";
import { Trust, unknown, type Word } from "../words.js";
import type { Does } from "./program.js";

const HEADER =
  /^(?:(?:---|\+\+\+|\*\*\*) |(?:Index:|(rename|copy) (?:from|to)) )("?)([^\t\n\r]+?)\2(?:[\t\r].*)?$|^diff --git \S+ (\S+)\r?$/gm;

/** The text of a patch, when it is a here-document or a file that exists and is not too large. */
function readPatch(source: Word, does: Does): string | undefined {
  if (source === "-" && !does.input?.file) return does.input?.script;
  const path = does.resolve(source === "-" ? (does.input?.file ?? "") : source);
  const entry = path === undefined ? undefined : does.fs.stat(path);
  if (!path || entry?.kind !== "file" || entry.size > LIMITS.manifestBytes) return undefined;
  return new TextDecoder().decode(does.fs.readFile(path));
}

/**
 * Reports the files that a patch changes. `strip` is how many leading folders the program drops;
 * with none given, `patch` keeps only the last name. A patch that cannot be read writes unknown files.
 */
export function applyPatch(source: Word, strip: Word | undefined, does: Does, folder = ""): void {
  const text = readPatch(source, does);
  if (text === undefined) does.writes(unknown(Trust.wild));
  const paths = new Set<string>();
  for (const [, moves, , named, changed] of text?.matchAll(HEADER) ?? []) {
    const path = named ?? changed ?? "";
    // Rename lines have no `a/` or `b/` in front.
    const drop = strip === undefined ? -1 : Math.max(0, Number(strip) - (moves ? 1 : 0));
    if (path !== "/dev/null") paths.add(path.split("/").slice(drop).join("/"));
  }
  for (const path of paths) if (path) does.writes(folder ? `${folder}/${path}` : path);
}
