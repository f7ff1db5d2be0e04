import { posix } from "node:path";
import ignore, { type Ignore } from "ignore";
import { type EntryKind, resolveLinks } from "../../file-system.js";
import { memoize } from "../../memoize.js";
import { childOf } from "../../paths/project.js";
import { hasRepository } from "../../project-root.js";
import type { Word } from "../words.js";
import type { Beneath, Does } from "./program.js";

/** Passes over what git ignores beneath a folder. Ignore files are read on first use. */
export function ignoredBy(does: Does, folder: Word): Beneath["skip"] {
  const ruling = ignoreRulings(does, folder);
  return (relative, kind) => ruling(relative, kind) === true;
}

/**
 * Whether an entry is ignored (true), let back in with `!` (false) or not mentioned. `overriding`
 * names files that outrank `.gitignore` and hold outside a repository too, the strongest first.
 */
export function ignoreRulings(
  does: Does,
  folder: Word,
  overriding: readonly string[] = [],
): (relative: string, kind: EntryKind) => boolean | undefined {
  const spelt = does.resolve(folder);
  if (spelt === undefined) return () => undefined;
  const { fs } = does;
  let start: string | undefined;

  // Search tools take any `.git` for a repository, and git only a sound one.
  const isRepository = memoize((path) =>
    overriding.length > 0 ? !!fs.stat(childOf(path, ".git")) : hasRepository(path, fs),
  );
  const rulesIn = memoize((file): Ignore | undefined => {
    const real = fs.stat(file) && resolveLinks(fs, file);
    if (!real || fs.stat(real)?.kind !== "file") return undefined;
    return ignore({ ignorecase: false, allowRelativePaths: true }).add(
      new TextDecoder().decode(fs.readFile(real)),
    );
  });
  /** The rules that hold in a folder, the strongest first. */
  const rulesFor = memoize((path) => {
    const folders = [path];
    for (let at = path; at !== "/"; folders.push(at)) at = posix.dirname(at);
    const inRepository = folders.slice(0, folders.findIndex(isRepository) + 1);
    return [...overriding, ".gitignore"].flatMap((name) =>
      (name === ".gitignore" ? inRepository : folders).flatMap((base) => {
        const rules = rulesIn(childOf(base, name));
        return rules ? [{ prefix: childOf(base, ""), rules }] : [];
      }),
    );
  });

  return (relative, kind) => {
    start ??= resolveLinks(fs, spelt);
    const path = relative === "" ? start : childOf(start, relative);
    for (const { prefix, rules } of rulesFor(posix.dirname(path))) {
      const name = path.slice(prefix.length);
      // The walk is in this folder although it is ignored, because it was named or re-included.
      if (name.includes("/") && rules.ignores(`${posix.dirname(name)}/`)) return undefined;
      const { ignored, unignored } = rules.test(kind === "directory" ? `${name}/` : name);
      if (ignored || unignored) return ignored;
    }
    return undefined;
  };
}
