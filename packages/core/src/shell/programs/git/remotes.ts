import { posix } from "node:path";
import { isKnown } from "../../words.js";
import type { OptionLists } from "../option-lists.js";
import type { Does, ProgramCall, ProgramTable } from "../program.js";
import { MERGING } from "./changing.js";
import { readRevisionPaths } from "./pathspecs.js";
import { applySetting, reachRepository } from "./settings.js";

const FETCHING: OptionLists = {
  text: `--depth, --deepen, --shallow-since, --shallow-exclude, --refmap, -o --server-option,
    --negotiation-tip, --filter`,
  script: "--upload-pack",
  attached: "--recurse-submodules",
  flag: "--all, -a --append, -f --force, -t --tags, -p --prune, -k --keep, --dry-run, --unshallow",
};

function reachFirst(call: ProgramCall, does: Does): void {
  reachRepository(call.operands[0], does);
}

function describePush(call: ProgramCall, does: Does): void {
  for (const address of [call.operands[0], ...call.values("--repo")])
    reachRepository(address, does);
  // A refspec can do what an option does, and a deny on the option should hold.
  const options = [];
  if (call.operands.some((word) => word.startsWith("+"))) options.push("--force");
  if (call.operands.some((word) => /^\+?:[^:]/.test(word))) options.push("--delete");
  if (options.length === 0) return;
  const operands = call.operands.map((word) => word.replace(/^[+:]+/, ""));
  does.runs(["git", "push", ...options, ...operands], { implied: true });
}

/** The git commands that talk to another repository. */
export const REMOTES: ProgramTable = {
  fetch: {
    options: [
      FETCHING,
      {
        text: "-j --jobs, --submodule-prefix, --recurse-submodules-default",
        flag: "-m --multiple, -P --prune-tags, -q --quiet, -v --verbose",
      },
    ],
    describe(call, does) {
      for (const address of call.operands.slice(0, call.has("-m") ? undefined : 1))
        reachRepository(address, does);
    },
  },
  pull: {
    options: [FETCHING, MERGING, { attached: "-r --rebase, -j --jobs" }],
    describe: reachFirst,
  },
  push: {
    options: {
      flag: `-f --force, -d --delete, -n --dry-run, -u --set-upstream, -q --quiet, -v --verbose,
        --branches --all, --mirror, --tags, --prune, --no-verify, --follow-tags, --force-if-includes`,
      attached: "--force-with-lease",
      text: "--repo, -o --push-option, --recurse-submodules",
      script: "--exec --receive-pack",
    },
    describe: describePush,
  },
  "send-pack": {
    options: { script: "--exec --receive-pack", flag: "-f --force" },
    describe: (call, does) => does.runs(["git", "push", ...call.args], { implied: true }),
  },
  "fetch-pack": { options: { script: "--exec --upload-pack" }, describe: reachFirst },
  "ls-remote": {
    options: {
      script: "--exec --upload-pack",
      text: "--sort, -o --server-option",
      flag: "-t --tags, -h --heads",
    },
    describe: reachFirst,
  },
  clone: {
    options: {
      text: `-j --jobs, --reference, --reference-if-able, -o --origin, -b --branch, --depth, --filter,
        --shallow-since, --shallow-exclude, -c --config, --server-option, --revision, --ref-format`,
      url: "--bundle-uri",
      code: "--template",
      script: "-u --upload-pack",
      write: "--separate-git-dir",
      attached: "--recursive --recurse-submodules",
      flag: "-q --quiet, -n --no-checkout, -l --local, -s --shared, --bare, --mirror",
    },
    describe(call, does) {
      const [address = "", folder] = call.operands;
      reachRepository(address, does);
      for (const setting of call.values("-c")) applySetting(setting, "-c", [], does);
      const name = posix.basename(address.replace(/\/?\.git\/?$/, "").replaceAll(":", "/"));
      if (folder !== undefined || (name && isKnown(name)))
        does.writes(folder ?? name, { recursive: true });
    },
  },
  archive: {
    options: {
      text: "--format, --prefix, --add-virtual-file, --remote, --mtime",
      read: "--add-file",
      write: "-o --output",
      script: "--exec",
    },
    describe(call, does) {
      for (const address of call.values("--remote")) reachRepository(address, does);
      readRevisionPaths(call, does);
      for (const path of call.operands.slice(1)) does.reads(path);
    },
  },
  bundle: { subcommands: { create: { operands: ["write", "text"] } } },
  remote: {
    options: { flag: "-v --verbose" },
    normalize: (args) => (args[0] === "rm" ? ["remove", ...args.slice(1)] : args),
    subcommands: {
      add: {
        options: { text: "-t --track, -m --master", flag: "-f --fetch" },
        describe(call, does) {
          const address = call.operands[1];
          if (call.has("-f") || address?.startsWith("ext::")) reachRepository(address, does);
        },
      },
      "set-url": {
        describe({ operands: [, address] }, does) {
          if (address?.startsWith("ext::")) reachRepository(address, does);
        },
      },
    },
  },
  subtree: {
    options: { text: "-P --prefix, -m --message, -b --branch, --onto, --annotate" },
    describe({ operands: [verb, ...rest] }, does) {
      if (verb === "push") does.runs(["git", "push", ...rest], { implied: true });
      else reachRepository(rest[0], does);
    },
  },
};
