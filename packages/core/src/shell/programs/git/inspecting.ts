import { isKnown, Trust, trustOf } from "../../words.js";
import type { OptionLists } from "../option-lists.js";
import type { Program, ProgramCall, ProgramTable } from "../program.js";
import { withCount } from "../table-parts.js";
import { checkValues, describeDiff, describeHistory } from "./patches.js";
import { isOn, matchedFiles, pathOperands, readRevisionPaths } from "./pathspecs.js";

const DIFF: OptionLists = {
  flag: `-p -u --patch, -s --no-patch, -a --text, -w --ignore-all-space, -b --ignore-space-change,
    -W --function-context, --name-only, --name-status, --no-index, --staged --cached, --raw,
    --numstat, --shortstat, --summary, --compact-summary, --quiet, --binary, --check`,
  text: `-S, -G, -l, -I --ignore-matching-lines, --diff-filter, --diff-algorithm, --anchored,
    --find-object, --src-prefix, --dst-prefix, --line-prefix, --inter-hunk-context, --stat-width,
    --stat-name-width, --stat-graph-width, --stat-count, --word-diff-regex, --color-moved-ws,
    --ws-error-highlight, --rotate-to, --skip-to, --output-indicator-new, --output-indicator-old,
    --output-indicator-context, --max-depth`,
  attached: `-U --unified, -M --find-renames, -C --find-copies, -B --break-rewrites, -X --dirstat,
    --stat, --color, --color-moved, --word-diff`,
  read: "-O",
  write: "--output",
  executes: "--ext-diff",
};

const REVISIONS: OptionLists = {
  text: `--skip, --since --after, --until --before, --since-as-filter, --author, --committer, --grep,
    --grep-reflog, --glob, --exclude, --exclude-hidden, --date, --encoding, --diff-merges, --max-age,
    --min-age, --default, --max-count, --max-count-oldest`,
  attached: "--pretty --format, --decorate",
};

const LOG_OPTIONS = [
  DIFF,
  REVISIONS,
  {
    text: "-n --max-count, -L, --decorate-refs, --decorate-refs-exclude",
    flag: "-i --regexp-ignore-case, -g --walk-reflogs",
  },
];

/** The options of the commands that show a diff. */
export const DIFF_OPTIONS = [DIFF, REVISIONS];

/** The options of the commands that list refs. */
export const REF_FILTERS: OptionLists = {
  text: "--sort, --format, --points-at",
  // These take the next word only when they are not last, and it cannot be a path.
  attached: "--contains, --no-contains, --merged, --no-merged, --color, --column, --abbrev",
};

/** Whether a call has only these options. Others may make it print chosen text. */
function hasOnly(call: ProgramCall, names: RegExp): boolean {
  return call.options.every(({ name }) => names.test(name)) && !call.operands.some(mayHideOption);
}

const mayHideOption = (word: string) => !isKnown(word) && trustOf(word) === Trust.wild;

function pathsWith(names: RegExp): Program["prints"] {
  return (call) => (hasOnly(call, names) ? Trust.relative : undefined);
}

const SELECTS =
  /^-(?:\d|-(?:max-count|skip|after|before|author|grep|all|reverse|first-parent|(?:no-)?merges|max-parents|tags|branches|count|format|no-patch|diff-filter|follow|left-right))$/;
const NAMES =
  /^-(?:[rz]|-(?:name-only|cached|diff-filter|relative|no-renames|no-commit-id|merge-base))$/;

function printsNames(call: ProgramCall): Trust | undefined {
  if (!call.has("--name-only") || !hasOnly(call, NAMES)) return undefined;
  // Paths outside the repository are printed as they were given.
  return call.operands.some((word) => trustOf(word) > Trust.relative) && call.operands.length > 1
    ? Trust.plain
    : Trust.relative;
}

const LOG: Program = {
  normalize: withCount,
  options: LOG_OPTIONS,
  prints(call) {
    const formats = call.values("--format");
    const isHashes = formats.every((format) => /^(?:t?format:)?%(?:[HhTtPp]|[ac]t)$/.test(format));
    return formats.length > 0 && isHashes && hasOnly(call, SELECTS) ? Trust.plain : undefined;
  },
  describe: describeHistory,
};

const DIFFING: Program = { options: DIFF_OPTIONS, prints: printsNames, describe: describeDiff };

const BLAME: Program = {
  options: {
    text: "-L, --ignore-rev, --date, --since",
    attached: "-C, -M",
    read: "--contents, --ignore-revs-file, -S, -O",
    write: "--output",
    flag: "-p --porcelain, -e --show-email, -f --show-name, -n --show-number",
  },
  operands: ["read"],
};

/** The git commands that look at the repository. */
export const INSPECTING: ProgramTable = {
  log: LOG,
  show: LOG,
  whatchanged: LOG,
  reflog: { options: LOG_OPTIONS, describe: describeHistory },
  shortlog: {
    options: [
      REVISIONS,
      {
        flag: "-n --numbered, -s --summary, -e --email, -c --committer",
        text: "--group",
        read: "-O",
        write: "--output",
      },
    ],
    describe: checkValues,
  },
  "rev-list": {
    options: LOG_OPTIONS,
    prints(call) {
      if (call.has("--format") || !hasOnly(call, SELECTS)) return undefined;
      return call.has("--count") && !call.has("--left-right") ? Trust.number : Trust.plain;
    },
  },
  diff: DIFFING,
  "diff-files": DIFFING,
  "diff-index": DIFFING,
  "diff-tree": { options: DIFF_OPTIONS, prints: printsNames, describe: describeHistory },
  "range-diff": { options: DIFF_OPTIONS, describe: checkValues },
  difftool: {
    options: [
      DIFF,
      {
        script: "-x --extcmd",
        code: "-t --tool",
        flag: "-y --no-prompt",
      },
    ],
    describe: describeDiff,
  },
  blame: BLAME,
  annotate: BLAME,
  status: {
    options: {
      flag: "-s --short, -b --branch, -v --verbose, -z --null",
      attached: "-u --untracked-files, -M --find-renames",
    },
  },
  grep: {
    options: [
      {
        text: `-e, -C --context, -B --before-context, -A --after-context, -m --max-count, --max-depth,
          --threads`,
        read: "-f",
        flag: `--no-index, --no-exclude-standard, -i --ignore-case, -v --invert-match, -n --line-number,
          -l --files-with-matches, -w --word-regexp, -c --count, -E --extended-regexp`,
      },
      { "-O --open-files-in-pager": { value: "script", optional: true } },
    ],
    describe(call, does) {
      const first = call.has("-e", "-f") ? 0 : 1;
      readRevisionPaths(call, does, first);
      const specs = pathOperands(call, does, first);
      const withIgnored = call.has("--no-index", "--no-exclude-standard");
      for (const { path, ...beneath } of matchedFiles(specs, does, withIgnored))
        does.reads(path, beneath);
    },
  },
  "cat-file": { options: { text: "--path" }, describe: readRevisionPaths },
  "hash-object": {
    options: { text: "-t, --path" },
    operands: ["read"],
    prints: Trust.plain,
  },
  "ls-files": {
    options: {
      flag: `-c --cached, -d --deleted, -m --modified, -o --others, -i --ignored, -s --stage,
        -u --unmerged, --exclude-standard`,
      text: "-x --exclude, --exclude-per-directory, --with-tree, --format",
      read: "-X --exclude-from",
    },
    prints: pathsWith(/^-(?:z|-(?:cached|deleted|modified|others|ignored|exclude.*|full-name))$/),
    describe(call, does) {
      const withIgnored = call.has("-i") || (call.has("-o") && !isOn(call, "--exclude-standard"));
      does.finds(matchedFiles(call.operands, does, withIgnored));
    },
  },
  "ls-tree": { options: { text: "--format" }, prints: printsNames },
  "rev-parse": {
    syntax: "exact",
    // It echoes every argument that it does not understand.
    prints: (call) =>
      call.beforeDashes === undefined &&
      call.operands.every((word) => trustOf(word) <= Trust.plain) &&
      call.options.every(({ name, value }) => value === undefined || name === "--short") &&
      hasOnly(
        call,
        /^-(?:q|-(?:quiet|verify|short|abbrev-ref|symbolic-full-name|show-(?:toplevel|prefix|cdup)|(?:absolute-)?git-dir|git-common-dir|is-inside-work-tree))$/,
      )
        ? Trust.plain
        : undefined,
  },
  "check-ignore": { operands: ["text"] },
  "merge-base": { prints: Trust.plain },
  "write-tree": { prints: Trust.plain },
  "symbolic-ref": {
    options: { text: "-m", flag: "-d --delete, -q --quiet" },
    prints: Trust.plain,
  },
  describe: {
    options: {
      text: "--match, --exclude, --candidates",
      attached: "--dirty, --broken",
    },
    prints: (call) =>
      call.values("--dirty", "--broken").every((mark) => /^[\w.+-]*$/.test(mark)) &&
      hasOnly(call, /^/)
        ? Trust.plain
        : undefined,
  },
  "for-each-ref": { options: [REF_FILTERS, { text: "--count" }] },
  "format-patch": {
    options: [
      DIFF,
      REVISIONS,
      {
        text: `--suffix, --start-number, -v --reroll-count, --filename-max-length, --subject-prefix, --to,
        --cover-from-description, --add-header, --cc, --in-reply-to, --signature, --base, --interdiff,
        --range-diff, --creation-factor`,
        read: "--signature-file, --description-file",
        target: "-o --output-directory",
        flag: "--stdout",
      },
    ],
    describe(call, does) {
      describeHistory(call, does);
      if (isOn(call, "--stdout") || call.has("--output")) return;
      const folder = call.values("-o").at(-1);
      // The names come from the commits' subjects, so one sample name is checked.
      const name = `0001${call.values("--suffix").at(-1) ?? ".patch"}`;
      does.writes(`${folder ?? "."}/${name}`, folder === undefined ? {} : { via: "-o" });
    },
  },
  "fast-export": {
    options: [DIFF, { write: "--export-marks", read: "--import-marks" }],
  },
  bugreport: { options: { write: "-o --output-directory", text: "-s --suffix" } },
  diagnose: {
    options: { write: "-o --output-directory", text: "-s --suffix, --mode" },
  },
  "interpret-trailers": {
    options: [{ text: "--trailer, --where, --if-exists, --if-missing" }, { writes: "--in-place" }],
    operands: ["read"],
    describe(call, does) {
      if (call.has("--in-place"))
        for (const path of call.operands) does.writes(path, { via: "--in-place" });
    },
  },
};
