import type { FileUse } from "../../paths/file-use.js";
import type { FileDetails } from "../programs/program.js";
import { fillUnknown, isKnown, Trust, UNKNOWN_NAME, unknown, type Word } from "../words.js";
import type { ShellFile } from "./effects.js";
import type { Context, Line } from "./line.js";

/** A word that a command uses as a path. */
interface PathWord {
  readonly access: FileUse["access"];
  readonly path: Word;
  readonly source: string;
  /** It stands for the files that another command has found. */
  readonly isFound: boolean;
}

/** Whether all that is unknown of a path is digits in its last name, as in `/tmp/run-$$`. */
function endsInNumber(path: Word): boolean {
  const name = path.slice(path.lastIndexOf("/") + 1);
  const digits = unknown(Trust.number);
  return isKnown(path.slice(0, -name.length) + name.replaceAll(digits, "")) && /^\.?\w/.test(name);
}

/** What is known of a file that a command touches. */
export function describeFile(
  line: Line,
  { access, path, source, isFound }: PathWord,
  context: Context,
  details: FileDetails,
): ShellFile {
  const { via, from, recursive, skip, followsLinks, keepsLastLink, folder, removes, worktree } =
    details;
  const known = isKnown(path) && (path.startsWith("/") || isKnown(context.cwd));
  const cwd = isKnown(context.cwd) ? context.cwd : `${line.state.project.root}/${UNKNOWN_NAME}`;
  const use: FileUse = known
    ? {
        access,
        path,
        cwd,
        recursive,
        skip,
        followsLinks,
        keepsLastLink,
        folder,
        removes,
        worktree,
        from: from === undefined ? undefined : line.resolve(from, context.cwd),
      }
    : { access, path: fillUnknown(path, UNKNOWN_NAME), cwd };
  const certainty = context.guess ? "guess" : known ? "known" : "unknown";
  const differsByNumber = !known && isKnown(context.cwd) && endsInNumber(path);
  const isNumbered = differsByNumber && keepsLastLink;
  const destroys =
    access === "write" && (details.destroys ?? details.removes ?? !(recursive || folder));
  const mayBeAny = !known && !differsByNumber && !(isFound && context.found);
  const { isRedirect } = details;
  return { source, use, certainty, destroys, via, isRedirect, isNumbered, mayBeAny, isFound };
}
