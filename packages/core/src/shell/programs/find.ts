import { posix } from "node:path";
import type { EntryKind } from "../../file-system.js";
import { LIMITS } from "../../limits.js";
import { isKnown, Trust, unknown, type Word } from "../words.js";
import { compileExpression, type Primary } from "./find-expression.js";
import {
  type Does,
  FOUND,
  type FoundFiles,
  type Program,
  type ProgramCall,
  type ProgramTable,
} from "./program.js";
import { ANY_FILE, joinPath, named, namesFrom } from "./table-parts.js";

const VALUED =
  "-name, -iname, -path -wholename, -ipath -iwholename, -regex, -iregex, -regextype, -lname, -ilname, -type, -xtype, -maxdepth, -mindepth, -size, -perm, -user, -group, -uid, -gid, -links, -inum, -samefile, -fstype, -context, -flags, -used, -newer, -anewer, -cnewer, -atime, -ctime, -mtime, -Btime, -amin, -cmin, -mmin, -Bmin, -newermt, -printf, -files0-from, -fprint, -fprint0, -fls";
const TAKES_VALUE = new Set(VALUED.split(/,? /));
const KINDS: readonly EntryKind[] = ["directory", "file", "link"];
const RUNS = /^-(?:exec|ok)(?:dir)?$/;
const WRITES_FILE = /^-f(?:print[0f]?|ls)$/;
const PRINTS = /^-(?:print[0f]?|ls)$/;
/** Given a folder, these programs touch the files in it only when an option says so. */
const SHALLOW =
  /^(?:cat|head|tail|wc|sed|awk|file|stat|ls|echo|touch|chmod|chown|rmdir|rm|[ef]?grep|basename|dirname)$/;

/** Splits the arguments into leading options, starting points and the expression. */
function parse(args: readonly Word[]): { leading: Word[]; starts: Word[]; primaries: Primary[] } {
  const leading: Word[] = [];
  const starts: Word[] = [];
  const primaries: Primary[] = [];
  let at = 0;
  for (; /^-(?:[HLPEXdsx]+|O\d*|[Df-])$/.test(args[at] ?? ""); at++) {
    leading.push(args[at] as Word);
    if (args[at] === "-D") at++;
    else if (args[at] === "-f") starts.push(args[++at] ?? ".");
  }
  while (at < args.length && !/^(?:-.|[!(]$)/.test(args[at] as Word))
    starts.push(args[at++] as Word);
  while (at < args.length) {
    const name = args[at++] as Word;
    const from = at;
    if (RUNS.test(name)) {
      while (at < args.length && args[at] !== ";" && !(args[at] === "+" && args[at - 1] === "{}"))
        at++;
      primaries.push({ name, values: args.slice(from, at++) });
    } else {
      at += name === "-fprintf" ? 2 : TAKES_VALUE.has(name) || /^-newer..$/.test(name) ? 1 : 0;
      primaries.push({ name, values: args.slice(from, at) });
    }
  }
  return { leading, starts, primaries };
}

function find(call: ProgramCall, does: Does): void {
  const { leading, starts, primaries: given } = parse(call.args);
  const valueOfLast = (name: string): Word | undefined =>
    given.findLast((primary) => primary.name === name)?.values[0];
  const has = (name: string): boolean => given.some((primary) => primary.name === name);
  const actions = given.filter(
    ({ name }) =>
      name === "-delete" || RUNS.test(name) || WRITES_FILE.test(name) || PRINTS.test(name),
  );
  if (actions.length > LIMITS.nesting)
    throw new Error(`find is given more than ${LIMITS.nesting} actions`);

  const print: Primary = { name: "-print", values: [] };
  const bare = (name: string): Primary => ({ name, values: [] });
  const evaluate = compileExpression(
    actions.length > 0 ? given : [bare("("), ...given, bare(")"), print],
  );
  const list = valueOfLast("-files0-from");
  if (list !== undefined && list !== "-") does.reads(list);
  const paths = list !== undefined ? [ANY_FILE] : starts.length > 0 ? starts : ["."];
  const followsLinks = has("-follow") || leading.some((option) => option.includes("L"));
  const prunes = !(
    has("-delete") ||
    has("-depth") ||
    has("-d") ||
    leading.some((option) => option.includes("d"))
  );
  const depthOf = (name: string): number => Number.parseInt(valueOfLast(name) ?? "", 10);
  const [minDepth, maxDepth] = [depthOf("-mindepth"), depthOf("-maxdepth")];

  /** With `whole`, a folder that reaches an action brings all that is in it, as for `rm -r {}`. */
  const reaching = (wanted: readonly Primary[], whole: boolean): FoundFiles[] =>
    paths.map((path) => {
      if (!evaluate) return { path, recursive: true, followsLinks: true };
      const visit = (relative: string, kind: EntryKind): { hit: boolean; enters: boolean } => {
        const depth = relative === "" ? 0 : relative.split("/").length;
        if (depth < minDepth || depth > maxDepth)
          return { hit: false, enters: !(depth > maxDepth) };
        const { reached, pruned } = evaluate({
          path: relative === "" ? path : joinPath(path, relative),
          kind,
        });
        return { hit: wanted.some((action) => reached.has(action)), enters: !(pruned && prunes) };
      };
      const entersStart = visit("", "directory").enters;
      const sparesStart = KINDS.every((kind) => !visit("", kind).hit);
      const brought = new Map<string, boolean>();
      const isBrought = (folder: string): boolean => {
        if (!brought.has(folder))
          brought.set(
            folder,
            (folder !== "" && isBrought(parentOf(folder))) || visit(folder, "directory").hit,
          );
        return brought.get(folder) === true;
      };
      const skip = (relative: string, kind: EntryKind): boolean => {
        if (whole && isBrought(parentOf(relative))) return false;
        if (!entersStart) return true;
        const { hit, enters } = visit(relative, kind);
        return kind === "directory" ? !enters && !(whole && hit) : !hit;
      };
      return { path, recursive: true, followsLinks, skip, sparesStart };
    });

  for (const path of paths) does.lists(path);
  for (const action of actions) {
    const { name: via, values } = action;
    if (WRITES_FILE.test(via)) does.writes(values[0] ?? ANY_FILE, { via });
    if (via === "-delete") {
      for (const { path, ...beneath } of reaching([action], false))
        does.writes(path, { ...beneath, via, destroys: true });
    }
    if (RUNS.test(via)) {
      const shallow =
        SHALLOW.test(values[0] ?? "") &&
        values.every((word) => isKnown(word) && !/^-.*[rRd]/.test(word));
      const words = values.map((word) => word.replaceAll("{}", FOUND));
      does.runs(words, {
        via,
        found: reaching([action], !shallow),
        ...(via.endsWith("dir") && { cwd: unknown(Trust.plain) }),
      });
    }
  }
  const printing = actions.length > 0 ? actions.filter(({ name }) => PRINTS.test(name)) : [print];
  if (printing.length > 0) does.finds(reaching(printing, true));
}

function parentOf(relative: string): string {
  return relative.includes("/") ? posix.dirname(relative) : "";
}

const PROGRAM: Program = {
  syntax: "words",
  options: {
    text: VALUED,
    flag: "-print, -print0, -prune, -empty, -depth, -follow, -not, -o -or, -a -and",
    target: "-fprint, -fprint0, -fls",
    executes: "-exec, -execdir, -ok, -okdir",
    "-fprintf": { value: "text", extra: 1, writes: true },
    writes: "-delete",
  },
  prints({ args }) {
    const { starts, primaries } = parse(args);
    return primaries.some(
      ({ name }) =>
        RUNS.test(name) || WRITES_FILE.test(name) || name === "-printf" || name === "-ls",
    )
      ? undefined
      : namesFrom(starts);
  },
  describe: find,
};

/** find, under its GNU name on macOS too. */
export const FIND: ProgramTable = named("find gfind", PROGRAM);
