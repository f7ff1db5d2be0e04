import { posix } from "node:path";
import { Trust } from "../words.js";
import { namePattern } from "./name-patterns.js";
import type { Beneath, Does, Program, ProgramCall, ProgramTable } from "./program.js";
import { ANY_FILE, filesAmong, joinPath, named, wholeLines, withCount } from "./table-parts.js";

/** Reads its operands, or else standard input, and prints the result. */
function filter(options: Program["options"], more?: Program): Program {
  return { options, operands: ["read"], glue: true, ...more };
}

/** The files to read are named in another file, or on standard input. */
function readsListed(option: string): Program["describe"] {
  return (call, does) => {
    if (call.has(option)) does.reads(ANY_FILE);
  };
}

/** An allow of such a filter is meant for reading, so the output file needs a `Write` allow. */
const INPUT_THEN_OUTPUT: Program = {
  operands: ["read", "text"],
  describe({ operands }, does) {
    for (const path of filesAmong(operands.slice(1)))
      does.writes(path, { via: "its second operand" });
  },
};

function compare(call: ProgramCall, does: Does): void {
  const paths = filesAmong([...call.operands, ...call.values("--from-file", "--to-file")]);
  const excluded = call.values("-x").map((pattern) => namePattern(pattern));
  const descends = call.has("-r");
  const skip: Beneath["skip"] = (relative, kind) =>
    (kind === "directory" && !descends) || excluded.some((test) => test(posix.basename(relative)));
  const file = paths.length === 2 ? paths.find((path) => does.kindOf(path) === "file") : undefined;
  for (const path of paths) {
    // Compared with a file, a folder means the file of the same name in it.
    if (file !== undefined && does.kindOf(path) === "directory")
      does.reads(joinPath(path, posix.basename(file)));
    else does.reads(path, { recursive: true, followsLinks: !call.has("--no-dereference"), skip });
  }
}

/** Programs that turn input into output. */
export const FILTERS: ProgramTable = {
  cat: filter(
    { flag: "-n --number, -b --number-nonblank, -A --show-all, -s --squeeze-blank" },
    {
      prints: (call) => (call.args.length === 0 ? "input" : undefined),
    },
  ),
  head: filter(
    {
      flag: "-q --quiet --silent, -v --verbose, -z --zero-terminated",
      text: "-n --lines, -c --bytes",
    },
    { prints: wholeLines("-c", "-v"), normalize: withCount },
  ),
  tail: filter(
    {
      flag: "-f --follow, -q --quiet --silent, -v --verbose, -z --zero-terminated",
      text: "-n --lines, -c --bytes, -b, -s --sleep-interval, --pid, --max-unchanged-stats",
    },
    { prints: wholeLines("-c", "-b", "-v"), normalize: withCount },
  ),
  wc: filter(
    {
      flag: "-l --lines, -w --words, -c --bytes, -m --chars, -L --max-line-length",
      text: "--total",
      read: "--files0-from",
    },
    {
      prints: (call) =>
        call.operands.length === 0 && !call.has("--files0-from") ? Trust.number : undefined,
      describe: readsListed("--files0-from"),
    },
  ),
  sort: filter(
    {
      flag: `-n --numeric-sort, -r --reverse, -u --unique, -f --ignore-case,
        -h --human-numeric-sort, -V --version-sort, -s --stable, -c --check, -m --merge,
        -z --zero-terminated`,
      text: `-k --key, -t --field-separator, -S --buffer-size, -T --temporary-directory, --sort,
        --batch-size, --parallel`,
      read: "--files0-from, --random-source",
      write: "-o --output",
      script: "--compress-program",
    },
    { prints: wholeLines("--files0-from", "--debug"), describe: readsListed("--files0-from") },
  ),
  uniq: filter(
    {
      flag: "-c --count, -d --repeated, -u --unique, -i --ignore-case",
      text: "-f --skip-fields, -s --skip-chars, -w --check-chars",
    },
    {
      ...INPUT_THEN_OUTPUT,
      prints: wholeLines("-c"),
    },
  ),
  shuf: filter({
    flag: "-e --echo, -r --repeat",
    text: "-i --input-range, -n --head-count",
    write: "-o --output",
    read: "--random-source",
  }),
  cut: filter({
    flag: "-s --only-delimited",
    text: "-b --bytes, -c --characters, -d --delimiter, -f --fields, --output-delimiter",
  }),
  tr: {
    options: { flag: "-d --delete, -s --squeeze-repeats, -c -C --complement" },
    glue: true,
    // `wc -l | tr -d ' '` strips the padding that macOS adds.
    prints: (call) =>
      call.has("-d") &&
      !call.has("-c") &&
      /^(?:\s|\\[nrt]|\[:space:\])+$/.test(call.operands.join(""))
        ? "input"
        : undefined,
  },
  nl: filter({
    text: `-b --body-numbering, -d --section-delimiter, -f --footer-numbering,
        -h --header-numbering, -i --line-increment, -l --join-blank-lines,
        -n --number-format, -s --number-separator, -v --starting-line-number,
        -w --number-width`,
  }),
  tac: filter(
    { flag: "-b --before, -r --regex", text: "-s --separator" },
    {
      prints: wholeLines("-s"),
    },
  ),
  ...named("rev sum tsort", filter({})),
  bc: filter({ flag: "-l --mathlib, -q --quiet" }),
  paste: filter({ flag: "-s --serial", text: "-d --delimiters" }),
  comm: filter({ text: "--output-delimiter" }),
  join: filter({ flag: "-i --ignore-case", text: "-a, -e, -j, -o, -t, -v, -1, -2" }),
  column: filter({
    flag: "-t --table, -J --json, -x --fillrows",
    text: `-c --output-width, -s --separator, -o --output-separator, -N --table-columns,
        -R --table-right, -H --table-hide, -O --table-order, -T --table-truncate,
        -W --table-wrap, -l --table-columns-limit`,
  }),
  fold: filter({ flag: "-s --spaces, -b --bytes", text: "-w --width" }),
  fmt: filter({ text: "-w --width, -g --goal, -p --prefix" }),
  ...named("expand unexpand", filter({ text: "-t --tabs" })),
  pr: filter({
    text: `-D --date-format, -h --header, -l --length, -N --first-line-number, -o --indent,
        -w --width, -W --page-width`,
  }),
  numfmt: {
    options: {
      text: "-d --delimiter, --field, --format, --from, --to, --padding, --round, --suffix",
    },
    glue: true,
  },
  iconv: filter({ text: "-f --from-code, -t --to-code", write: "-o --output" }),
  diff: {
    options: {
      flag: `-r --recursive, -q --brief, -N --new-file, -y --side-by-side, -w --ignore-all-space,
        --no-dereference`,
      text: `-C, -U, -W --width, -F --show-function-line, -L --label, --tabsize, -x --exclude,
        -S --starting-file, --from-file, --to-file, -I --ignore-matching-lines, -D --ifdef,
        --line-format, --old-line-format, --new-line-format, --unchanged-line-format,
        --old-group-format, --new-group-format, --changed-group-format,
        --unchanged-group-format, --horizon-lines, --palette`,
      attached: "--color, --context, --unified",
      read: "-X --exclude-from",
    },
    glue: true,
    describe: compare,
  },
  cmp: filter(
    {
      flag: "-s --quiet --silent, -l --verbose",
      text: "-i --ignore-initial, -n --bytes",
    },
    {
      operands: ["read", "read", "text"],
    },
  ),
  // On macOS `-i` names the input, and elsewhere it is a flag. As an operand it is read either way.
  ...named(
    "base64 base32 basenc",
    filter({
      flag: "-d -D --decode",
      text: "-w --wrap, -b --break",
      read: "--input",
      write: "-o --output",
    }),
  ),
  xxd: filter(
    {
      flag: "-r -revert, -p -ps -plain, -i -include",
      text: "-c -cols, -g -groupsize, -l -len, -n -name, -o -offset, -s -seek, -R",
    },
    {
      syntax: "words",
      ...INPUT_THEN_OUTPUT,
    },
  ),
  od: filter({
    text: "-A --address-radix, -j --skip-bytes, -N --read-bytes, -S, -t --format, --endian",
  }),
  ...named(
    "hexdump hd",
    filter({ text: "-e --format, -n --length, -s --skip", read: "-f --format-file" }),
  ),
  strings: filter(
    {
      flag: "-a --all",
      text: "-n --bytes, -t --radix, -e --encoding, -T --target, -s --output-separator",
    },
    {
      describe({ operands }, does) {
        for (const word of operands) if (word.startsWith("@")) does.reads(word.slice(1));
      },
    },
  ),
  ...named(
    "md5sum sha1sum sha224sum sha256sum sha384sum sha512sum b2sum cksum shasum md5",
    filter(
      {
        flag: "-c --check, -b --binary, -t --text",
        text: "-a --algorithm, -l --length",
      },
      {
        describe: readsListed("-c"),
      },
    ),
  ),
  ...named(
    "less more",
    filter(
      {
        text: "-b, -h, -j, -p --pattern, -P --prompt, -t --tag, -x --tabs, -y, -z",
        write: "-o -O --log-file --LOG-FILE",
        read: "-T --tag-file",
        code: "-k --lesskey-file --lesskey-src --lesskey-content",
      },
      {
        describe({ operands }, does) {
          // `+command` is typed into the pager, where `!` starts a shell.
          if (operands.some((word) => /^\+(?![\dGgF]*$)/.test(word)))
            does.runsUnknown("a pager command");
        },
      },
    ),
  ),
};
