import { posix } from "node:path";
import { Trust } from "../../words.js";
import type { OptionLists } from "../option-lists.js";
import type { Program, ProgramTable } from "../program.js";
import { DIFF_OPTIONS } from "./inspecting.js";
import {
  isOn,
  matchedFiles,
  pathOperands,
  removeIgnored,
  repositoryRoot,
  writeNamed,
} from "./pathspecs.js";
import { COMMON, MESSAGE, SIGNING } from "./shared-options.js";

const PATHSPECS: OptionLists = { read: "--pathspec-from-file" };
const SWITCHING: OptionLists = {
  flag: "-f --force, -m --merge, -d --detach, -q --quiet",
  text: "--orphan, --conflict",
  attached: "-t --track",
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

const STASH_OPTIONS = [
  PATHSPECS,
  {
    flag: "-k --keep-index, -S --staged, -p --patch, -q --quiet, -u --include-untracked, -a --all",
    text: "-m --message",
  },
];

/** The git commands that change the index or the working tree. */
export const CHANGING: ProgramTable = {
  add: ADD,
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
      if (isOn(call, "--dry-run")) return;
      writeNamed(call.operands, does, call.has("-x", "-X"));
      if (call.has("-x", "-X")) removeIgnored(call, does);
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
  stash: {
    options: STASH_OPTIONS,
    implies: ({ operands, beforeDashes, args }) =>
      operands.length === 0 || beforeDashes === 0 ? [["push", ...args]] : [],
    subcommands: {
      push: { options: STASH_OPTIONS },
      save: { options: STASH_OPTIONS },
      show: { options: DIFF_OPTIONS },
      list: { options: DIFF_OPTIONS },
    },
  },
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
          if (folder !== undefined) does.writes(folder, { recursive: true, worktree: true });
        },
      },
      move: {
        options: { flag: "-f --force" },
        describe({ operands: [from, to] }, does) {
          if (from !== undefined) does.writes(from);
          if (to !== undefined) does.writes(to, { worktree: true });
        },
      },
      remove: { options: { flag: "-f --force" }, operands: ["write"] },
    },
  },
};
