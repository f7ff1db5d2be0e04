import { Trust, unknown } from "../../words.js";
import type { Program, ProgramTable } from "../program.js";
import { readSmallFile } from "../table-parts.js";
import { CHANGING } from "./changing.js";
import { INSPECTING } from "./inspecting.js";
import { MERGES } from "./merging.js";
import { repositoryRoot } from "./pathspecs.js";
import { REFS } from "./refs.js";
import { REMOTES } from "./remotes.js";
import { isNetworkAddress, SavedSettings } from "./saved-settings.js";
import {
  applySetting,
  CONFIG,
  guessAlias,
  quoteWords,
  reachRepository,
  settingsFile,
} from "./settings.js";

const ELSEWHERE = unknown(Trust.plain);

/** The git commands that run other commands. */
const RUNNING: ProgramTable = {
  bisect: {
    subcommands: {
      run: { optionsFirst: true, describe: (call, does) => does.runs(call.args, { via: "run" }) },
    },
  },
  submodule: {
    options: { flag: "-q --quiet, --cached" },
    subcommands: {
      foreach: {
        optionsFirst: true,
        describe({ operands: [script, ...args] }, does) {
          if (script === undefined) return;
          const text = args.length > 0 ? `${script} ${quoteWords(args)}` : script;
          does.runsScript(text, { via: "foreach", cwd: ELSEWHERE });
        },
      },
      update: {
        reaches: (call, does) =>
          call.has("--no-fetch", "-N") || !call.has("--init", "--remote")
            ? []
            : [
                ...readSmallFile(`${repositoryRoot(does)}/.gitmodules`, does).matchAll(
                  /^\s*url\s*=\s*(\S+)/gm,
                ),
              ]
                .map(([, url = ""]) => url)
                .filter(isNetworkAddress),
      },
      "set-url": {
        describe(call, does) {
          does.writes(`${repositoryRoot(does)}/.gitmodules`);
          does.writes(settingsFile(call, call.parent?.parent, does));
        },
      },
      add: {
        options: {
          text: "-b --branch, --name, --reference, --depth",
          flag: "-f --force",
        },
        describe({ operands: [address, folder] }, does) {
          reachRepository(address, does);
          if (folder !== undefined) does.writes(folder, { recursive: true });
        },
      },
    },
  },
  "for-each-repo": {
    optionsFirst: true,
    options: { text: "--config" },
    describe: (call, does) =>
      does.runs(["git", ...call.operands], { via: "for-each-repo", cwd: ELSEWHERE }),
  },
  "filter-branch": {
    options: {
      script: `--setup, --env-filter, --tree-filter, --index-filter, --parent-filter, --msg-filter,
        --commit-filter, --tag-name-filter`,
      text: "--subdirectory-filter, --original, --state-branch",
      write: "-d",
      flag: "-f --force",
    },
  },
  "send-email": {
    options: {
      script: "--to-cmd, --cc-cmd, --header-cmd, --sendmail-cmd",
      code: "--smtp-server",
      text: "--to, --cc",
    },
    operands: ["read"],
  },
  instaweb: { options: { script: "-d --httpd", code: "-b --browser" } },
  daemon: { options: { script: "--access-hook", write: "--pid-file" } },
};

const SUBCOMMANDS: ProgramTable = {
  ...INSPECTING,
  ...CHANGING,
  ...REFS,
  ...MERGES,
  ...REMOTES,
  ...RUNNING,
  config: CONFIG,
};

/** Common commands of git's own that the table has nothing to say about. No alias can replace one. */
const UNLISTED = /^(?:check-\w+|cherry|count-objects|fsck|help|name-rev|show-ref|var|version)$/;

const git: Program = {
  syntax: "exact",
  options: [
    {
      harmless: "-P --no-pager, --no-optional-locks, --no-advice",
      text: "--git-dir, --work-tree, --namespace, --super-prefix, --attr-source, --shallow-file",
      code: "--config-env",
      flag: `-p --paginate, --bare, --no-replace-objects, --no-lazy-fetch, --literal-pathspecs,
        --glob-pathspecs, --noglob-pathspecs, --icase-pathspecs, -v --version, -h --help`,
    },
    {
      "-C": { value: "chdir", harmless: true },
      // `describe` reports each setting that is not known to be harmless as one that executes.
      "-c": { value: "text", harmless: true },
      "--exec-path": { value: "text", optional: true, executes: true },
    },
  ],
  subcommands: SUBCOMMANDS,
  aliases: "add stage, init init-db",
  describe(call, does) {
    const settings = call.values("-c");
    for (const setting of settings) applySetting(setting, "-c", call.operands, does);
    for (const setting of call.values("--config-env")) {
      const key = setting.slice(0, setting.lastIndexOf("=") + 1) || setting;
      applySetting(key + unknown(Trust.wild), "--config-env", call.operands, does);
    }
    const [name, ...args] = call.operands;
    if (name !== undefined && !Object.hasOwn(SUBCOMMANDS, name) && !UNLISTED.test(name)) {
      const alias = new SavedSettings(does).values(`alias.${name.toLowerCase()}`).at(-1);
      if (alias) guessAlias(alias, args, does);
    }
    const includes = [...settings, ...call.values("--config-env")].some((key) =>
      /^include/i.test(key),
    );
    if (includes && !Object.hasOwn(SUBCOMMANDS, call.operands[0] ?? "")) {
      does.runsUnknown("a git alias from an included file");
    }
  },
};

/** A command under its own name, such as `git-push`. */
const dashed: Program = {
  describe: ({ name, args }, does) => does.runs(["git", name.slice(4), ...args], { implied: true }),
};

/** git. */
export const GIT: ProgramTable = {
  git,
  ...Object.fromEntries(
    [...Object.keys(SUBCOMMANDS), "stage"].map((name) => [`git-${name}`, dashed]),
  ),
};
