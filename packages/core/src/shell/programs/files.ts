import { posix } from "node:path";
import { Trust, trustOf, unknown } from "../words.js";
import { COPYING } from "./copying.js";
import { APPLY_PATCH, applyPatch } from "./patch-targets.js";
import type { Does, Program, ProgramCall, ProgramTable } from "./program.js";
import { ANY_FILE, filesAmong, joinPath, named, namesFrom } from "./table-parts.js";

const printsNames = ({ operands }: ProgramCall) => namesFrom(operands);

function listOperands({ operands }: ProgramCall, does: Does): void {
  for (const path of operands.length > 0 ? operands : ["."]) does.lists(path);
}

const CHANGE_ATTRIBUTES: Program = {
  options: {
    flag: "-R --recursive, -c --changes, -f --silent --quiet, -v --verbose, -h --no-dereference",
    text: "--from",
    "--reference": "list",
  },
  describe(call, does) {
    // In `chmod -x file` the mode looks like an option.
    const modeIsOption =
      call.name === "chmod" && call.options.some(({ name }) => /^-[rwxXstugoa0-7]$/.test(name));
    for (const path of call.operands.slice(modeIsOption || call.has("--reference") ? 0 : 1)) {
      does.writes(path, {
        recursive: call.has("-R"),
        followsLinks: call.has("-L"),
        destroys: false,
      });
    }
  },
};

function patch(call: ProgramCall, does: Does): void {
  const [original, changes = call.values("-i").at(-1) ?? "-"] = call.operands;
  if (original === undefined) {
    if (!call.has("--dry-run", "-o", "--version"))
      applyPatch(changes, call.values("-p").at(-1), does);
    return;
  }
  for (const path of filesAmong([original, changes])) does.reads(path);
  if (call.has("--dry-run")) return;
  if (!call.has("-o")) does.writes(original);
  if (call.has("-b", "-z")) does.writes(original + (call.values("-z").at(-1) ?? ".orig"));
  for (const prefix of call.values("-B", "-Y")) does.writes(prefix + original);
}

function makeTemporary(call: ProgramCall, does: Does): void {
  const [template] = call.operands;
  const folder = call.values("-p", "--tmpdir").at(-1);
  // No rule can name a new file in the system's temp folder.
  if (call.has("-u") || (!folder && (template === undefined || call.has("-t", "--tmpdir")))) return;
  const name =
    (template ?? "tmp.XXX").replace(/X{3,}/, unknown(Trust.plain)) +
    (call.values("--suffix").at(-1) ?? "");
  does.writes(joinPath(folder ?? "", name), { folder: call.has("-d") });
}

/** Programs that change files, or show only their names and sizes. */
export const FILES: ProgramTable = {
  ...COPYING,
  ...named("chown chgrp", CHANGE_ATTRIBUTES),
  chmod: {
    ...CHANGE_ATTRIBUTES,
    implies: ({ args }) => [
      args.map((word) => word.replace(/^0(?=\d{3}$)/, "").replace(/^(?:a|ugo)[+=]rwx$/, "777")),
    ],
  },
  rm: {
    options: {
      flag: "-r -R --recursive, -f --force, -d --dir, -v --verbose, --no-preserve-root, --one-file-system",
      attached: "--interactive, --preserve-root",
    },
    describe(call, does) {
      const details = { recursive: call.has("-r"), keepsLastLink: true, removes: true };
      for (const path of call.operands) does.writes(path, details);
    },
  },
  unlink: {
    describe({ operands }, does) {
      for (const path of operands) does.writes(path, { keepsLastLink: true });
    },
  },
  ...named("mkdir rmdir", {
    options: { flag: "-p --parents, -v --verbose", text: "-m --mode" },
    describe({ name, operands }, does) {
      for (const path of operands)
        does.writes(path, { folder: true, keepsLastLink: name === "rmdir" });
    },
  }),
  mkfifo: { options: { text: "-m --mode" }, operands: ["write"] },
  touch: {
    options: {
      flag: "-c --no-create, -h --no-dereference",
      text: "-d --date, -t, -A, --time",
      "-r --reference": "list",
    },
    describe({ operands }, does) {
      for (const path of operands) does.writes(path, { destroys: false });
    },
  },
  tee: {
    options: {
      flag: "-a --append, -i --ignore-interrupts",
      attached: "--output-error",
    },
    glue: true,
    prints: "input",
    describe(call, does) {
      for (const path of call.operands) does.writes(path, { destroys: !call.has("-a") });
    },
  },
  sponge: { operands: ["write"] },
  dd: {
    describe({ operands }, does) {
      for (const word of operands) {
        if (word.startsWith("if=")) does.reads(word.slice(3));
        else if (word.startsWith("of=")) does.writes(word.slice(3));
        else if (!/^[a-z]+=/.test(word)) does.writes(ANY_FILE);
      }
    },
  },
  truncate: {
    options: {
      flag: "-c --no-create, -o --io-blocks",
      text: "-s --size",
      "-r --reference": "list",
    },
    operands: ["write"],
  },
  shred: {
    options: {
      flag: "-f --force, -u --remove, -v --verbose, -x --exact, -z --zero",
      text: "-n --iterations, -s --size",
      read: "--random-source",
    },
    operands: ["write"],
  },
  split: {
    options: {
      text: `-a --suffix-length, --additional-suffix, -b --bytes, -C --line-bytes, -l --lines,
        -n --number, -t --separator, -p`,
      script: "--filter",
    },
    describe(call, does) {
      const [input = "-", prefix = "x"] = call.operands;
      if (input !== "-") does.reads(input);
      // Only the first output file is checked, as the others differ only in their suffix.
      does.writes(`${prefix}aa${call.values("--additional-suffix").at(-1) ?? ""}`);
    },
  },
  csplit: {
    options: { text: "-b --suffix-format, -f --prefix, -n --digits" },
    describe(call, does) {
      for (const path of filesAmong(call.operands.slice(0, 1))) does.reads(path);
      does.writes(
        (call.values("-f").at(-1) ?? "xx") +
          (call.values("-b").at(-1) ?? "%d").replace(/%\d*[a-z]/i, "00"),
      );
    },
  },
  mktemp: {
    options: {
      flag: "-d --directory, -u --dry-run, -q --quiet, -t",
      text: "-p, --suffix",
      attached: "--tmpdir",
    },
    prints: (call) => namesFrom([...call.operands, ...call.values("-p", "--tmpdir", "--suffix")]),
    describe: makeTemporary,
  },
  apply_patch: APPLY_PATCH,
  patch: {
    options: {
      flag: `-R --reverse, -N --forward, -f --force, -b --backup, -s --silent --quiet, --dry-run,
        --version`,
      text: `-p --strip, -F --fuzz, -D --ifdef, -V --version-control, -B --prefix,
        -Y --basename-prefix, -z --suffix, -g --get, --quoting-style, --reject-format,
        --read-only`,
      write: "-o --output, -r --reject-file",
      read: "-i --input",
      chdir: "-d --directory",
    },
    describe: patch,
  },

  ls: {
    options: {
      flag: `-a --all, -A --almost-all, -d --directory, -h --human-readable, -R --recursive,
        -r --reverse, -L --dereference, -i --inode, -s --size`,
      text: `--block-size, --format, --hide, --indicator-style, -I --ignore, --quoting-style,
        --sort, --time, --time-style, --tabsize, --width`,
      attached: "--color, --classify, --hyperlink",
    },
    // A long listing starts with `-rw-`.
    prints: (call) =>
      call.has("-l", "-g", "-n", "-o", "--format", "--full-time")
        ? undefined
        : namesFrom(call.operands, Trust.relative),
    describe: listOperands,
  },
  tree: {
    syntax: "exact",
    options: {
      text: "-L, -P, -I, -H, -T, --charset, --filelimit, --timefmt, --sort",
      read: "--gitfile, --infofile, --hintro, --houtro",
      write: "-o",
      writes: "-R",
    },
    describe(call, does) {
      listOperands(call, does);
      if (call.has("--fromfile", "--fromtabfile"))
        for (const path of call.operands) does.reads(path);
      if (call.has("-R")) does.writes(`${ANY_FILE}/00Tree.html`, { via: "-R" });
    },
  },
  du: {
    options: {
      flag: "-a --all, -s --summarize, -h --human-readable, -c --total",
      text: "-B --block-size, -d --max-depth, -t --threshold, --time-style, --exclude, -I",
      read: "--files0-from, -X --exclude-from",
      attached: "--time",
    },
    describe: listOperands,
  },
  df: {
    options: {
      flag: "-h --human-readable",
      text: "-B --block-size, -t --type, -x --exclude-type",
    },
    operands: ["list"],
  },
  stat: {
    options: {
      flag: "-L --dereference, -t --terse, -f --file-system",
      text: "-c --format, --printf, --cached",
    },
    prints: ({ options: [only, more] }) =>
      !more && only?.name === "--format" && /^%[sXYZ]$/.test(only.value ?? "")
        ? Trust.number
        : undefined,
    operands: ["list"],
  },
  file: {
    options: {
      flag: "-b --brief, -i --mime, -L --dereference",
      text: "-e --exclude, -F --separator, -P --parameter",
      read: "-f --files-from, -m --magic-file",
      writes: "-C --compile",
    },
    describe(call, does) {
      for (const path of filesAmong(call.operands)) does.reads(path);
      if (call.has("-C"))
        does.writes(`${posix.basename(call.values("-m").at(-1) ?? "magic")}.mgc`, { via: "-C" });
    },
  },
  ...named("realpath readlink", {
    options: { text: "--relative-to, --relative-base" },
    operands: ["list"],
    prints: printsNames,
  }),
  basename: {
    options: { flag: "-a --multiple", text: "-s --suffix" },
    glue: true,
    prints: ({ operands }) =>
      namesFrom([...operands, ...operands.map((path) => posix.basename(path))]),
  },
  dirname: { glue: true, prints: printsNames },
  pwd: { glue: true, prints: Trust.plain },
  which: { prints: printsNames },
  ...named("printenv id type hostname ps uptime free", {}),
  sleep: { glue: true },
  ...named("whoami uname", { prints: Trust.plain }),
  nproc: { options: { text: "--ignore" }, glue: true, prints: Trust.number },
  date: {
    options: {
      flag: "-u --utc --universal, -R --rfc-email",
      text: "-d --date, -s --set, --rfc-3339, -v",
      attached: "-I --iso-8601",
      read: "-f --file",
      "-r --reference": "list",
    },
    // Any other operand sets the clock.
    glue: (call) => !call.has("-s") && call.operands.every((word) => word.startsWith("+")),
    prints({ operands: [format = ""] }) {
      if (/^\+(?:%[sNYymdHMSj]|\d)+$/.test(format)) return Trust.number;
      return /^\+%[sNYymdHMSjFT](?:%[sNYymdHMSjFTz]|[\w.:-])*$/.test(format)
        ? Trust.plain
        : undefined;
    },
  },
  seq: {
    options: { flag: "-w --equal-width", text: "-f --format, -s --separator" },
    glue: true,
    prints: (call) =>
      call.options.every(({ name }) => name === "--equal-width") &&
      call.operands.every((word) => trustOf(word) === Trust.number)
        ? Trust.number
        : undefined,
  },
};
