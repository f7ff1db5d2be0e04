import { posix } from "node:path";
import ignore from "ignore";
import { isKnown, type Word } from "../../words.js";
import { ignoredBy } from "../ignore-files.js";
import type { Does, FoundFiles, ProgramCall } from "../program.js";

/** Whether a flag is given and not taken back, which git allows with `--no-`. */
export function isOn(call: ProgramCall, flag: string): boolean {
  const negated = `--no-${flag.slice(2)}`;
  return call.has(flag) && !call.options.some(({ name }) => negated.startsWith(name));
}

/** The top folder of the repository that a call works in, or else the call's own folder. */
export function repositoryRoot(does: Does): Word {
  for (let folder = does.resolve("."); folder && folder !== "/"; folder = posix.dirname(folder)) {
    if (does.fs.stat(`${folder}/.git`)) return folder;
  }
  return ".";
}

/** The operands that name files. Before `--`, a name that is not on disk is a revision. */
export function pathOperands(call: ProgramCall, does: Does, from = 0): readonly Word[] {
  if (call.beforeDashes !== undefined)
    return call.operands.slice(Math.max(from, call.beforeDashes));
  return call.operands.slice(from).filter((word) => /^:|[*?[]/.test(word) || does.kindOf(word));
}

/** Reads the file of each `rev:path`. */
export function readRevisionPaths(call: ProgramCall, does: Does, from = 0): void {
  for (const word of call.operands.slice(from, call.beforeDashes)) {
    // Braces may hold colons, as in `main@{10:00}:a`, and `:2:a` names a stage of the index.
    const path = /^(?::[0-3]|[^:]*):(.+)/s.exec(word.replace(/[@^]\{[^{}]*\}/g, ""))?.[1];
    if (!path || /^[/!^(]/.test(path)) continue;
    does.reads(/^\.\.?\//.test(path) ? path : `${repositoryRoot(does)}/${path}`);
  }
}

const EXCLUDE = /^:(?:[!^]|\(exclude\))/;
const WILDCARD = /[*?[\]\\]/;

/** Only an exclusion that is exactly understood may narrow what is checked. */
function isExcluded(path: string, pattern: string): boolean {
  const [start = "", end, ...more] = pattern.split("*");
  if (more.length > 0 || WILDCARD.test(start + (end ?? ""))) return false;
  if (end === undefined) return path === start || path.startsWith(start.replace(/\/?$/, "/"));
  return path.startsWith(start) && path.slice(start.length).endsWith(end);
}

/** The folder that a pathspec starts in, and how the paths that it matches there start and end. */
function locate(spec: Word, does: Does): [path: Word, start: string, end: string] {
  const [magic = ""] = /^:(?:\([^)]*\)|\/?:?)/.exec(spec) ?? [];
  const base = /\/|top/.test(magic) ? `${repositoryRoot(does)}/` : "";
  const pattern = magic.includes("icase") ? "*" : spec.slice(magic.length);
  const parts = pattern.split(WILDCARD);
  const first = parts[0] as string;
  if (parts.length === 1 || does.kindOf(base + pattern)) return [base + pattern || ".", "", ""];
  const cut = first.lastIndexOf("/") + 1;
  const end = isKnown(pattern) ? (parts.at(-1) as string).replace(/^\//, "") : "";
  return [base + first.slice(0, cut) || ".", isKnown(first) ? first.slice(cut) : "", end];
}

/** The files that pathspecs match. With none, those of the whole folder. */
export function matchedFiles(
  specs: readonly Word[],
  does: Does,
  withIgnored = false,
): FoundFiles[] {
  const excluded = specs
    .filter((spec) => EXCLUDE.test(spec))
    .map((spec) => spec.replace(EXCLUDE, ""));
  const included = specs.filter((spec) => !EXCLUDE.test(spec));
  return (included.length > 0 ? included : ["."]).map((spec) => {
    const [path, start, end] = locate(spec, does);
    const isIgnored = withIgnored ? undefined : ignoredBy(does, path);
    const skip: FoundFiles["skip"] = (relative, kind) => {
      if (posix.basename(relative) === ".git" || isIgnored?.(relative, kind)) return true;
      if (kind === "directory") return false;
      if (!relative.startsWith(start) || !relative.endsWith(end)) return true;
      return excluded.some((pattern) => isExcluded(posix.join(path, relative), pattern));
    };
    return { path, recursive: true, skip };
  });
}

/** Writes the files that pathspecs name. Resetting the whole tree is like changing branch. */
export function writeNamed(specs: readonly Word[], does: Does, withIgnored = false): void {
  const named = specs.filter((spec) => !/^(?:\.\/?|:\/|\*)$/.test(spec));
  if (named.every((spec) => EXCLUDE.test(spec))) return;
  for (const { path, ...beneath } of matchedFiles(named, does, withIgnored)) {
    does.writes(path, { ...beneath, keepsLastLink: true });
  }
}

/** The ignored files that `git clean` removes. Only these are sure not to be in the repository. */
export function removeIgnored(call: ProgramCall, does: Does): void {
  // With `-X`, a pattern adds to what is removed.
  const kept = ignore({ allowRelativePaths: true }).add(call.has("-X") ? [] : call.values("-e"));
  for (const { path, skip } of matchedFiles(call.operands, does, true)) {
    const isIgnored = ignoredBy(does, path);
    const isInIgnored = (relative: string): boolean =>
      relative !== "." &&
      (isIgnored?.(relative, "directory") || isInIgnored(posix.dirname(relative)));
    does.writes(path, {
      recursive: true,
      keepsLastLink: true,
      destroys: "only",
      skip: (relative, kind) =>
        skip?.(relative, kind) ||
        kept.ignores(kind === "directory" ? `${relative}/` : relative) ||
        (kind !== "directory" &&
          !isIgnored?.(relative, kind) &&
          !isInIgnored(posix.dirname(relative))),
    });
  }
}
