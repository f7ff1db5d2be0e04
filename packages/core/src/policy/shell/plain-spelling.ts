import type { ShellCommand } from "../../shell/analysis/effects.js";
import { listingForm } from "../../shell/programs/git/listing.js";
import { isKnown, type Word } from "../../shell/words.js";

/** These run the project's code and plugins anyway, so the project's way to start them adds nothing. */
const CHECKER =
  /^(?:pytest|mypy|pyright|ruff|flake8|pylint|black|tox|vitest|jest|mocha|playwright|eslint|biome|prettier|tsc|rspec|rubocop|rake|rails|phpunit|phpstan)$/;

/** Where a project keeps the programs that it has installed. */
const INSTALLED =
  /^(?:\.\/)?(?:(?:\w[\w.-]*\/)*(?:\.?v?env\/bin|node_modules\/\.bin|vendor\/bin))\/([\w.-]+)$/;

/** Words that start a project's tool, with the options that bring in no other package. */
const LAUNCHER = new RegExp(
  `^(?:${[
    "python(?: -[Bu])* -m",
    String.raw`uv run(?: (?:-q|-m|--(?:quiet|frozen|locked|no-sync|offline|dev|all-extras|all-groups)|--(?:extra|group|package)[ =][\w.-]+))*`,
    "(?:poetry|pipenv|pdm|hatch) run",
    "bundle exec",
    "(?:npx|bunx)(?: (?:--no|--no-install|--offline))*",
    "(?:pnpm|yarn)(?: exec)?",
  ].join("|")}) `,
);
const PYTHON = /^python3(?:\.\d+)?$/;
const UNIT_TESTS = /^python -m unittest(?: |$)/;

/** The options of a package manager that only choose among the project's packages, or quieten it. */
const WORKSPACE: Readonly<Record<string, RegExp>> = {
  npm: /^(?:(?:-w|--workspace)[ =][\w@][\w@/-]*|-s|--silent|--workspaces|-ws|--if-present) /,
  pnpm: /^(?:(?:-F|--filter)[ =]\S+|-[rsw]|--(?:recursive|silent|workspace-root|parallel|if-present)) /,
  yarn: /^(?:workspace [\w@][\w@/.-]*|-s|--silent) /,
  bun: /^(?:(?:-F|--filter)[ =]\S+|--silent) /,
};
const CHECK_SCRIPT = /^(?:run )?(?:test|lint|check|type-?check)\b/;

/** No launcher has more, which keeps the work linear. */
const MAX_LEADING_WORDS = 24;

/**
 * The usual spelling of a command that only lists, or that runs the project's tests or linters:
 * `git branch --list` for `git branch -av`, and `pytest -q` for `uv run python -m pytest -q`.
 */
export function plainSpelling(command: ShellCommand, root: string): readonly Word[] | undefined {
  const words = command.plainWords ?? command.words;
  const [program = "", ...args] = words;
  if (program === "date") return command.glue ? [program] : undefined;
  if (program === "git") {
    const [, call] = command.calls;
    const listing = call && call.name === args[0] ? listingForm(call) : undefined;
    return listing && [program, ...listing];
  }
  const leading = words.slice(0, MAX_LEADING_WORDS);
  const end = leading.findIndex((word) => !isKnown(word) || !/^\S+$/.test(word));
  const known = end < 0 ? leading : leading.slice(0, end);
  const text = known.join(" ");
  const plain = withoutLaunchers(text.startsWith(`${root}/`) ? text.slice(root.length + 1) : text);
  return plain === undefined ? undefined : [...plain.split(" "), ...words.slice(known.length)];
}

function withoutLaunchers(text: string): string | undefined {
  const [first = "", ...args] = text.split(" ");
  const program = INSTALLED.exec(first)?.[1] ?? first;
  let rest = args.join(" ");
  const option = Object.hasOwn(WORKSPACE, program) ? WORKSPACE[program] : undefined;
  while (option?.test(rest)) rest = rest.replace(option, "");
  const line = `${PYTHON.test(program) ? "python" : program} ${rest}`.trimEnd();
  if (CHECKER.test(program) || UNIT_TESTS.test(line)) return line;
  if (option && CHECK_SCRIPT.test(rest)) return line;
  return LAUNCHER.test(line) ? withoutLaunchers(line.replace(LAUNCHER, "")) : undefined;
}
