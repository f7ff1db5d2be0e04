import { posix } from "node:path";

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
