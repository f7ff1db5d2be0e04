import { posix } from "node:path";
import type { Word } from "../words.js";
import { namePattern } from "./name-patterns.js";
import { ParsedCall } from "./parse-arguments.js";
import type { Beneath, Does, Program, ProgramCall } from "./program.js";
import { ANY_FILE, filesAmong, joinPath } from "./table-parts.js";

/** `tar czf a b` is `tar -c -z -f a b`. */
function spellOut(args: readonly Word[]): readonly Word[] {
  const [letters = ""] = args;
  if (!/^[A-Za-z]+$/.test(letters)) return args;
  let next = 1;
  const options = [...letters].flatMap((letter) =>
    "bCfFgHIKLNTVX".includes(letter) ? [`-${letter}`, args[next++] ?? ""] : `-${letter}`,
  );
  return [...options, ...args.slice(next)];
}

/** An exclusion matches any trailing part of a member's name. */
function excluding(leading: ProgramCall): (member: Word) => Beneath["skip"] {
  const isUsual = !leading.has("--anchored", "--no-wildcards", "--no-wildcards-match-slash");
  const patterns = [
    ...(isUsual ? leading.values("--exclude") : []),
    ...(leading.has("--exclude-vcs") ? [".git"] : []),
  ];
  const tests = patterns.flatMap((pattern) => [namePattern(pattern), namePattern(`*/${pattern}`)]);
  return (member) => (relative) => tests.some((test) => test(joinPath(member, relative)));
}

function pack(call: ProgramCall, does: Does, folders: readonly Word[]): void {
  // `--exclude` and `-C` hold only for the operands after them.
  const leading = new ParsedCall(UP_TO_OPERAND, call.name, call.args);
  const skipIn = excluding(leading);
  const members = [
    ...call.operands,
    ...call.values("--add-file"),
    ...(call.has("-T") ? [ANY_FILE] : []),
  ];
  for (const folder of folders.slice(leading.values("-C").length)) {
    for (const member of members) {
      const beneath = {
        recursive: !call.has("--no-recursion") || call.has("--recursion"),
        followsLinks: call.has("-h"),
        skip: skipIn(member),
      };
      does.reads(joinPath(folder, member), beneath);
      if (call.has("--remove-files"))
        does.writes(joinPath(folder, member), { ...beneath, via: "--remove-files" });
    }
  }
}

const MAX_FOLDERS = 100;

function tar(call: ProgramCall, does: Does): void {
  const folders = [""];
  for (const folder of call.values("-C")) {
    if (folders.push(joinPath(folders.at(-1) as Word, folder)) > MAX_FOLDERS)
      throw new Error(`tar is given ${MAX_FOLDERS} folders or more`);
  }
  const change = call.options.find(({ name }) =>
    /^--(?:create|append|update|concatenate|delete)$/.test(name),
  );
  for (const archive of filesAmong(call.values("-f"))) {
    if (/^[^/]+:/.test(archive) && !call.has("--force-local")) does.reaches(archive);
    if (!call.has("-c")) does.reads(archive);
    if (change) does.writes(archive, { via: "-f" });
  }
  if (call.has("-c", "-r", "-u", "-A", "-d")) pack(call, does, folders);
  if (call.has("-x") && !call.has("-O", "--to-command")) {
    for (const folder of call.has("-P") ? [""] : folders.slice(folders.length > 1 ? 1 : 0)) {
      const top = joinPath(folder, call.values("--one-top-level").at(-1) ?? "");
      for (const member of [ANY_FILE, ...(call.has("--strip-components") ? [] : call.operands)]) {
        does.writes(joinPath(top, posix.normalize(member)), { via: "-x" });
      }
    }
  }
  for (const action of call.values("--checkpoint-action")) {
    if (action.startsWith("exec="))
      does.runsScript(action.slice("exec=".length), { via: "--checkpoint-action" });
  }
}

/** GNU tar, and the options that bsdtar shares with it. */
export const TAR: Program = {
  normalize: spellOut,
  options: {
    flag: `-t --list, -d --diff --compare, -z --gzip, -j --bzip2, -J --xz, -v --verbose,
      -O --to-stdout, -P --absolute-names, -h --dereference, --exclude-vcs, --recursion,
      --no-recursion, --anchored, --wildcards, --no-wildcards, --no-wildcards-match-slash,
      --force-local, --sparse, --xattrs`,
    text: `-f --file, -C --directory, --add-file, --exclude, --exclude-ignore,
      --exclude-ignore-recursive, --exclude-tag, --exclude-tag-all, --exclude-tag-under,
      --hole-detection, --level, --sparse-version, --group, --mode, --mtime, --owner,
      --sort, --xattrs-exclude, --xattrs-include, -L --tape-length, -b --blocking-factor,
      --record-size, -H --format, --pax-option, -V --label, -K --starting-file,
      --newer-mtime, -N --after-date --newer, --suffix, --strip-components,
      --xform --transform, --quote-chars, --no-quote-chars, --quoting-style, --warning`,
    writes: `-c --create, -x --get --extract, -r --append, -u --update,
      -A --catenate --concatenate, --delete, --remove-files`,
    attached: "--checkpoint, --one-top-level, --backup, --occurrence, --totals, --atime-preserve",
    read: "-T --files-from, -X --exclude-from, --group-map, --owner-map",
    write: "-g --listed-incremental, --index-file, --volno-file",
    script: `--to-command, -I --use-compress-program, -F --info-script --new-volume-script,
      --rmt-command, --rsh-command`,
    code: "--checkpoint-action",
  },
  describe: tar,
};

const UP_TO_OPERAND: Program = { options: TAR.options, optionsFirst: true };
