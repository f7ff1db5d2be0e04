import { LIMITS } from "../../limits.js";
import { diffPaths, patchedFiles } from "../../tools/patch.js";
import { isKnown, Trust, unknown, type Word } from "../words.js";
import type { Does, Program } from "./program.js";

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
  for (const path of diffPaths(text ?? "", strip === undefined ? undefined : Number(strip)))
    does.writes(folder ? `${folder}/${path}` : path);
}

/** Codex puts its patch tool on PATH. The patch is its argument, or else its input. */
export const APPLY_PATCH: Program = {
  describe({ args: [argument] }, does) {
    const text = argument ?? readPatch("-", does);
    if (text === undefined || !isKnown(text)) does.writes(unknown(Trust.wild));
    for (const { path, reads } of patchedFiles(text ?? "")) {
      if (reads) does.reads(path);
      does.writes(path);
    }
  },
};
