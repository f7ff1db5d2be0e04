import { readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { isWithin, realPath } from "@personakit/core/internal";
import type { HostSession } from "@personakit/host-kit";
import ignore from "ignore";
import { isFile, startOf } from "./folders.js";

const NAME = ".geminiignore";

/**
 * Gemini CLI applies a `.geminiignore` only to the folder that it starts in, which is ours. This
 * makes its searches follow the working folder's, and returns a test for the files that it lists.
 */
export function applyIgnoreFile(session: HostSession): (path: string) => boolean {
  const cwd = realPath(session.launch.cwd);
  const text = isFile(join(cwd, NAME)) ? readFileSync(join(cwd, NAME), "utf8") : "";
  const lines = text.split(/\r?\n/).filter((line) => line.trim() && !line.startsWith("#"));
  const moved = lines.map((line) => withFolder(cwd, line));
  session.folder.write(join(startOf(session), NAME), moved.join("\n"));
  const listed = ignore().add(lines);
  return (path) => {
    const real = realPath(path);
    return real !== cwd && isWithin(cwd, real) && listed.ignores(relative(cwd, real));
  };
}

/** The line as ripgrep needs it, which matches it against absolute paths. */
function withFolder(folder: string, line: string): string {
  const [, not, pattern = ""] = /^(!?)(.*)$/s.exec(line.trim()) ?? [];
  const inFolder = /\/./.test(pattern) ? pattern.replace(/^\//, "") : `**/${pattern}`;
  return `${not}**${folder.replace(/[*?[\]{}\\]/g, "\\$&")}/${inFolder}`;
}
