import { findBeneath } from "../../paths/file-use.js";
import { FOUND, type FoundFiles } from "../programs/program.js";
import { isKnown, type Word } from "../words.js";
import { type Context, FOUND_RELATIVE, type Line } from "./line.js";

/** A shell reads these as they are, inside quotes or outside. As a constant, it would slow every start. */
const isPlainPath = (path: string): boolean => /^[\p{L}\w./@%+:-]*$/u.test(path);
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
