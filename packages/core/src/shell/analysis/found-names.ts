import { findBeneath } from "../../paths/file-use.js";
import { FOUND, type FoundFiles, type ProgramCall } from "../programs/program.js";
import { isKnown, type Word } from "../words.js";
import { type Context, FOUND_RELATIVE, type Line } from "./line.js";

/** A shell reads these as they are, inside quotes or outside. As a constant, it would slow every start. */
const isPlainPath = (path: string): boolean => /^[\p{L}\w./@%+:-]*$/u.test(path);
/** Each start is tried against the rules. */
const MAX_STARTS = 16;
/** Next to these, even plain text is read as part of a name, an escape or a delimiter. */
const JOINS = /\$'|<<|(?:\\|\$\w*|\$\{[^}]*)\uffff/;

/**
 * Whether a script is known but for paths that `find` puts in it, as in `-exec sh -c 'wc {}'`, and
 * none of the files that it could find has a name that the shell would read as code.
 */
export function hasOnlyPlainPaths(
  script: Word,
  files: readonly FoundFiles[],
  line: Line,
  { cwd }: Context,
): boolean {
  const marked = script.replaceAll(FOUND, "\uffff").replaceAll(FOUND_RELATIVE, "\uffff");
  if (files.length === 0 || !isKnown(marked) || JOINS.test(marked)) return false;
  const { project } = line.state;
  return files.every((found) => {
    const start = line.resolve(found.path, cwd);
    if (start === undefined || !isPlainPath(start)) return false;
    const isOdd = (relative: string): true | undefined => !isPlainPath(relative) || undefined;
    // A folder that is not entered may still be printed.
    const skip: FoundFiles["skip"] = (relative, kind) =>
      !(kind === "directory" && isOdd(relative)) && found.skip?.(relative, kind) === true;
    const use = { ...found, skip, access: "list" } as const;
    return project
      .locate(start)
      .real.every((real) => !findBeneath(project, real, use, () => true, isOdd));
  });
}

/** The files that `find` or `xargs` hands to a command as whole words, if the line says where they lie. */
export function foundAtKnownPaths(
  words: readonly Word[],
  { found = [], runner }: Context,
): readonly FoundFiles[] | undefined {
  const isPlaced =
    found.length > 0 &&
    found.length <= MAX_STARTS &&
    found.every(({ path, relative }) => !relative && path.startsWith("/") && isKnown(path)) &&
    (runner?.words[0] === "find" ? runner.words.every(isKnown) : runner?.words[0] === "xargs");
  return isPlaced && words.includes(FOUND) ? found : undefined;
}

/** The files whose names a call prints, if it is a plain `ls`. */
export function listedBy({ name, args, operands }: ProgramCall): FoundFiles[] | undefined {
  if (name !== "ls" || !args.every((word) => /^(?:[^-]|-[1aAdrSt]+$)/.test(word))) return undefined;
  return (operands.length > 0 ? operands : ["."]).map((path) => ({
    path,
    recursive: true,
    skip: (_, kind) => kind === "directory",
  }));
}
