import { isKnown, type Word } from "../../words.js";
import type { OptionLists } from "../option-lists.js";
import { namesOf, ParsedCall, subcommandIndex } from "../parse-arguments.js";
import type { Does, Program, ProgramCall, ProgramTable } from "../program.js";
import { named } from "../table-parts.js";
import { NODE } from "./node.js";
import { respellOptions } from "./npm-spellings.js";
import { runner, runOperands } from "./runner.js";
import { NPM_REGISTRY } from "./usual-hosts.js";

const IMPLIED = { implied: true };

const SETTINGS: OptionLists = {
  code: "--script-shell, --node-options, --git",
  codeFile: "--userconfig, --globalconfig",
  url: "--registry",
  text: "--loglevel, --tag, --access, --otp, --audit-level",
  write: "--cache, --logs-dir",
  flag: "-g --global, -f --force, -y --yes, -s --silent, -D --save-dev, -E --save-exact, --dry-run",
};

const NPM_SETTINGS: OptionLists = {
  text: "-w --workspace, --omit, --include, --package, --ca",
  code: "--node-gyp, --editor, --viewer, --shell",
  codeFile: "--init.module --init-module",
  executes: "--browser",
  read: "--cafile, --provenance-file",
  write: "--pack-destination",
  url: "--proxy, --https-proxy",
  chdir: "-C --prefix",
  flag: `-q --quiet, --ws --workspaces, --no, --no-install, --offline, --prefer-offline, --audit,
    --provenance`,
};

const NPM_OPTIONS = [SETTINGS, NPM_SETTINGS];

const NPM_COMMANDS =
  `access adduser audit bugs cache ci completion config dedupe deprecate diff dist-tag
  docs doctor edit exec explain explore find-dupes fund get help help-search init install install-ci-test
  install-test link ll login logout ls org outdated owner pack ping pkg prefix profile prune publish query
  rebuild repo restart root run sbom search set shrinkwrap star stars start stop team test token
  undeprecate uninstall unpublish unstar update version view whoami approve-scripts deny-scripts
  install-scripts stage trust`.split(/\s+/);

const NPM_ALIASES = `install add i in ins inst insta instal isnt isnta isntal isntall,
  uninstall unlink remove rm r un, ci clean-install ic install-clean isntall-clean, test t tst, exec x,
  run run-script rum urn, update u up upgrade udpate, view v info show, init create innit, config c,
  install-test it, install-ci-test cit sit clean-install-test, search s se find, ls list, link ln,
  owner author, rebuild rb, dedupe ddp, explain why, version verison, dist-tag dist-tags,
  adduser add-user, org ogr, docs home, bugs issues, help hlep, ll la`;
const NPM_NAMES = new Set([...NPM_COMMANDS, ...NPM_ALIASES.split(/[,\s]+/)]);

/** npm takes any unambiguous start of a command or alias, and camel case. */
function npmCommand(word: Word): Word {
  const name = word.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
  const matches = NPM_NAMES.has(name)
    ? [name]
    : [...NPM_NAMES].filter((command) => command.startsWith(name));
  const [only] = matches;
  if (only === undefined || matches.length > 1) return word;
  return namesOf({ aliases: NPM_ALIASES }, only)?.[0] ?? only;
}

/** Gives a program's subcommand its full name. */
function withFullNames(program: Program, fullName: (word: Word) => Word): Program {
  return {
    ...program,
    normalize(given) {
      const args = respellOptions(program, given);
      const call = new ParsedCall(program, "", args);
      let first = 0;
      for (const [from, to] of call.spans) if (from <= first) first = to;
      if (args[first] === "--") first++;
      const isValue =
        call.maybeValues.includes(0) &&
        !Object.hasOwn(program.subcommands ?? {}, fullName(args[first] ?? ""));
      const at = isValue ? first + 1 : first;
      return args.map((word, index) => (index === at ? fullName(word) : word));
    },
  };
}

function describeExec(call: ProgramCall, does: Does): void {
  for (const script of call.values("--call")) does.runsScript(script, IMPLIED);
  if (call.has("--shell-mode")) does.runsScript(call.operands.join(" "), IMPLIED);
  else runOperands(call, does);
}

/** `audit` only reports, until it is told to fix. */
function audit(options: Program["options"]): Program {
  return {
    options,
    describe({ name, args, operands, parent }, does) {
      const all = parent?.args ?? args;
      const fixes = all.some((word) => /^(?:--)?fix(?:=|$)/.test(word)) || !operands.every(isKnown);
      // A later word can turn a dry run off again.
      const aboutDryRun = all.filter(
        (word) => /^-.*dr|^(?:false|null)$/.test(word) || !isKnown(word),
      );
      if (
        !fixes ||
        (parent?.name === "npm" && aboutDryRun.join() === "--dry-run" && !all.includes("--"))
      )
        return;
      for (const path of [
        "package.json",
        parent?.name === "pnpm" ? "pnpm-lock.yaml" : "package-lock.json",
      ])
        does.writes(path, { via: `${name} fix` });
    },
  };
}

function impliesGlobal({ args }: ProgramCall): Word[][] {
  return /(?:^| )--location[= ]global\b/.test(args.join(" ")) ? [["--global", ...args]] : [];
}

/** A package's script may be a wrapper, but the arguments of its tests are patterns. */
function passesToScript({ operands: [script = "", ...args] }: ProgramCall, does: Does): void {
  if (!/test|spec|lint/.test(script)) does.mayRun(args);
}

const npm = withFullNames(
  {
    options: NPM_OPTIONS,
    aliases: NPM_ALIASES,
    reaches: NPM_REGISTRY,
    subcommands: {
      ...named(NPM_COMMANDS.join(" "), { options: NPM_OPTIONS }),
      install: { options: NPM_OPTIONS, implies: impliesGlobal },
      run: { options: NPM_OPTIONS, describe: passesToScript },
      audit: audit(NPM_OPTIONS),
      exec: { options: [NPM_OPTIONS, { text: "-c --call" }], describe: describeExec },
      explore: {
        options: NPM_OPTIONS,
        describe: ({ operands }, does) => does.runsScript(operands.slice(1).join(" "), IMPLIED),
      },
    },
  },
  npmCommand,
);

const NPX: Program = {
  optionsFirst: true,
  options: [
    SETTINGS,
    NPM_SETTINGS,
    {
      text: "-p --package, -c --call",
      flag: "--bun",
    },
  ],
  describe: describeExec,
};

const PNPM_OPTIONS = [
  SETTINGS,
  {
    text: "-F --filter, --filter-prod, --reporter, --workspace-concurrency, --package, --resume-from",
    chdir: "-C --prefix --dir",
    flag: "-r --recursive, -w --workspace-root, -c --shell-mode, --parallel, --stream, --if-present",
    code: "--config.script-shell, --config.scriptShell, --config.node-options, --config.nodeOptions",
    codeFile: "--pnpmfile, --global-pnpmfile",
  },
];

/** Built into pnpm, yarn or bun, and also the name of a program that means something else. */
const BUILT_IN = `add audit bin build cache config create dedupe deploy env fetch import info init install
  link list ls outdated pack patch prune publish rebuild remove rm run set start store test unlink
  update upgrade version why`;

const PNPM_ALIASES = `install i, remove rm un uni uninstall, update up upgrade, test t tst,
  run run-script, link ln, list ls, rebuild rb, config c, install-test it, unlink dislink`;
const BUN_ALIASES = "install i, add a, remove rm r uninstall, create c";

/** `yarn` alone installs, `install` with a package adds it, and `run` can be left out. */
function impliesInstall({ name, args, operands: [command, ...rest] }: ProgramCall): Word[][] {
  if (command === undefined)
    return name === "yarn" && !/(?:^| )(?:-[vh]|--version|--help)\b/.test(args.join(" "))
      ? [["install", ...args]]
      : [];
  const isScript = (word = "") => !BUILT_IN.split(/\s+/).includes(word);
  if (command === "ci" && name === "bun") return [["install", "--frozen-lockfile", ...rest]];
  if (command === "run") return isScript(rest[0]) ? [rest] : [];
  if (command === "add") return name === "yarn" ? [] : [["install", ...rest]];
  if (command === "install")
    return rest.some((word) => !word.startsWith("-")) ? [["add", ...rest]] : [];
  return isScript(command) ? [["run", command, ...rest]] : [];
}

/** A package manager that takes an unknown command for a script or a program. */
function packageManager(options: Program["options"], aliases: string, own: ProgramTable): Program {
  const subcommands = {
    ...named(BUILT_IN.replace(/\s+/g, " "), { options, syntax: "exact" }),
    ...own,
  };
  const program: Program = {
    options,
    aliases,
    subcommands,
    implies: impliesInstall,
    reaches: NPM_REGISTRY,
    describe(call, does) {
      const command = call.operands[call instanceof ParsedCall ? subcommandIndex(call) : 0];
      if (!Object.hasOwn(subcommands, command ?? "")) runOperands(call, does);
    },
  };
  return withFullNames(program, (word) => namesOf(program, word)?.[0] ?? word);
}

/** A subcommand that hands all after its first `skipped` operands back to the program. */
function delegating(name: string, skipped: number, options?: Program["options"]): Program {
  return {
    optionsFirst: true,
    options,
    describe: ({ operands }, does) => does.runs([name, ...operands.slice(skipped)], IMPLIED),
  };
}

const PNPM_EXEC: Program = {
  optionsFirst: true,
  options: PNPM_OPTIONS,
  describe(call, does) {
    if (call.parent?.has("--shell-mode")) does.runsScript(call.operands.join(" "), IMPLIED);
    else describeExec(call, does);
  },
};

const SHELL_EXEC: Program = {
  optionsFirst: true,
  describe({ operands }, does) {
    if (operands.length === 1) does.runsScript(operands[0] as Word, IMPLIED);
    else does.runs(operands, IMPLIED);
  },
};

const YARN_OPTIONS = [SETTINGS, { chdir: "--cwd", codeFile: "--use-yarnrc" }];
const BUN_OPTIONS = {
  chdir: "--cwd",
  text: "-F --filter, -e --eval, -p --print",
  code: "-r --preload --require --import",
  read: "--env-file",
  write: "--outfile, --outdir",
  flag: "-b --bun, --watch, --hot, --silent, -g --global",
};

/** Node and its package managers. */
export const JAVASCRIPT: ProgramTable = {
  npm,
  ...named("npx pnpx bunx", NPX),
  ...named("node nodejs tsx", NODE),
  corepack: runner(),
  pnpm: packageManager(PNPM_OPTIONS, PNPM_ALIASES, {
    audit: audit(PNPM_OPTIONS),
    ...named("exec dlx", PNPM_EXEC),
    ...named("recursive multi m", delegating("pnpm", 0, PNPM_OPTIONS)),
    run: { options: PNPM_OPTIONS, optionsFirst: true, describe: passesToScript },
  }),
  yarn: packageManager(YARN_OPTIONS, "upgrade-interactive upgradeInteractive", {
    exec: SHELL_EXEC,
    dlx: NPX,
    run: runner(YARN_OPTIONS),
    workspace: delegating("yarn", 1),
    workspaces: {
      subcommands: {
        foreach: delegating("yarn", 0, { text: "--from, --include, --exclude, -j --jobs" }),
      },
    },
    npm: delegating("yarn", 0),
  }),
  bun: packageManager(BUN_OPTIONS, BUN_ALIASES, {
    x: NPX,
    exec: SHELL_EXEC,
    run: runner(BUN_OPTIONS),
  }),
};
