import { posix } from "node:path";
import { LiteralIndex } from "../../persona/matching/literal-index.js";
import { globsOf } from "../../persona/matching/wildcard.js";
import { createWildcardSet, type WildcardSet } from "../../persona/matching/wildcard-set.js";
import type { Rule } from "../../persona/rules/rule.js";
import type { ShellCommand } from "../../shell/analysis/effects.js";
import { parseWords } from "../../shell/analysis/run-command.js";
import type { ParsedCall } from "../../shell/programs/parse-arguments.js";
import { type FindProgram, FOUND } from "../../shell/programs/program.js";
import { otherNames, programName } from "../../shell/programs/program-names.js";
import { sameCommands } from "../../shell/programs/same-commands.js";
import { isKnown, type Word } from "../../shell/words.js";
import { type CommandPattern, parseCommandPattern } from "./command-pattern.js";
import { type CommandShape, compileShape, couldMatch, shapeOf, tidy } from "./command-shape.js";

/** Trying this many costs less than preparing a lookup. */
const FEW_RULES = 2;

interface Shaped {
  readonly rule: Rule;
  /** Words that every matching command contains. */
  readonly parts: readonly string[];
  readonly matches: (command: CommandShape) => boolean;
}

type Spelling = Pick<ShellCommand, "words" | "variables" | "calls" | "plainWords">;

/** Shell denies, or shell asks. They match a command however it is wrapped or spelt. */
export class CommandRestrictions {
  readonly #written: WildcardSet<CommandPattern>;
  readonly #unquoted: WildcardSet<CommandPattern>;
  /** Patterns such as `*secret*`, which name no one program. */
  readonly #anyProgram: CommandPattern[] = [];
  readonly #byProgram = new Map<string, { all: Shaped[]; index?: LiteralIndex<Shaped> }>();
  /** The programs whose rules go on with a word, such as `git` for `push`. */
  readonly #bySubcommand = new Map<string, Set<string>>();
  readonly #programs: FindProgram;

  constructor(
    readonly rules: readonly Rule[],
    programs: FindProgram,
    home: string,
  ) {
    this.#programs = programs;
    const patterns = rules.map((rule) => parseCommandPattern(rule, home));
    this.#written = createWildcardSet(patterns, ({ rule, globs }) => [
      ...new Set([...globs, ...globsOf(rule.scope?.pattern ?? "*")]),
    ]);
    this.#unquoted = createWildcardSet(
      patterns.filter(({ hasOperator }) => !hasOperator),
      ({ globs }) => globs,
    );
    for (const pattern of patterns) {
      const { rule, words, hasOperator } = pattern;
      const [first = "*"] = words;
      if (hasOperator || first.includes("=")) continue;
      if (first.includes("*")) this.#anyProgram.push(pattern);
      else this.#add(rule, words);
      for (const same of sameCommands(programName(first.replace(/\*$/, "")), words))
        this.#add(rule, same);
    }
  }

  #add(rule: Rule, words: readonly string[]): void {
    const shape = shapeOf(parseWords(this.#programs, words));
    const parts = [
      ...shape.operands.map(({ word }) => word),
      ...shape.options.map(({ option }) => option.name),
    ]
      .flatMap((word) => word.split(/[*/]/))
      .filter((part) => !/^\.*$|^-.?$/.test(part));
    const name = programName(words[0] ?? "");
    const group = this.#byProgram.get(name) ?? { all: [] };
    const matches = compileShape(shape, words.at(-1)?.endsWith("*") === true);
    group.all.push({ rule, parts, matches });
    this.#byProgram.set(name, group);
    const subcommand = words[1]?.replace(/\*$/, "");
    if (subcommand)
      this.#bySubcommand.set(
        subcommand,
        (this.#bySubcommand.get(subcommand) ?? new Set()).add(name),
      );
  }

  /** A rule that matches a line, or a part of one, as it is written. */
  findInText(text: string): Rule | undefined {
    return this.#written(text.trim())?.rule;
  }

  /** A rule that this command matches, or could turn out to. */
  find(command: ShellCommand): Rule | undefined {
    const rule = this.#findCommand(command);
    const { found, words } = command;
    if (!rule || !found) return rule;
    // Found paths cannot be just any word: each is a start, or lies beneath one.
    let placed: Rule | undefined;
    for (const { path, sparesStart } of found) {
      const beneath = posix.join(path, FOUND);
      for (const each of sparesStart ? [beneath] : [beneath, path]) {
        const given = words.map((word) => (word === FOUND ? each : word));
        const calls = parseWords(this.#programs, given);
        placed ??= this.#findCommand({ ...command, words: given, calls });
      }
    }
    return placed;
  }

  #findCommand(command: ShellCommand): Rule | undefined {
    const { words, calls, mayRun } = command;
    let rule = this.#findSpelt(command) ?? this.#findRenamed(words, calls[0]?.name ?? "");
    for (const call of calls) rule ??= call.program.implies && this.#findImplied(call);
    if (mayRun)
      for (const tail of mayRun) {
        const name = programName(tail[0] ?? "");
        rule ??= isKnown(name)
          ? (this.#findAs(name, tail) ?? this.#findRenamed(tail, name))
          : this.#findBySubcommand(tail);
      }
    return rule;
  }

  /** An unknown argument counts as a program only where the next word is that of a rule. */
  #findBySubcommand(words: readonly Word[]): Rule | undefined {
    let rule: Rule | undefined;
    for (const name of this.#bySubcommand.get(words[1] ?? "") ?? [])
      rule ??= this.#findAs(name, words.with(0, name));
    return rule;
  }

  /** Tries the options and operands that a call implies. */
  #findImplied(call: ParsedCall): Rule | undefined {
    const start: Word[] = [];
    for (let at: ParsedCall | undefined = call; at; at = at.parent) start.unshift(at.name);
    const [name = ""] = start;
    if (!this.#isAbout(name) && !otherNames(name)) return undefined;
    let rule: Rule | undefined;
    for (const args of call.program.implies?.(call) ?? []) {
      const words = [...start, ...args];
      rule ??= this.#findAs(name, words) ?? this.#findRenamed(words, name);
    }
    return rule;
  }

  /** Tries a command under its program's other names. */
  #findRenamed(words: readonly Word[], name: string): Rule | undefined {
    const others = otherNames(name);
    if (!others) return undefined;
    let rule: Rule | undefined;
    for (const other of others) rule ??= this.#findAs(other, words.with(0, other));
    return rule;
  }

  #isAbout(program: string): boolean {
    return this.#byProgram.has(program) || this.#anyProgram.length > 0;
  }

  #findAs(program: string, words: readonly Word[]): Rule | undefined {
    if (!this.#isAbout(program)) return undefined;
    return this.#findSpelt({ words, variables: [], calls: parseWords(this.#programs, words) });
  }

  #findSpelt({ words, variables, calls, plainWords }: Spelling): Rule | undefined {
    const [top] = calls;
    const text = words.join(" ");
    const spellings = [text];
    if (variables.length > 0) spellings.push([...variables, ...words].join(" "));
    if (top && (plainWords || top.name !== words[0]))
      spellings.push([top.name, ...(plainWords ?? words).slice(1)].join(" "));
    for (const spelling of spellings) {
      const found = this.#unquoted(spelling);
      if (found) return found.rule;
    }

    const known = isKnown(text);
    const possible = known
      ? undefined
      : this.#anyProgram.find(({ globs }) =>
          globs.some((glob) => spellings.some((spelling) => couldMatch(glob, spelling))),
        );
    const group = top && this.#byProgram.get(top.name);
    if (possible || !group) return possible?.rule;

    const shape = shapeOf(calls);
    const test = ({ matches }: Shaped): boolean => matches(shape);
    // The index needs every word in full, which an unknown one or an abbreviation is not.
    const abbreviates = shape.options.some(
      ({ option, call }) => !option.spec && !call.program.syntax && option.name.length > 2,
    );
    if (!known || abbreviates || group.all.length <= FEW_RULES) return group.all.find(test)?.rule;
    group.index ??= new LiteralIndex(group.all, ({ parts }) => parts);
    const implied = [
      ...shape.operands.map(({ word }) => tidy(word)),
      ...shape.operands.flatMap(({ names }) => names ?? []),
      ...shape.options.flatMap(({ option }) => option.spellings),
    ];
    return group.index.find(`${text} ${implied.join(" ")}`, test)?.rule;
  }
}
