import { posix } from "node:path";
import type { Project } from "../../paths/project.js";
import { compileWildcard, globsOf } from "../../persona/matching/wildcard.js";
import { createWildcardSet, type WildcardSet } from "../../persona/matching/wildcard-set.js";
import type { Rule } from "../../persona/rules/rule.js";
import type { LineEffects, ShellCommand } from "../../shell/analysis/effects.js";
import { RUN_TIME_SCRIPT } from "../../shell/programs/program.js";
import { isKnown, maySplit, type Word } from "../../shell/words.js";
import { noteNeeded } from "../needed-rules.js";
import type { Grant } from "../tool-plan.js";
import { CommandExceptions } from "./command-exceptions.js";
import { type CommandPattern, parseCommandPattern } from "./command-pattern.js";
import { plainSpelling } from "./plain-spelling.js";

/** A variable, a program's path, or a way of running code, that an allow has to spell. */
type Missing = ShellCommand["executes"][number];

/** Why an allow list does not cover a line. */
export interface Uncovered {
  readonly command?: ShellCommand;
  /** The rule that comes closest. */
  readonly closest?: Rule | undefined;
  /** What that rule would have to spell. Absent when a word of the command could be any option. */
  readonly missing?: Missing | undefined;
  /** That rule matches, but for this key of its long form. */
  readonly key?: "except" | "max_calls";
}

/** The scoped shell allows of one list. They see through only what is harmless. */
export class CommandGrant {
  readonly #patterns: WildcardSet<CommandPattern>;
  /** Rules such as `npm ci && npm test`, which allow one whole line, letter for letter. */
  readonly #wholeLines = new Map<string, Rule>();
  readonly #exceptions = new Map<Rule, CommandExceptions>();
  readonly #root: string;

  constructor(
    readonly grant: Grant,
    project: Project,
  ) {
    this.#root = project.root;
    const patterns = grant.rules.map((rule) => parseCommandPattern(rule, project.home));
    this.#patterns = createWildcardSet(patterns, allowedGlobs);
    for (const { rule, hasOperator } of patterns) {
      if (hasOperator && rule.scope) this.#wholeLines.set(rule.scope.pattern, rule);
      if (rule.except) this.#exceptions.set(rule, new CommandExceptions(rule, true, project));
    }
  }

  /** The first rule that a line needs, when every command in it is allowed or is glue. */
  cover(line: string, effects: LineEffects): Rule | Uncovered {
    const { commands } = effects;
    const whole = this.#wholeLines.get(line.trim());
    if (whole) return whole;
    const runners = new Map<ShellCommand, CommandPattern[]>();
    let first: Rule | undefined;
    let last: Rule | undefined;
    const counted: Rule[] = [];
    const keyAgainst = ({ rule }: CommandPattern, command: ShellCommand): Uncovered["key"] => {
      if (rule.except && this.#exceptions.get(rule)?.coverAny(command, effects)) return "except";
      // One call is counted once, so it may run such a command once.
      const isAgain = rule.maxCalls && (counted.includes(rule) || mayRepeat(command));
      return isAgain ? "max_calls" : undefined;
    };
    for (const [at, command] of commands.entries()) {
      if (command.implied) {
        // Its runner's allow covers it, unless one of its words could turn out to be an option.
        if (command.hidesOption) return { command, closest: last };
        continue;
      }
      const allowing = (spelt: ShellCommand | undefined) =>
        spelt &&
        this.#match(
          spelt,
          (pattern) => missingFrom(pattern, spelt) === undefined && !keyAgainst(pattern, command),
        );
      const moved = this.#withoutFolder(command);
      const found =
        allowing(command) ??
        this.#throughRunner(command, runners).find((pattern) => !keyAgainst(pattern, command)) ??
        allowing(moved) ??
        allowing(respelt(moved ?? command, commands, at, this.#root)) ??
        projectSpellings(command, this.#root).map(allowing).find(Boolean);
      if (found && !command.hidesOption) {
        last = found.rule;
        first ??= last;
        noteNeeded(last);
        if (last.maxCalls) counted.push(last);
      } else if (!command.glue) {
        const near = found ?? this.#match({ ...command, variables: [] });
        if (!near) return { command };
        const key = keyAgainst(near, command);
        return { command, closest: near.rule, missing: missingFrom(near, command), key };
      }
    }
    return first ?? { command: commands[0] };
  }

  /** `git -C folder log` does what `cd folder && git log` does, so the same allows cover it. */
  #withoutFolder(command: ShellCommand): ShellCommand | undefined {
    const words = command.plainWords ?? command.words;
    const [program, option, folder = ""] = words;
    if (program !== "git" || option !== "-C" || maySplit(folder)) return undefined;
    const mayEnter = this.#patterns(`cd ${folder}`, ({ rule }) => !rule.except && !rule.maxCalls);
    return mayEnter && { ...command, plainWords: [program, ...words.slice(3)] };
  }

  /** What the rules of a command's runner spell for it. All count, so that their order does not. */
  #throughRunner(
    command: ShellCommand,
    runners: Map<ShellCommand, CommandPattern[]>,
  ): CommandPattern[] {
    const { runner } = command;
    if (!runner || runner.implied || runner.hidesOption) return [];
    let outer = runners.get(runner);
    if (!outer) {
      const found = new Set(this.#throughRunner(runner, runners));
      this.#match(runner, (pattern) => {
        if (missingFrom(pattern, runner) === undefined) found.add(pattern);
        return false;
      });
      outer = [...found];
      runners.set(runner, outer);
    }
    return outer.flatMap((pattern) => innerPattern(pattern, command) ?? []);
  }

  #match(
    { words, plainWords, variables }: ShellCommand,
    accepts?: (pattern: CommandPattern) => boolean,
  ): CommandPattern | undefined {
    return (
      this.#patterns(textOf(variables, words), accepts) ??
      (plainWords && this.#patterns(textOf(variables, plainWords), accepts))
    );
  }
}

/** A command in its usual spelling. An allow must still spell what makes its tool run other code. */
function respelt(
  command: ShellCommand,
  commands: readonly ShellCommand[],
  at: number,
  root: string,
): ShellCommand | undefined {
  const words = plainSpelling(command, root);
  if (!words) return undefined;
  const executes = [...command.executes];
  for (let next = at + 1; commands[next]?.implied; next++)
    executes.push(...(commands[next]?.executes ?? []));
  return { ...command, words, plainWords: undefined, executes };
}

/** A program of the project is the same as `bin/x`, as `./bin/x` and by its absolute path. */
function projectSpellings(command: ShellCommand, root: string): ShellCommand[] {
  const [program = "", ...args] = command.words;
  const path = program.startsWith(`${root}/`) ? program.slice(root.length + 1) : program;
  if (!program.includes("/") || /^\/|\.\.|\/\//.test(path) || !isKnown(path)) return [];
  const plain = path.replace(/^\.\//, "");
  return [`./${plain}`, plain]
    .filter((spelling) => spelling !== program && spelling.includes("/"))
    .map((spelling) => ({ ...command, words: [spelling, ...args], plainWords: undefined }));
}

/** A runner that is no glue, such as `xargs`, may start its command any number of times. */
function mayRepeat(command: ShellCommand): boolean {
  const { runner } = command;
  return command.mayRepeat || (!!runner && (!runner.glue || mayRepeat(runner)));
}

/** Replaces a space inside one word, so that a pattern cannot take it for the gap between two. */
const INNER_SPACE = "\x1f";

/** A rule may spell a variable whose value has a space, as in `A='b c' make`. */
function allowedGlobs({ words, globs }: CommandPattern): readonly string[] {
  if (!words[0]?.includes("=")) return globs;
  const program = words.findIndex((word) => !/^\w+=/.test(word));
  if (program < 1) return globs;
  return [...globs, ...globsOf(textOf(words.slice(0, program), words.slice(program)))];
}

function textOf(variables: readonly Word[], words: readonly Word[]): string {
  const [program = ""] = words;
  if (variables.length === 0 && !/[ /]/.test(program)) return words.join(" ");
  // `scripts/../x` is not in `scripts`, and a program called "git log" is not git.
  const path = program.includes("/..")
    ? `./${posix.normalize(program)}`.replace(/^\.\/\//, "/")
    : program;
  return [
    ...variables.map((setting) => setting.replaceAll(" ", INNER_SPACE)),
    path.replaceAll(" ", INNER_SPACE),
    ...words.slice(1),
  ]
    .join(" ")
    .trimEnd();
}

/** What a pattern must spell out, although its `*` matches it: a variable, a folder, an option that executes. */
function missingFrom({ words }: CommandPattern, command: ShellCommand): Missing | undefined {
  const [program = ""] = command.words;
  for (const setting of command.variables) {
    const name = setting.slice(0, setting.indexOf("=") + 1);
    if (!words.some((word) => word.startsWith(name))) return name;
  }
  if (
    program.includes("/") &&
    !words.some((word, at) => at <= command.variables.length && word.includes("/"))
  )
    return program;
  if (words[0]?.includes("=") && !namesProgram(words, program)) return program;
  return command.executes.find((via) => {
    if (via === RUN_TIME_SCRIPT) return true;
    const spellings = command.calls.flatMap(
      ({ options }) => options.find(({ name }) => name === via)?.spellings ?? [],
    );
    const isSpelt = (word: string): boolean =>
      via.startsWith("-")
        ? [via, ...spellings].includes(word.replace(/[=*].*/s, ""))
        : hasName(word, via);
    return !words.slice(1).some(isSpelt);
  });
}

/** The `*` of `A=* make *` stands for a value, and not for another program that is given `make`. */
function namesProgram(words: readonly string[], program: string): boolean {
  const named = words.find((word) => !/^\w+=/.test(word));
  return named === undefined || program === "" || compileWildcard(named)(program);
}

/** Whether a name stands by itself in a word: `e` does in `1e date`, and not in `-e` or `test`. */
function hasName(word: string, name: string): boolean {
  const runsOn = /[a-z_]$/i.test(name) ? /^[a-z_]/i : undefined;
  const pieces = word.split(name);
  return pieces.some(
    (after, at) => at > 0 && !/[a-z_-]$/i.test(pieces[at - 1] ?? "") && !runsOn?.test(after),
  );
}

/** `xargs grep *` or `find * -exec wc *` also allows the inner command that it spells. */
function innerPattern(outer: CommandPattern, command: ShellCommand): CommandPattern | undefined {
  const all = outer.words.flatMap((word) => word.split(" "));
  const at = all.findIndex(
    (word, index) => index > 0 && word.replace(/\*$/, "") === command.words[0],
  );
  if (at < 0) return undefined;
  const words = all.slice(at - command.variables.length);
  const globs = globsOf(
    words
      .join(" ")
      .replace(/ [+;]$/, "")
      .replaceAll("{}", "*"),
  );
  const pattern = { ...outer, words, globs };
  // xargs adds its items at the end.
  const texts = [
    command.words,
    command.words.slice(0, isKnown(command.words.at(-1) ?? "") ? undefined : -1),
  ];
  const matches = globs.some((glob) =>
    texts.some((text) => compileWildcard(glob)(textOf(command.variables, text))),
  );
  return matches && missingFrom(pattern, command) === undefined ? pattern : undefined;
}
