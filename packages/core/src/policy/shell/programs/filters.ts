import { posix } from "node:path";
import { isKnown, Trust, type Word } from "../words.js";
import { namePattern } from "./name-patterns.js";
import type { Beneath, Does, Program, ProgramCall, ProgramTable } from "./program.js";
import {
  ANY_FILE,
  each,
  filesAmong,
  joinPath,
  named,
  OPTIONAL,
  simple,
  wholeLines,
} from "./table-parts.js";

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

function compare(call: ProgramCall, does: Does): void {
  const paths = filesAmong([...call.operands, ...call.values("--from-file", "--to-file")]);
  const excluded = call.values("-x").map((pattern) => namePattern(pattern));
  const descends = call.has("-r");
  const skip: Beneath["skip"] = (relative, kind) =>
    (kind === "directory" && !descends) || excluded.some((test) => test(posix.basename(relative)));
  const file = paths.length === 2 ? paths.find((path) => does.kindOf(path) === "file") : undefined;
  for (const path of paths) {
    // Against a file, a folder stands for the namesake in it.
    if (file !== undefined && does.kindOf(path) === "directory")
      does.reads(joinPath(path, posix.basename(file)));
    else does.reads(path, { recursive: true, followsLinks: !call.has("--no-dereference"), skip });
  }
}

/** `.env` and `"env"` are a key and a string. */
const JQ_REACHES_OUT = /(?<![.\w"])(?:env|input_filename|import|include|modulemeta)\b|\$\s*ENV\b/;

function jq(call: ProgramCall, does: Does): void {
  const [program = "", ...rest] = call.operands;
  const listed = call.options.flatMap((option) =>
    option.name.endsWith("file") ? (option.rest ?? []) : [],
  );
  // The words after `--args` are values.
  const end = call.args.findIndex((word) => word === "--args" || word === "--jsonargs");
  const before = new Set(end < 0 ? call.args : call.args.slice(0, end));
  const inputs = rest.filter((word) => before.has(word));
  for (const path of filesAmong([...(call.has("-f") ? [program] : []), ...listed, ...inputs]))
    does.reads(path);
  for (const [, name] of program.matchAll(/\bimport\s*"([^"]*)"/g)) does.reads(`${name}.json`);
}

const YQ_COMMANDS = ["e", "eval", "ea", "eval-all"];

function yq(call: ProgramCall, does: Does): void {
  const words = call.operands.slice(YQ_COMMANDS.includes(call.operands[0] ?? "") ? 1 : 0);
  // The expression may be left out, so the first word is a file if there is one of that name.
  const hasExpression =
    !call.has("--from-file", "--expression") && does.kindOf(words[0] ?? "") !== "file";
  for (const path of filesAmong(words.slice(hasExpression ? 1 : 0))) {
    does.reads(path);
    if (call.has("-i")) does.writes(path, { via: "-i" });
  }
  const expression: Word = (hasExpression ? words[0] : call.values("--expression").at(-1)) ?? "";
  for (const [, path] of expression.matchAll(
    /\b(?:str)?load(?:_?[a-z0-9]{3,6})?\((?:"([^"\\]*)"\))?/g,
  ))
    does.reads(path ?? ANY_FILE);
  if (call.has("-s")) does.writes(ANY_FILE, { via: "-s" });
}

/** Programs that turn input into output. */
export const FILTERS: ProgramTable = {
  cat: filter(simple("-n --number, -b --number-nonblank, -A --show-all, -s --squeeze-blank"), {
    prints: (call) => (call.args.length === 0 ? "input" : undefined),
  }),
  head: filter(
    simple("-q --quiet --silent, -v --verbose, -z --zero-terminated", "-n --lines, -c --bytes"),
    { prints: wholeLines("-c", "-v") },
  ),
  tail: filter(
    simple(
      "-f --follow, -q --quiet --silent, -v --verbose, -z --zero-terminated",
      "-n --lines, -c --bytes, -b, -s --sleep-interval, --pid, --max-unchanged-stats",
    ),
    { prints: wholeLines("-c", "-b", "-v") },
  ),
  wc: filter(
    {
      ...simple("-l --lines, -w --words, -c --bytes, -m --chars, -L --max-line-length", "--total"),
      "--files0-from": "read",
    },
    {
      prints: (call) =>
        call.operands.length === 0 && !call.has("--files0-from") ? Trust.number : undefined,
      describe: readsListed("--files0-from"),
    },
  ),
  sort: filter(
    {
      ...simple(
        "-n --numeric-sort, -r --reverse, -u --unique, -f --ignore-case, -h --human-numeric-sort, -V --version-sort, -s --stable, -c --check, -m --merge, -z --zero-terminated",
        "-k --key, -t --field-separator, -S --buffer-size, -T --temporary-directory, --sort, --batch-size, --parallel",
      ),
      ...each("read", "--files0-from, --random-source"),
      "-o --output": "write",
      "--compress-program": "script",
    },
    { prints: wholeLines("--files0-from", "--debug"), describe: readsListed("--files0-from") },
  ),
  uniq: filter(
    simple(
      "-c --count, -d --repeated, -u --unique, -i --ignore-case",
      "-f --skip-fields, -s --skip-chars, -w --check-chars",
    ),
    {
      operands: ["read", "write"],
      prints: wholeLines("-c"),
    },
  ),
  shuf: filter({
    ...simple("-e --echo, -r --repeat", "-i --input-range, -n --head-count"),
    "-o --output": "write",
    "--random-source": "read",
  }),
  cut: filter(
    simple(
      "-s --only-delimited",
      "-b --bytes, -c --characters, -d --delimiter, -f --fields, --output-delimiter",
    ),
  ),
  tr: {
    options: simple("-d --delete, -s --squeeze-repeats, -c -C --complement"),
    glue: true,
    // `wc -l | tr -d ' '` strips the padding that macOS adds.
    prints: (call) =>
      call.has("-d") &&
      !call.has("-c") &&
      /^(?:\s|\\[nrt]|\[:space:\])+$/.test(call.operands.join(""))
        ? "input"
        : undefined,
  },
  nl: filter(
    simple(
      "",
      "-b --body-numbering, -d --section-delimiter, -f --footer-numbering, -h --header-numbering, -i --line-increment, -l --join-blank-lines, -n --number-format, -s --number-separator, -v --starting-line-number, -w --number-width",
    ),
  ),
  tac: filter(simple("-b --before, -r --regex", "-s --separator"), { prints: wholeLines("-s") }),
  ...named("rev sum tsort", filter({})),
  paste: filter(simple("-s --serial", "-d --delimiters")),
  comm: filter(simple("", "--output-delimiter")),
  join: filter(simple("-i --ignore-case", "-a, -e, -j, -o, -t, -v, -1, -2")),
  column: filter(
    simple(
      "-t --table, -J --json, -x --fillrows",
      "-c --output-width, -s --separator, -o --output-separator, -N --table-columns, -R --table-right, -H --table-hide, -O --table-order, -T --table-truncate, -W --table-wrap, -l --table-columns-limit",
    ),
  ),
  fold: filter(simple("-s --spaces, -b --bytes", "-w --width")),
  fmt: filter(simple("", "-w --width, -g --goal, -p --prefix")),
  ...named("expand unexpand", filter(simple("", "-t --tabs"))),
  pr: filter(
    simple(
      "",
      "-D --date-format, -h --header, -l --length, -N --first-line-number, -o --indent, -w --width, -W --page-width",
    ),
  ),
  numfmt: {
    options: simple(
      "",
      "-d --delimiter, --field, --format, --from, --to, --padding, --round, --suffix",
    ),
    glue: true,
  },
  iconv: filter({ ...simple("", "-f --from-code, -t --to-code"), "-o --output": "write" }),
  diff: {
    options: {
      ...simple(
        "-r --recursive, -q --brief, -N --new-file, -y --side-by-side, -w --ignore-all-space, --no-dereference",
        "-C, -U, -W --width, -F --show-function-line, -L --label, --tabsize, -x --exclude, -S --starting-file, --from-file, --to-file, -I --ignore-matching-lines, -D --ifdef, --line-format, --old-line-format, --new-line-format, --unchanged-line-format, --old-group-format, --new-group-format, --changed-group-format, --unchanged-group-format, --horizon-lines, --palette",
      ),
      ...each(OPTIONAL, "--color, --context, --unified"),
      "-X --exclude-from": "read",
    },
    glue: true,
    describe: compare,
  },
  cmp: filter(simple("-s --quiet --silent, -l --verbose", "-i --ignore-initial, -n --bytes"), {
    operands: ["read", "read", "text"],
  }),
  // On macOS `-i` names the input, and elsewhere it is a flag. As an operand it is read either way.
  ...named(
    "base64 base32 basenc",
    filter({
      ...simple("-d -D --decode", "-w --wrap, -b --break"),
      "--input": "read",
      "-o --output": "write",
    }),
  ),
  xxd: filter(
    simple(
      "-r -revert, -p -ps -plain, -i -include",
      "-c -cols, -g -groupsize, -l -len, -n -name, -o -offset, -s -seek, -R",
    ),
    {
      syntax: "words",
      operands: ["read", "write"],
    },
  ),
  od: filter(
    simple("", "-A --address-radix, -j --skip-bytes, -N --read-bytes, -S, -t --format, --endian"),
  ),
  ...named(
    "hexdump hd",
    filter({ ...simple("", "-e --format, -n --length, -s --skip"), "-f --format-file": "read" }),
  ),
  strings: filter(
    simple("-a --all", "-n --bytes, -t --radix, -e --encoding, -T --target, -s --output-separator"),
    {
      describe({ operands }, does) {
        for (const word of operands) if (word.startsWith("@")) does.reads(word.slice(1));
      },
    },
  ),
  ...named(
    "md5sum sha1sum sha224sum sha256sum sha384sum sha512sum b2sum cksum shasum md5",
    filter(simple("-c --check, -b --binary, -t --text", "-a --algorithm, -l --length"), {
      describe: readsListed("-c"),
    }),
  ),
  ...named(
    "less more",
    filter(
      {
        ...simple("", "-b, -h, -j, -p --pattern, -P --prompt, -t --tag, -x --tabs, -y, -z"),
        "-o -O --log-file --LOG-FILE": "write",
        "-T --tag-file": "read",
        "-k --lesskey-file --lesskey-src --lesskey-content": { value: "text", executes: true },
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
  jq: {
    syntax: "exact",
    options: {
      ...simple(
        "-r --raw-output, -c --compact-output, -n --null-input, -s --slurp, -e --exit-status, -R --raw-input, -S --sort-keys, -j --join-output, -f --from-file, --args, --jsonargs",
        "--indent, -L --library-path",
      ),
      ...each({ value: "text", extra: 1 }, "--arg, --argjson, --slurpfile, --rawfile, --argfile"),
      "--run-tests": "read",
    },
    glue: ({ operands: [program = ""] }) =>
      isKnown(program.replaceAll("\0", "")) && !JQ_REACHES_OUT.test(program),
    describe: jq,
  },
  yq: {
    syntax: "exact",
    options: {
      ...simple(
        "-P --prettyPrint, -n --null-input",
        "-o --output-format, -p --input-format, -I --indent, --front-matter, --expression",
      ),
      "-i --inplace --in-place": { writes: true },
      "-s --split-exp": { value: "text", writes: true },
      "--from-file": "read",
    },
    glue: ({ args }) =>
      args.every(
        (word) =>
          isKnown(word) && !/eval\(|envsubst|strenv/.test(word) && !JQ_REACHES_OUT.test(word),
      ),
    describe: yq,
  },
};
