import { posix } from "node:path";
import { isKnown, type Word } from "../../words.js";
import type { OptionLists } from "../option-lists.js";
import type { Does, ProgramCall, ProgramTable } from "../program.js";
import { named, pushesWith } from "../table-parts.js";
import { readRevisionPaths } from "./pathspecs.js";
import { remoteAddresses } from "./saved-settings.js";
import { applySetting, reachRepository, settingsFile } from "./settings.js";
import { MERGING } from "./shared-options.js";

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

/** The remote that a call names first, or else the default one, or all of them. */
function fetchedFrom(call: ProgramCall, does: Does): Word[] {
  const names = call.operands.slice(0, call.has("--multiple") ? undefined : 1);
  return remoteAddresses(call.has("--all") ? "all" : names, "fetch", does, call.parent);
}

/** A remote says where the next push or fetch goes. A new one for a folder sends nothing away. */
function changeRemote(call: ProgramCall, does: Does): void {
  const [, address = ""] = call.operands;
  if (call.name === "add" && isKnown(address) && !address.includes(":")) return;
  if (call.has("-f") || address.startsWith("ext::")) reachRepository(address, does);
  does.writes(settingsFile(call, call.parent?.parent, does));
}

function askedRemotes(call: ProgramCall, does: Does): Word[] {
  if (call.has("-n") || (call.name !== "update" && call.operands.length === 0)) return [];
  const names = call.operands.length > 0 ? call.operands : "all";
  return remoteAddresses(names, "fetch", does, call.parent?.parent);
}

function describePush(call: ProgramCall, does: Does): void {
  for (const address of [call.operands[0], ...call.values("--repo")])
    reachRepository(address, does);
}

/** A refspec, a setting or a wider option can do what `--force` or `--delete` does. */
function pushImplies(call: ProgramCall): Word[][] {
  const settings = call.parent?.values("-c") ?? [];
  const refspecs = [
    ...call.operands,
    ...settings.flatMap((setting) => /^remote\..+\.push=(.*)/is.exec(setting)?.[1] ?? []),
  ];
  const mirrors =
    call.has("--mirror") ||
    settings.some((setting) => /^remote\..+\.mirror(?!=false)/is.test(setting));
  const forces = call.has("--force-with-lease") || refspecs.some((word) => word.startsWith("+"));
  const deletes = call.has("--prune") || refspecs.some((word) => /^\+?:[^:]/.test(word));
  const options = [
    ...(mirrors || forces ? ["--force"] : []),
    ...(mirrors || deletes ? ["--delete"] : []),
  ];
  const given = call.options.map(({ name, value }) =>
    value === undefined ? name : `${name}=${value}`,
  );
  // `HEAD:refs/heads/main` pushes to `main`.
  const [remote, ...refs] = call.operands;
  const targets = refs.map((word) => word.replace(/^\+?(?:.*:)?(?:refs\/heads\/)?/s, ""));
  return [[...options, ...given, ...(remote === undefined ? [] : [remote]), ...targets]];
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
    reaches: fetchedFrom,
    describe(call, does) {
      for (const address of call.operands.slice(0, call.has("-m") ? undefined : 1))
        reachRepository(address, does);
    },
  },
  pull: {
    options: [FETCHING, MERGING, { attached: "-r --rebase, -j --jobs" }],
    reaches: fetchedFrom,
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
    implies: pushImplies,
    reaches: (call, does) =>
      remoteAddresses(
        [...call.operands, ...call.values("--repo")].slice(0, 1),
        "push",
        does,
        call.parent,
      ),
  },
  ...named("send-pack http-push", {
    options: { script: "--exec --receive-pack", flag: "-f --force" },
    describe: (call, does) => does.runs(["git", "push", ...call.args], { implied: true }),
  }),
  "fetch-pack": { options: { script: "--exec --upload-pack" }, describe: reachFirst },
  "ls-remote": {
    options: {
      script: "--exec --upload-pack",
      text: "--sort, -o --server-option",
      flag: "-t --tags, -h --heads",
    },
    reaches: (call, does) => (call.has("--get-url") ? [] : fetchedFrom(call, does)),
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
    aliases: "remove rm",
    subcommands: {
      add: {
        options: { text: "-t --track, -m --master", flag: "-f --fetch" },
        describe: changeRemote,
      },
      ...named("set-url rename remove", { describe: changeRemote }),
      ...named("show update prune", { reaches: askedRemotes }),
    },
  },
  lfs: {
    subcommands: named("push pull fetch", {
      reaches: ({ name, operands, parent }, does) =>
        remoteAddresses(
          operands.slice(0, 1),
          name === "push" ? name : "fetch",
          does,
          parent?.parent,
        ),
      describe({ name, operands }, does) {
        if (name === "push") does.runs(["git", "push", ...operands], { implied: true });
      },
    }),
  },
  // A command that hub adds to git's.
  "pull-request": {
    options: {
      text: "-m --message, -b --base, -h --head, -r --reviewer, -a --assign, -M --milestone, -l --labels, -i --issue",
      read: "-F --file",
      flag: "-p --push, -f --force, -d --draft",
    },
    describe: pushesWith("-p"),
  },
  subtree: {
    options: { text: "-P --prefix, -m --message, -b --branch, --onto, --annotate" },
    describe({ operands: [verb, ...rest] }, does) {
      if (verb === "push") does.runs(["git", "push", ...rest], { implied: true });
      else reachRepository(rest[0], does);
    },
  },
};
