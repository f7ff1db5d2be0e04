import { posix } from "node:path";
import { maySplit, type Word } from "../words.js";
import type { Does, FileDetails, ProgramCall, ProgramTable } from "./program.js";
import { ANY_FILE, joinPath } from "./table-parts.js";

const PLACING = {
  flag: "-b, -f --force, -i --interactive, -v --verbose, -T --no-target-directory",
  text: "-S --suffix, -t --target-directory",
  attached: "--backup, --context",
};

/** Each source, with each path at which it may end up. */
function placements(call: ProgramCall, does: Does): [source: Word, path: Word][] {
  const folder =
    call.values("-t").at(-1) ??
    (call.name === "ln" && call.operands.length === 1 ? "." : undefined);
  const sources = folder === undefined ? call.operands.slice(0, -1) : call.operands;
  const target = folder ?? call.operands.at(-1);
  if (target === undefined) return [];
  if (sources.length === 0) return maySplit(target) ? [[target, ANY_FILE]] : [];

  const kind = does.kindOf(target);
  const replaces =
    folder === undefined &&
    (call.has("-T") ||
      (call.name === "ln" && call.has("-n") && linkAt(does, target) !== undefined));
  const needsFolder = folder !== undefined || sources.length > 1 || call.has("--parents");
  // An earlier command of the line may yet make the folder, or remove it.
  const mayBeFolder =
    kind === undefined
      ? posix.extname(target) === "" || target.endsWith("/")
      : kind === "directory" && !/(?:^|\/)\.{0,2}$/.test(target) && does.mayBeGone(target);
  const isFolder = needsFolder || (kind === "directory" && !mayBeFolder);
  return sources.flatMap((source): [Word, Word][] => {
    const name = call.has("--parents") ? `./${source}` : posix.basename(source);
    const inside = name === "." || name === ".." ? target : joinPath(target, name);
    const paths = replaces
      ? [target]
      : isFolder
        ? [inside]
        : mayBeFolder
          ? [target, inside]
          : [target];
    return paths.map((path) => [source, path]);
  });
}

/** The stored target of the link at a path, if it is one. */
function linkAt(does: Does, path: Word): string | undefined {
  const absolute = path.endsWith("/") ? undefined : does.resolve(path);
  return absolute && does.fs.stat(absolute)?.kind === "link"
    ? does.fs.readLink(absolute)
    : undefined;
}

function place(call: ProgramCall, does: Does, path: Word, details: FileDetails): void {
  const keeps =
    call.has("-b", "--backup", "--no-clobber") || (call.name === "ln" && !call.has("-f"));
  does.writes(path, keeps ? { ...details, destroys: false } : details);
  if (!call.has("-b", "--backup", "-S")) return;
  does.writes(path + (call.values("-S").at(-1) ?? "~"), { keepsLastLink: true });
}

function carryLink(does: Does, source: Word, path: Word): void {
  const target = linkAt(does, source);
  if (target !== undefined) does.links(path, target);
}

function copy(call: ProgramCall, does: Does): void {
  const recursive = call.has("-r", "-a");
  const followsLinks = call.has("-L");
  for (const [source, path] of placements(call, does)) {
    const isTree = recursive && does.kindOf(source) !== "file";
    place(call, does, path, isTree ? { from: source, recursive, followsLinks } : {});
    does.reads(source, { recursive, followsLinks });
    if (call.has("-l")) does.writes(source, { recursive, followsLinks });
    if (call.has("-s")) does.links(path, source);
    else if (!followsLinks && (recursive || call.has("-P", "-d"))) carryLink(does, source, path);
  }
}

function move(call: ProgramCall, does: Does): void {
  for (const [source, path] of placements(call, does)) {
    const isTree = does.kindOf(source) === "directory" && linkAt(does, source) === undefined;
    does.reads(source, { recursive: true, keepsLastLink: true });
    does.writes(source, { recursive: true, keepsLastLink: true });
    place(call, does, path, {
      keepsLastLink: true,
      ...(isTree && { from: source, recursive: true }),
    });
    carryLink(does, source, path);
  }
}

function link(call: ProgramCall, does: Does): void {
  for (const [source, path] of placements(call, does)) {
    place(call, does, path, { keepsLastLink: true });
    if (call.has("-s")) {
      does.links(path, call.has("-r") ? (does.resolve(source) ?? ANY_FILE) : source);
    } else {
      // A hard link is the same file under a name that no rule covers.
      does.reads(source);
      does.writes(source);
      carryLink(does, source, path);
    }
  }
}

function install(call: ProgramCall, does: Does): void {
  if (call.has("-d")) {
    for (const folder of call.operands) does.writes(folder, { folder: !call.has("-m") });
    return;
  }
  for (const [source, path] of placements(call, does)) {
    does.reads(source);
    place(call, does, path, {});
  }
}

/** Programs that put a file or folder at another path. */
export const COPYING: ProgramTable = {
  cp: {
    options: [
      PLACING,
      {
        flag: `-r -R --recursive, -a --archive, -l --link, -s --symbolic-link, -L --dereference,
        -P --no-dereference, -n --no-clobber, -u --update, -x --one-file-system, --parents`,
        text: "--no-preserve, --sparse",
        attached: "--preserve, --reflink",
      },
    ],
    describe: copy,
    implies: (call) => (call.has("-a") ? [["-R", "-P", "-p", ...call.args]] : []),
  },
  mv: { options: [PLACING, { flag: "-n --no-clobber, -u --update" }], describe: move },
  ln: {
    options: [
      PLACING,
      {
        flag: "-s --symbolic, -r --relative, -n -h --no-dereference, -L --logical, -P --physical",
      },
    ],
    describe: link,
  },
  link: { operands: ["edit", "write"] },
  install: {
    options: [
      PLACING,
      {
        flag: "-d --directory, -s --strip, -C --compare, -p --preserve-timestamps",
        text: "-g --group, -m --mode, -o --owner",
        script: "--strip-program",
      },
    ],
    describe: install,
  },
};
