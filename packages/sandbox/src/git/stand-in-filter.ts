import { existsSync, lstatSync, mkdirSync, readdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { findRepository, isWithin, quoteWord, realPath } from "@personakit/core/internal";
import type { Mount } from "../mount.js";
import type { ShimContext } from "../shims/context.js";
import { quoteWords } from "../shims/shim-call.js";
import { exactPattern } from "./patterns.js";
import { readPlainFile } from "./plain-file.js";
import type { Repository } from "./repository.js";

/**
 * Shell text for git's shim, which defines a filter. It reads a stand-in as what the index holds, so
 * git sees no change, and fails for an untracked one, which therefore cannot be added. A work tree
 * in the run's own `/tmp` has no stand-ins, so there it writes an empty file.
 */
export function standInFilter(root: string): string {
  const top = quoteWord(findRepository(realPath(root)) ?? root).replaceAll("%", "%%");
  const settings = quoteWords([
    'filter.personakit.clean="$PERSONAKIT_REAL_GIT" cat-file blob :0:%f',
    `filter.personakit.smudge=case $(pwd -P)/ in ${top}/*) cat ;; /tmp/*) ;; *) cat ;; esac`,
    "filter.personakit.required=true",
    // `git gc` would write a list for plain HTTP servers into `info`, which takes no new file.
    "repack.updateServerInfo=false",
  ]);
  return `export PERSONAKIT_REAL_GIT=$pk_git
[[ $GIT_CONFIG_PARAMETERS == *filter.personakit.* ]] ||
  export GIT_CONFIG_PARAMETERS=\${GIT_CONFIG_PARAMETERS:+"$GIT_CONFIG_PARAMETERS "}${quoteWord(settings)}`;
}

/** The files that a command may make in `info`, each with the text that shows that it means to. */
const NEW_FILES = { exclude: "info/exclude", "sparse-checkout": "sparse-checkout" };

/** Gives hidden files that filter, in `info/attributes`, which outranks the project's own attributes. */
export function createStandInMounts(context: ShimContext, { top, commonDir }: Repository) {
  const info = join(commonDir, "info");
  const realInfo = join(context.folder, "git-info");
  let last = { contents: "", source: "" };
  let count = 0;

  // A mount needs a folder to lie on, and we make none in the user's repository.
  if (!lstatSync(info, { throwIfNoEntry: false })?.isDirectory()) return (): Mount[] => [];
  const isLocked = ["exclude", "attributes"].some((name) => context.whyLocked(join(info, name)));
  const kind = isLocked ? "read-only" : "writable";

  return (command: string): Mount[] => {
    const hidden = context
      .existing()
      .hidden.map(realPath)
      .filter((path) => isWithin(top, path));
    // As a mount point of every command, the folder cannot be swapped for a link to another.
    if (hidden.length === 0) return [{ path: info, kind }];
    const lines = hidden
      .map((path) => exactPattern(relative(context.worktreeOf(path) ?? top, path)))
      .flatMap((pattern) => [pattern, `${pattern}/**`])
      .map(
        (pattern) =>
          `"${pattern.replace(/["\\]/g, "\\$&")}" filter=personakit -text -ident -working-tree-encoding\n`,
      );
    const text = `${readPlainFile(join(info, "attributes")) ?? ""}\n${lines.join("")}`;
    // A link to a file that is not there stops programs that walk the project, such as `node --test`.
    const coming = Object.entries(NEW_FILES).filter(([, sign]) => command.includes(sign));
    const names = new Set([...readdirSync(info), ...coming.map(([name]) => name)]);
    const contents = [text, ...names].join("\0");
    if (contents !== last.contents) {
      // A command that is still running keeps the folder that it started with.
      last = { contents, source: `${realInfo}-${++count}` };
      if (!existsSync(realInfo)) mkdirSync(realInfo);
      mkdirSync(last.source);
      writeFileSync(join(last.source, "attributes"), text);
      for (const name of names) {
        if (name !== "attributes") symlinkSync(join(realInfo, name), join(last.source, name));
      }
    }
    return [
      { path: realInfo, kind, source: info },
      { path: info, kind: "read-only", source: last.source },
    ];
  };
}
