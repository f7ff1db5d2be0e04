import { readFileSync, statSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { nodeFileSystem } from "../file-system.js";
import { LIMITS } from "../limits.js";
import { Project } from "../paths/project.js";
import { mayRunCode } from "../policy/reach/code-runners.js";
import { analyzeLine } from "../shell/analysis/analyze-line.js";
import type { LineEffects, ShellCommand } from "../shell/analysis/effects.js";
import { programFinder } from "../shell/programs/index.js";
import { isKnown } from "../shell/words.js";
import { isWithin, realPath } from "./local-paths.js";

/** What a project's own command depends on. Paths are relative to the project root. */
export interface CommandFacts {
  /** The project's programs, scripts and settings that it names, also through its shell scripts. */
  readonly scripts: readonly string[];
  /** The project's files that it writes by name. */
  readonly outputs: readonly string[];
  /** Its text and its shell scripts show all that it does, so no other file can change that. */
  readonly isPlain: boolean;
}

/** Takes the project's place in a line, where the real path might need quotes. */
const STAND_IN = "/personakit-project";
const OWN_FOLDER = /\$\(dirname (?:-- )?"?\$(?:0|\{0\}|\{BASH_SOURCE(?:\[0\])?\})"?\)/g;
const SCRIPT_NAME = /\.(?:[cm]?[jt]s|py|rb|pl|php|lua|(?:ba|z)?sh)$/;
/** Data changes with ordinary work, and packages with each install. */
const NOT_CODE = /\.(?:log|txt|md|db|sqlite3?|jsonl|csv)$|(?:^|\/)(?:node_modules|\.?venv)\//;
const SHELL_SCRIPT = /^#! ?(?:\/usr)?\/bin\/(?:env )?(?:ba)?sh(?: -\w+)?\n/;
const READS_SCRIPT = /^(?:bash|sh|source|\.)$/;
const SCRIPT_OPTION =
  /^(?:(?:sed|awk|jq) (?:.* )?(?:-[a-zA-Z]*f|--(?:from-)?file)|curl (?:.* )?(?:-[a-zA-Z]*K|--config))/s;
/** Programs that no file of a project configures. Git is none of them, as it runs hooks. */
const SIMPLE = new Set(
  `: [ [[ awk basename break cat cd continue curl cut date dirname echo exit false grep head hostname
  jq local ls mkdir printf pwd read return sed set shift sleep sort tail tee test touch tr true uniq wc
  whoami`.split(/\s+/),
);
/** These only tell the user something, and cannot reach the desktop from the sandbox. */
const NOTIFIER = /^(?:notify-send|afplay|paplay|aplay|say|terminal-notifier|osascript -e)(?: |$)/;

function isSimple(command: ShellCommand): boolean {
  const { words, variables, hidesOption } = command;
  const text = words.join(" ");
  if (NOTIFIER.test(text)) return isKnown(text) && variables.length === 0;
  const isListed = words[0] === undefined || SIMPLE.has(words[0]);
  return isListed && !SCRIPT_OPTION.test(text) && !hidesOption && !mayRunCode(command, {});
}

/** Looks into a command that starts in `folder`. `variable` holds the project root when it runs. */
export function inspectCommand(
  line: string,
  { root, folder, variable }: { root: string; folder: string; variable: string },
): CommandFacts {
  const top = realPath(root);
  const project = new Project(top, nodeFileSystem);
  const programs = programFinder(undefined);
  const rootVariable = new RegExp(String.raw`\$(?:${variable}\b|\{${variable}(?::-[^}]*)?\})`, "g");
  const start = join(STAND_IN, folder);
  const [scripts, outputs] = [new Set<string>(), new Set<string>()];
  let isPlain = true;

  function locate(path: string, cwd = start): string {
    const given = resolve(cwd, path);
    return isWithin(STAND_IN, given) ? join(top, relative(STAND_IN, given)) : given;
  }

  /** Notes a file that a command names, and says whether it was followed as a shell script. */
  function follow(word: string, role: "program" | "shell script" | "argument"): boolean {
    const path = locate(word);
    const name = relative(top, path);
    if (!isKnown(word) || !isWithin(top, path) || NOT_CODE.test(name)) return false;
    const size = sizeOfFile(path);
    // A script that is missing may yet appear. `npx @scope/name` names none.
    const soundsLikeScript = SCRIPT_NAME.test(name) || (role !== "argument" && word[0] !== "@");
    if (size === undefined && !soundsLikeScript) return false;
    const isNew = !scripts.has(name);
    scripts.add(name);
    if (role === "argument" || size === undefined || size > LIMITS.shellLineLength) return false;
    const text = readFileSync(path, "utf8");
    if (role === "program" && !SHELL_SCRIPT.test(text)) return false;
    if (isNew) visit(text.replace(OWN_FOLDER, () => join(STAND_IN, dirname(name))));
    return isNew && realPath(path) === path;
  }

  function showsAll(command: ShellCommand, movesAway: boolean): boolean {
    const [program = "", ...args] = command.words;
    if (isSimple(command)) return true;
    const takesFile = SCRIPT_OPTION.test(command.words.join(" "));
    if (!mayRunCode(command, {}) && !READS_SCRIPT.test(program) && !takesFile) return false;
    const takesScript = READS_SCRIPT.test(program) && args[0]?.startsWith("-") === false;
    const script = takesScript ? (args.shift() ?? "") : program;
    const isFollowed = takesScript
      ? follow(script, "shell script")
      : script.includes("/") && follow(script, "program");
    for (const word of args) follow(word.replace(/^--?[\w-]+=/, ""), "argument");
    return isFollowed && command.variables.length === 0 && (!movesAway || script.startsWith("/"));
  }

  function visit(text: string): void {
    let effects: LineEffects;
    try {
      effects = analyzeLine(text.replace(rootVariable, STAND_IN), start, project, programs);
    } catch {
      isPlain = false;
      return;
    }
    const { commands, files, hosts, unnamedHosts, unknowns } = effects;
    const movesAway = commands.some(({ words }) => /^(?:cd|pushd)$/.test(words[0] ?? ""));
    for (const command of commands) if (!showsAll(command, movesAway)) isPlain = false;
    if (unknowns.length + unnamedHosts.length > 0 || hosts.some(({ host }) => !host))
      isPlain = false;
    for (const { use, certainty } of files.filter((file) => file.certainty !== "mention")) {
      const path = locate(use.path, use.cwd);
      const isInside = isWithin(top, path);
      const unlinked = isInside ? path : join(realPath(dirname(path)), basename(path));
      const isFixed = certainty === "known" && !use.recursive && !/[*?[]/.test(use.path);
      if (!isFixed || (realPath(path) !== unlinked && !path.startsWith("/dev/"))) isPlain = false;
      else if (isInside && use.access === "write" && !use.folder) outputs.add(relative(top, path));
    }
  }

  visit(line);
  if ([...outputs].some((name) => scripts.has(name))) isPlain = false;
  const written = isPlain ? [...outputs] : [];
  return { scripts: [...scripts].filter((name) => !outputs.has(name)), outputs: written, isPlain };
}

function sizeOfFile(path: string): number | undefined {
  try {
    const stats = statSync(path);
    return stats.isFile() ? stats.size : undefined;
  } catch {
    return undefined;
  }
}
