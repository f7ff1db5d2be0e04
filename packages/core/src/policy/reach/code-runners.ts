import { posix } from "node:path";
import { nodeFileSystem } from "../../file-system.js";
import { Project } from "../../paths/project.js";
import { analyzeLine } from "../../shell/analysis/analyze-line.js";
import type { ShellCommand } from "../../shell/analysis/effects.js";
import { programFinder } from "../../shell/programs/index.js";
import { UNKNOWN_PROGRAM } from "../../shell/programs/parse-arguments.js";
import type { ProgramTable } from "../../shell/programs/program.js";
import { otherNames } from "../../shell/programs/program-names.js";
import { SHELLS } from "../../shell/programs/shells.js";
import { TOOLCHAINS } from "../../shell/programs/toolchains.js";
import type { PolicyOptions } from "../types.js";

/** Programs that run code which the line does not show, whatever their arguments. */
const PROGRAMS = `python python3 pypy node nodejs deno bun tsx ts-node ruby perl php lua Rscript java
  julia sh bash zsh dash ksh fish pwsh source . make gmake just task rake cmake ninja bazel gradle
  mvn sbt ant npx pnpx bunx uvx pytest tox nox jest vitest mocha rspec phpunit`;

/** Programs that do so under some subcommands. */
const SUBCOMMANDS = {
  npm: "run run-script test t start exec x install i ci",
  pnpm: "run test start exec dlx install i add build lint dev",
  yarn: "run test start exec dlx install add build lint dev",
  go: "run test generate tool",
  cargo: "run test build check clippy bench install nextest",
  dotnet: "run test build",
  swift: "run test build",
  mix: "run test compile",
  uv: "run tool sync",
  pip: "install",
  pip3: "install",
  pipx: "run",
  pipenv: "run",
  poetry: "run",
  bundle: "exec",
  composer: "run exec install",
  docker: "run exec compose",
};

const LEAD_IN = /^(?:(?:\w+=\S*|env|time|nice|sudo|xargs|timeout \S+) )+/;
const ONLY_ASKS = /^\S+ (?:--version|-version|-V|--help)(?: |\*|$)|^\S+ (?:-v|-h|version)$/;

/** How the commands that run unseen code start, such as `python` and `npm run`. */
export function codeRunners(): ReadonlySet<string> {
  const withSubcommands = Object.entries(SUBCOMMANDS).flatMap(([program, names]) =>
    names.split(" ").map((name) => `${program} ${name}`),
  );
  return new Set([...PROGRAMS.split(/\s+/), ...withSubcommands]);
}

/** Whether a command pattern spells one of the runners, or a script by its relative path. */
export function spellsRunner(pattern: string, runners: ReadonlySet<string>): boolean {
  const command = pattern.replace(LEAD_IN, "");
  if (ONLY_ASKS.test(command)) return false;
  const [program = "", ...args] = command.replaceAll("*", "").split(" ");
  const name = posix.basename(program).replace(/(?<=\D)\d+\.\d+$/, "");
  // An option's value may stand before the subcommand, as in `pnpm --filter app test`.
  const subcommands = args[0]?.startsWith("-") ? args : args.slice(0, 1);
  return (
    /^[^/].*\//.test(program) ||
    runners.has(name) ||
    subcommands.some((word) => runners.has(`${name} ${word.replace(/:.*/, "")}`))
  );
}

/** The uses of a toolchain that are known to run none of the project's code. */
const ONLY_REPORTS =
  /^(?:p?npm (?:audit|ls|list|outdated|view|why|explain)|gofmt|(?:gh|glab|tea) (?:api|issues?|mr|pr|pulls|release|repo|run|search))(?: |$)/;

/** Whether a command may run code that its line does not show. `own` are the caller's programs. */
export function mayRunCode(
  { words, calls, executes, variables }: ShellCommand,
  own: ProgramTable,
): boolean {
  const [call] = calls;
  if (executes.length + variables.length > 0 || words[0]?.includes("/")) return true;
  if (!call) return false;
  if (Object.hasOwn(own, call.name)) {
    // A subcommand's own answer comes first. One that is not listed is an unknown program.
    const answer = calls.findLast(({ program }) => program.runsCode !== undefined)?.program
      .runsCode;
    return answer !== false || calls.at(-1)?.program === UNKNOWN_PROGRAM;
  }
  const text = words.join(" ");
  if (call.program === UNKNOWN_PROGRAM || call.program.runsCode) return true;
  const names = [call.name, ...(otherNames(call.name) ?? [])];
  const runsCode =
    names.some((name) => Object.hasOwn(TOOLCHAINS, name)) || Object.hasOwn(SHELLS, call.name);
  return runsCode && !ONLY_ASKS.test(text) && !ONLY_REPORTS.test(text);
}

/** Makes a test of whether a line may run unseen code. In doubt, it may. */
export function createCodeTest(options: PolicyOptions): (line: string) => boolean {
  const project = new Project(options.root ?? ".", options.fs ?? nodeFileSystem);
  const programs = programFinder(options.programs);
  return (line) => {
    try {
      const { commands, unknowns } = analyzeLine(line, project.root, project, programs);
      return (
        unknowns.length > 0 ||
        commands.some((command) => mayRunCode(command, options.programs ?? {}))
      );
    } catch {
      return true;
    }
  };
}
