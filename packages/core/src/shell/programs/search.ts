import { posix } from "node:path";
import { Trust, unknown, type Word } from "../words.js";
import { namePattern } from "./name-patterns.js";
import type { Beneath, Does, Output, Program, ProgramCall, ProgramTable } from "./program.js";
import { FOUND } from "./program.js";
import { fdSkip, ripgrepSkip } from "./search-filters.js";
import { filesAmong, named, namesFrom } from "./table-parts.js";

const MATCHING = {
  flag: `-i --ignore-case, -v --invert-match, -w --word-regexp, -x --line-regexp,
    -F --fixed-strings, -n --line-number, -o --only-matching, -c --count,
    -l --files-with-matches, -H --with-filename, -b --byte-offset, -a --text,
    -q --quiet --silent, --binary`,
  text: "-e --regexp, -m --max-count, -A --after-context, -B --before-context, -C --context",
  read: "-f --file",
};

const NAMES_ONLY = ["--files-with-matches", "--files-without-match", "--files"];
/** With no other options, a search prints some of its input's lines unchanged. */
const SELECTING =
  /^--(?:ignore-case|invert-match|\w+-regexp|regexp|fixed-strings|max-count|text|smart-case)$/;

function searchedPaths(call: ProgramCall): readonly Word[] {
  return call.operands.slice(call.has("-e", "-f", "--files") ? 0 : 1);
}

function isRecursive(call: ProgramCall): boolean {
  return (
    call.name === "rgrep" ||
    call.has("--recursive", "--dereference-recursive") ||
    call.values("--directories").some((action) => action !== "skip" && action !== "read")
  );
}

function printed(call: ProgramCall): Output | undefined {
  if (call.has("--label", "--path-separator", "--json")) return undefined;
  if (call.has(...NAMES_ONLY)) return namesFrom(searchedPaths(call), Trust.relative);
  if (isRecursive(call)) return undefined;
  const inputs = searchedPaths(call).length;
  if (call.has("-c"))
    return call.name !== "rg" && inputs <= 1 && !call.has("-H") ? Trust.number : undefined;
  // With no input, rg searches the folder instead.
  return call.name !== "rg" &&
    inputs === 0 &&
    call.options.every(({ name }) => SELECTING.test(name))
    ? "input"
    : undefined;
}

function grepSkip(call: ProgramCall): Beneath["skip"] {
  const rules = call.options
    .filter(({ name }) => name === "--include" || name === "--exclude")
    .map(({ name, value = "" }) => ({
      includes: name === "--include",
      test: value.includes("/") ? () => undefined : namePattern(value),
    }));
  const folders = call
    .values("--exclude-dir")
    .map((pattern) => namePattern(pattern.replace(/\/$/, "")));
  return (relative, kind) => {
    const name = posix.basename(relative);
    if (kind === "directory") return folders.some((test) => test(name));
    if (kind === "link") return true;
    // The last match decides. With none, the file is searched unless the first rule is an include.
    const rule = rules.findLast(({ includes, test }) => test(name) ?? includes);
    return rule ? !rule.includes : rules[0]?.includes === true && !call.has("--exclude-from");
  };
}

const GREP: Program = {
  options: [
    MATCHING,
    {
      flag: `-r --recursive, -R --dereference-recursive, -E --extended-regexp, -G --basic-regexp,
      -P --perl-regexp, -L --files-without-match, -h --no-filename, -s --no-messages,
      -Z --null, -z --null-data`,
      text: `--include, --exclude, --exclude-dir, -d --directories, -D --devices, --label,
      --binary-files, --group-separator`,
      attached: "--color --colour",
      read: "--exclude-from",
    },
  ],
  glue: true,
  prints: printed,
  describe(call, does) {
    const given = searchedPaths(call);
    const recursive = isRecursive(call);
    const beneath = recursive
      ? { recursive, followsLinks: call.has("-R", "-S"), skip: grepSkip(call) }
      : {};
    const paths = recursive && given.length === 0 ? ["."] : filesAmong(given);
    for (const path of paths) does.reads(path, beneath);
    if (call.has(...NAMES_ONLY)) does.finds(paths.map((path) => ({ path, ...beneath })));
  },
};

function ripgrep(call: ProgramCall, does: Does): void {
  if (call.has("--type-list", "--version", "--help")) return;
  const given = searchedPaths(call);
  const onlyLists = call.has("--files");
  const file = does.input?.file;
  // A redirect may be from a device such as /dev/null, which rg does not count as input.
  const searchesInput =
    does.input !== undefined &&
    (!does.input.redirected || (file !== undefined && does.kindOf(file) === "file")) &&
    !onlyLists &&
    !call.values("-f").includes("-");
  const skipIn = ripgrepSkip(call, does);
  const found = (given.length === 0 && !searchesInput ? ["."] : filesAmong(given)).map((path) => ({
    path,
    recursive: true,
    followsLinks: call.has("-L"),
    skip: skipIn(path),
  }));
  for (const { path, ...beneath } of found) {
    if (onlyLists) does.lists(path);
    else does.reads(path, beneath);
  }
  if (call.has(...NAMES_ONLY)) does.finds(found);
  for (const program of call.values("--pre"))
    if (program) does.runs([program, FOUND], { via: "--pre", found });
  for (const program of call.values("--hostname-bin"))
    if (program) does.runs([program], { via: "--hostname-bin" });
}

const FD_EXEC = /^(?:-([HIisgalLpu01]*)([xX])|--exec(?:-batch)?(?:=|$))(.*)$/s;

/** Folds the command after each `-x` into one value, so that its words are not taken for fd's. */
function foldCommands(args: readonly Word[]): Word[] {
  const folded: Word[] = [];
  for (let at = 0; at < args.length; at++) {
    const [word, flags, , attached] = FD_EXEC.exec(args[at] as Word) ?? [];
    if (word === undefined) {
      folded.push(args[at] as Word);
      continue;
    }
    const command = attached ? [attached] : [];
    while (++at < args.length && args[at] !== ";") command.push(args[at] as Word);
    folded.push(
      ...(flags ? [`-${flags}`] : []),
      /X|batch/.test(word) ? "-X" : "-x",
      JSON.stringify(command),
    );
  }
  return folded;
}

function fd(call: ProgramCall, does: Does): void {
  const given = [...call.operands.slice(1), ...call.values("--search-path")];
  const skipIn = fdSkip(call, does);
  const found = (given.length > 0 ? given : ["."]).map((path) => ({
    path,
    recursive: true,
    followsLinks: call.has("-L"),
    skip: skipIn(path),
  }));
  for (const { path } of found) does.lists(path);
  const commands = call.options.filter(({ spec }) => spec?.executes);
  if (commands.length === 0) does.finds(found);
  for (const { name: via, value = "[]" } of commands) {
    const words: Word[] = JSON.parse(value);
    const filled = words.map((word) =>
      word.replaceAll("{}", FOUND).replace(/\{(?:\/\/?|\/?\.)\}/g, unknown(Trust.plain)),
    );
    does.runs(filled.some((word, at) => word !== words[at]) ? filled : [...words, FOUND], {
      via,
      found,
    });
  }
}

/** Programs that search the contents or the names of files. */
export const SEARCH: ProgramTable = {
  ...named("grep egrep fgrep rgrep ggrep zgrep", GREP),
  rg: {
    syntax: "exact",
    options: [
      MATCHING,
      {
        flag: `-. --hidden, -u --unrestricted, -L --follow, -S --smart-case, -s --case-sensitive,
        -U --multiline, -P --pcre2, -N --no-line-number, -I --no-filename, -z --search-zip,
        -0 --null, -V --version, -h --help, --files, --files-without-match`,
        text: `-g --glob, --iglob, -t --type, -T --type-not, --type-add, --type-clear,
        -d --maxdepth --max-depth, -r --replace, -E --encoding, -M --max-columns,
        -j --threads, --color, --colors, --context-separator, --dfa-size-limit, --engine,
        --field-context-separator, --field-match-separator, --max-filesize, --path-separator,
        --pre-glob, --regex-size-limit, --sort, --sortr, --hyperlink-format, --generate`,
        code: "--pre, --hostname-bin",
        read: "--ignore-file",
      },
    ],
    glue: true,
    prints: printed,
    describe: ripgrep,
  },
  ...named("fd fdfind", {
    normalize: foldCommands,
    options: {
      flag: `-H --hidden, -I --no-ignore, -u --unrestricted, -g --glob, -L --follow,
        -p --full-path, -a --absolute-path, -l --list-details, -F --fixed-strings,
        -0 --print0, --ignore`,
      text: `-d --maxdepth --max-depth, --min-depth, --exact-depth, -E --exclude, -t --type,
        -e --extension, -S --size, --changed-within --newer, --changed-before --older,
        -o --owner, -c --color, -j --threads, --max-results, --batch-size, --path-separator,
        --search-path, --and, --format`,
      code: "-x --exec, -X --exec-batch",
      read: "--ignore-file",
      chdir: "-C --base-directory",
    },
    prints: (call) =>
      call.has("-x", "-X", "-l", "--format", "--path-separator") ? undefined : Trust.plain,
    describe: fd,
  }),
};
