import { posix } from "node:path";
import { LIMITS } from "../../limits.js";
import type { Word } from "../words.js";
import { namePattern } from "./name-patterns.js";
import type { Beneath, Does, Program, ProgramCall, ProgramTable } from "./program.js";
import { ANY_FILE, filesAmong, joinPath, named } from "./table-parts.js";
import { TAR } from "./tar.js";

/** Read letter by letter, `-dc` would be `--delete` and `-tt` would take the wrong value. */
const ZIP_PAIRS: Readonly<Record<string, string>> = {
  db: "--display-bytes",
  dc: "--display-counts",
  dd: "--display-dots",
  dg: "--display-globaldots",
  ds: "--dot-size",
  du: "--display-usize",
  dv: "--display-volume",
  fd: "--force-descriptors",
  FS: "--filesync",
  lf: "--logfile-path",
  li: "--log-info",
  nw: "--no-wild",
  sb: "--split-bell",
  sf: "--show-files",
  sp: "--split-pause",
  sv: "--split-verbose",
  tt: "--before-date",
  TT: "--unzip-command",
  UN: "--unicode",
  ws: "--wild-stop-dirs",
};
const ZIP_CLUSTER = new RegExp(
  `^-([a-zA-Z\\d]{0,9}?)(${Object.keys(ZIP_PAIRS).join("|")})=?(.*)$`,
  "s",
);
const ZIP_VALUED = /^(?:ds|lf|tt|TT|UN)$/;

/** Spells out zip's two-letter options, and repeats `-x` and `-i` before each word of their lists. */
function spellOutZip(args: readonly Word[]): Word[] {
  let list: Word | undefined;
  return args.flatMap((word) => {
    if (list && !word.startsWith("-") && word !== "@") return [list, word];
    list = /^(?:-[xi]|--(?:ex|in)clude)$/.test(word) ? word : undefined;
    if (list || word === "@") return [];
    return spellOutPairs(word);
  });
}

function spellOutPairs(word: Word): Word[] {
  const words: Word[] = [];
  for (let rest = word; rest !== "-"; ) {
    const [, before = "", pair, after = ""] = ZIP_CLUSTER.exec(rest) ?? [];
    if (!pair || /[xibntOPsZ]/.test(before)) return [...words, rest];
    if (before) words.push(`-${before}`);
    if (ZIP_VALUED.test(pair)) return [...words, ZIP_PAIRS[pair] + (after && `=${after}`)];
    if (words.push(ZIP_PAIRS[pair] as string) > LIMITS.nesting)
      throw new Error("zip is given too many options in one word");
    rest = `-${after.replace(/^-/, "")}`;
  }
  return words.length > 0 ? words : [word];
}

function zip(call: ProgramCall, does: Does): void {
  const [archive = "-", ...given] = call.operands;
  if (archive !== "-") does.writes(posix.extname(archive) ? archive : `${archive}.zip`);
  if (call.has("-d")) return;
  const literal = call.options.some(({ name }) => /^(?:-w|--no-wild|--wild)/.test(name));
  const excluded = literal
    ? []
    : call.values("-x").map((pattern) => namePattern(pattern.replace(/^\.\//, "")));
  const members = call.has("-R")
    ? ["."]
    : [...filesAmong(given), ...(call.has("-@") ? [ANY_FILE] : [])];
  for (const member of members) {
    // Leaving out a folder's own entry does not leave out its files. Only `folder/*` does.
    const skip: Beneath["skip"] = (relative, kind) =>
      kind !== "directory" && excluded.some((test) => test(posix.join(member, relative)));
    const beneath = { recursive: call.has("-r", "-R"), followsLinks: !call.has("-y"), skip };
    does.reads(member, beneath);
    if (call.has("-m")) does.writes(member, { ...beneath, via: "-m" });
  }
}

function unzip(call: ProgramCall, does: Does): void {
  const [archive, ...members] = call.operands;
  if (archive === undefined) return;
  does.reads(archive);
  // Only letters before the archive's name are options.
  const options = call.args.slice(0, call.args.indexOf(archive));
  if (options.some((word) => /^-[qaCnoj]*[lptvzcZ]\w*$/.test(word))) return;
  const folder = call.has("-:") ? "" : (call.values("-d").at(-1) ?? "");
  for (const member of [ANY_FILE, ...(call.has("-x") ? [] : members)]) {
    does.writes(joinPath(folder, member), { via: call.has("-d") ? "-d" : "unzip" });
  }
}

/** gzip and its kind, which replace `file` with `file.suffix` or the other way round. */
function compressor(suffix: string, options: Program["options"], keeps = false): Program {
  return {
    options: [
      {
        flag: `-c --to-stdout --stdout, -d --uncompress --decompress, -k --keep, -f --force,
          -l --list, -t --test, -r --recursive, -q --quiet, -v --verbose`,
      },
      options,
    ],
    glue: true,
    describe(call, does) {
      const recursive = call.has("-r");
      const ending = call.values("--suffix").at(-1) ?? suffix;
      const expands = call.has("-d") || /^.?un/.test(call.name);
      for (const path of [
        ...filesAmong(call.operands),
        ...(call.has("--files", "--files0", "--filelist") ? [ANY_FILE] : []),
      ]) {
        does.reads(path, { recursive });
        if (call.has("-c", "-l", "-t") || call.name.endsWith("cat")) continue;
        if (recursive || call.has("--rm") || !(keeps || call.has("-k")))
          does.writes(path, { recursive });
        if (call.has("-o") || does.kindOf(path) === "directory") continue;
        const original = path.endsWith(ending)
          ? path.slice(0, -ending.length)
          : path.replace(/\.t[gbx]z2?$/, ".tar");
        does.writes(expands ? original : path + ending);
        if (expands && call.has("--name")) does.writes(joinPath(posix.dirname(path), ANY_FILE));
      }
    },
  };
}

/** Programs that pack, unpack and compress. */
export const ARCHIVES: ProgramTable = {
  ...named("tar gtar bsdtar", TAR),
  zip: {
    normalize: spellOutZip,
    options: {
      flag: `-r --recurse-paths, -R --recurse-patterns, -y --symlinks, -q --quiet,
        -j --junk-paths, -u --update, -d --delete, -@ --names-stdin`,
      text: `-x --exclude, -i --include, -b --temp-path, -n --suffixes, -t --from-date,
        -P --password, -s --split-size, -Z --compression-method, --dot-size, --before-date,
        --unicode`,
      write: "-O --output-file, --logfile-path",
      writes: "-m --move",
      script: "--unzip-command",
    },
    describe: zip,
  },
  unzip: { syntax: "exact", options: { text: "-d, -P, -O, -I" }, describe: unzip },
  zipinfo: { operands: ["read", "text"] },
  ...named("gzip gunzip zcat gzcat", compressor(".gz", { flag: "-N --name", text: "-S --suffix" })),
  ...named("bzip2 bunzip2 bzcat", compressor(".bz2", {})),
  ...named(
    "xz unxz xzcat",
    compressor(".xz", {
      text: "-S --suffix, -F --format, -C --check, -T --threads, -M --memlimit",
      attachedRead: "--files, --files0",
    }),
  ),
  ...named(
    "zstd unzstd zstdcat",
    compressor(
      ".zst",
      {
        read: "-D, --filelist, --patch-from",
        write: "-o, --output-dir-flat, --output-dir-mirror",
      },
      true,
    ),
  ),
};
