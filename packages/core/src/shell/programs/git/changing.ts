import { posix } from "node:path";
import { Trust, unknown } from "../../words.js";
import type { OptionLists } from "../option-lists.js";
import { applyPatch } from "../patch-targets.js";
import type { Does, Program, ProgramCall, ProgramTable } from "../program.js";
import { DIFF_OPTIONS, REF_FILTERS } from "./inspecting.js";
import { isOn, matchedFiles, pathOperands, repositoryRoot, writeNamed } from "./pathspecs.js";

const COMMON: OptionLists = { flag: "-q --quiet, -v --verbose" };
const PATHSPECS: OptionLists = { read: "--pathspec-from-file" };
const MESSAGE: OptionLists = { text: "-m --message, --cleanup", read: "-F --file" };
const SIGNING: OptionLists = { attached: "-S --gpg-sign" };
const SEQUENCE: OptionLists = { flag: "--continue, --abort, --skip, --quit" };
const SWITCHING: OptionLists = {
  flag: "-f --force, -m --merge, -d --detach, -q --quiet",
  text: "--orphan, --conflict",
  attached: "-t --track",
};
const PATCHING: OptionLists = {
  text: "--exclude, --include, -p, -C, --whitespace, --directory",
  flag: "-3 --3way",
};

/** The options of the commands that merge. */
export const MERGING: OptionLists = {
  text: "-s --strategy, -X --strategy-option, --cleanup",
  attached: "-S --gpg-sign",
  flag: "--no-verify, --verify, --squash, --ff, --no-ff, --ff-only, -q --quiet, -v --verbose",
};

const ADD: Program = {
  options: [
    COMMON,
    PATHSPECS,
    {
      flag: `-n --dry-run, -i --interactive, -p --patch, -e --edit, -f --force, -u --update,
      -N --intent-to-add, -A --all`,
      text: "--chmod",
    },
  ],
};

const PICK: Program = {
  options: [
    SEQUENCE,
    SIGNING,
    {
      flag: "-n --no-commit, -e --edit, -s --signoff",
      text: "-m --mainline, --strategy, -X --strategy-option, --cleanup",
      write: "--output",
    },
  ],
};

const STASH_OPTIONS = [
  PATHSPECS,
  {
    flag: "-k --keep-index, -S --staged, -p --patch, -q --quiet, -u --include-untracked, -a --all",
    text: "-m --message",
  },
];

/** The git commands that change the index, the refs or the working tree. */
export const CHANGING: ProgramTable = {
  add: ADD,
  stage: ADD,
  commit: {
    options: [
      COMMON,
      PATHSPECS,
      MESSAGE,
      SIGNING,
      {
        text: "--author, --date, -c --reedit-message, -C --reuse-message, --fixup, --squash, --trailer",
        read: "-t --template",
        attached: "-u --untracked-files",
        flag: `-a --all, -s --signoff, -e --edit, -i --include, -p --patch, -o --only, -n --no-verify,
        -z --null, --amend, --allow-empty, --allow-empty-message, --no-edit, --no-gpg-sign, --dry-run,
        --reset-author`,
      },
    ],
  },
  "commit-tree": {
    options: [SIGNING, { text: "-p, -m", read: "-F" }],
    prints: Trust.plain,
  },
  branch: {
    options: [
      COMMON,
      REF_FILTERS,
      {
        flag: `-d --delete, -m --move, -c --copy, -f --force, -l --list, -a --all, -r --remotes,
        -i --ignore-case, --show-current, --set-upstream, --unset-upstream`,
        text: "-u --set-upstream-to",
        attached: "-t --track",
      },
    ],
    prints: ({ args }) => (args.join(" ") === "--show-current" ? Trust.plain : undefined),
    describe(call, does) {
      if (!call.has("-d") || !call.has("-f")) return;
      does.runs(["git", "branch", "-D", ...call.operands], { implied: true });
    },
  },
  tag: {
    options: [
      MESSAGE,
      REF_FILTERS,
      {
        flag: `-l --list, -d --delete, -v --verify, -a --annotate, -e --edit, -s --sign, -f --force,
        -i --ignore-case`,
        text: "-u --local-user, --trailer",
        attached: "-n",
      },
    ],
  },
  notes: {
    options: { text: "-m --message, --ref", read: "-F --file", flag: "-f --force" },
  },
  checkout: {
    options: [
      SWITCHING,
      PATHSPECS,
      {
        text: "-b, -B",
        flag: "-2 --ours, -3 --theirs, -p --patch",
      },
    ],
    describe(call, does) {
      // A branch wins over a folder of the same name, and one that is being made is never a path.
      const [first, second] = call.operands;
      const isLone = call.beforeDashes === undefined && first && second === undefined;
      if (
        isLone &&
        does.kindOf(`${repositoryRoot(does)}/.git/refs/heads/${first}`) === "file" &&
        !first.includes("..")
      )
        return;
      if (!call.has("-b", "-B")) writeNamed(pathOperands(call, does), does);
    },
  },
  switch: {
    options: [
      SWITCHING,
      {
        text: "-c --create, -C --force-create",
        flag: "--discard-changes",
      },
    ],
  },
  restore: {
    options: [
      PATHSPECS,
      {
        text: "-s --source, --conflict",
        flag: "-S --staged, -W --worktree, -q --quiet, -m --merge, -2 --ours, -3 --theirs, -p --patch",
      },
    ],
    describe(call, does) {
      if (call.has("--worktree") || !isOn(call, "--staged")) writeNamed(call.operands, does);
    },
  },
  reset: {
    options: [
      PATHSPECS,
      {
        flag: "--hard, --soft, --mixed, --merge, --keep, -q --quiet, -p --patch, -N --intent-to-add",
      },
    ],
  },
  clean: {
    options: {
      flag: "-q --quiet, -n --dry-run, -f --force, -i --interactive",
      text: "-e --exclude",
    },
    describe(call, does) {
      if (!isOn(call, "--dry-run")) writeNamed(call.operands, does, call.has("-x", "-X"));
    },
  },
  rm: {
    options: [PATHSPECS, { flag: "-n --dry-run, -q --quiet, -f --force, --cached" }],
    describe(call, does) {
      if (isOn(call, "--cached") || isOn(call, "--dry-run") || call.operands.length === 0) return;
      for (const { path, ...beneath } of matchedFiles(call.operands, does)) {
        does.writes(path, { ...beneath, keepsLastLink: true });
      }
    },
  },
  mv: {
    options: { flag: "-v --verbose, -n --dry-run, -f --force" },
    describe(call, does) {
      const target = call.operands.at(-1);
      if (target === undefined || isOn(call, "--dry-run")) return;
      const isFolder =
        call.operands.length > 2 || target.endsWith("/") || does.kindOf(target) === "directory";
      for (const from of call.operands.slice(0, -1)) {
        // Under its new name a file would be out of reach of a deny on reading it.
        does.reads(from, { recursive: true });
        does.writes(from, { recursive: true, keepsLastLink: true });
        does.writes(isFolder ? `${target}/${posix.basename(from)}` : target, {
          recursive: true,
          from,
        });
      }
    },
  },
  merge: {
    options: [
      MERGING,
      SEQUENCE,
      {
        text: "-m --message, --into-name",
        read: "-F --file",
        flag: "-e --edit",
      },
    ],
  },
  rebase: {
    options: [
      MERGING,
      SEQUENCE,
      {
        text: "--onto, -C, --whitespace, --empty",
        script: "-x --exec",
        attached: "-r --rebase-merges",
        flag: "-i --interactive, -m --merge, -f --force-rebase, -n --no-stat, --root, --autosquash",
      },
    ],
  },
  "cherry-pick": PICK,
  revert: PICK,
  stash: {
    options: STASH_OPTIONS,
    subcommands: {
      push: { options: STASH_OPTIONS },
      save: { options: STASH_OPTIONS },
      show: { options: DIFF_OPTIONS },
      list: { options: DIFF_OPTIONS },
    },
  },
  apply: {
    options: [
      COMMON,
      PATCHING,
      {
        flag: "-R --reverse, --check, --cached, --index",
        write: "--build-fake-ancestor",
      },
      { writes: "--unsafe-paths" },
    ],
    operands: ["read"],
    describe(call, does) {
      if (
        !call.has("--check", "--cached", "--stat", "--numstat", "--summary") ||
        call.has("--apply")
      )
        applyPatches(call, does);
      if (call.has("--unsafe-paths")) does.writes(unknown(Trust.wild), { via: "--unsafe-paths" });
    },
  },
  am: {
    options: [
      PATCHING,
      SEQUENCE,
      SIGNING,
      {
        text: "--quoted-cr, --patch-format, --resolvemsg, --empty",
        flag: "-s --signoff, -i --interactive, -n --no-verify",
      },
    ],
    operands: ["read"],
    describe: (call, does) =>
      call.operands.length > 0 || does.input ? applyPatches(call, does) : undefined,
  },
  "merge-file": {
    options: { text: "-L, --marker-size", flag: "-p --stdout" },
    operands: ["read"],
    describe(call, does) {
      if (call.operands[0] && !isOn(call, "--stdout")) does.writes(call.operands[0]);
    },
  },
  mergetool: { options: { code: "-t --tool" } },
  "checkout-index": {
    options: { flag: "-a --all, -f --force", text: "--stage", target: "--prefix" },
    describe(call, does) {
      const prefix = call.values("--prefix").at(-1);
      if (prefix === undefined) writeNamed(call.operands, does);
      else
        for (const path of call.has("-a") ? [""] : call.operands)
          does.writes(prefix + path, { via: "--prefix", recursive: true });
    },
  },
  "read-tree": {
    options: { write: "--index-output", text: "--prefix, --exclude-per-directory" },
  },
  "update-ref": { options: { text: "-m" } },
  gc: { options: { attached: "--prune", flag: "--aggressive, --force" } },
  init: {
    options: {
      text: "-b --initial-branch, --object-format, --ref-format",
      code: "--template",
      write: "--separate-git-dir",
    },
    describe({ operands: [folder] }, does) {
      if (folder !== undefined && folder !== ".") does.writes(folder, { folder: true });
    },
  },
  mailinfo: { operands: ["write"] },
  mailsplit: { options: { write: "-o", attached: "-d, -f" }, operands: ["read"] },
  "pack-objects": { operands: ["write"] },
  "unpack-file": { describe: (_call, does) => does.writes(".merge_file_XXXXXX") },
  worktree: {
    subcommands: {
      add: {
        options: {
          text: "-b, -B, --reason",
          flag: "-f --force, -d --detach, -q --quiet",
        },
        describe({ operands: [folder] }, does) {
          if (folder !== undefined) does.writes(folder, { recursive: true });
        },
      },
      move: { options: { flag: "-f --force" }, operands: ["write"] },
      remove: { options: { flag: "-f --force" }, operands: ["write"] },
    },
  },
};

function applyPatches(call: ProgramCall, does: Does): void {
  const [strip = "1", folder] = [call.values("-p").at(-1), call.values("--directory").at(-1)];
  for (const patch of call.operands.length > 0 ? call.operands : ["-"])
    applyPatch(patch, strip, does, folder);
}
