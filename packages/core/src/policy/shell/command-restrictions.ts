import { LiteralIndex } from "../../persona/matching/literal-index.js";
import { globsOf } from "../../persona/matching/wildcard.js";
import { createWildcardSet, type WildcardSet } from "../../persona/matching/wildcard-set.js";
import type { Rule } from "../../persona/rules/rule.js";
import type { ShellCommand } from "../../shell/analysis/effects.js";
import { parseWords, programName } from "../../shell/analysis/run-command.js";
import type { FindProgram } from "../../shell/programs/program.js";
import { isKnown } from "../../shell/words.js";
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

/** Shell denies, or shell asks. They match a command however it is wrapped or spelt. */
export class CommandRestrictions {
  readonly #written: WildcardSet<CommandPattern>;
  readonly #unquoted: WildcardSet<CommandPattern>;
  /** Patterns such as `*secret*`, which name no one program. */
  readonly #anyProgram: CommandPattern[] = [];
  readonly #byProgram = new Map<string, { all: Shaped[]; index?: LiteralIndex<Shaped> }>();

  constructor(
    readonly rules: readonly Rule[],
    programs: FindProgram,
    home: string,
  ) {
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
      if (first.includes("*")) {
        this.#anyProgram.push(pattern);
        continue;
      }
      const shape = shapeOf(parseWords(programs, words));
      const parts = [
        ...shape.operands.map(({ word }) => word),
        ...shape.options.map(({ option }) => option.name),
      ]
        .flatMap((word) => word.split(/[*/]/))
        .filter((part) => !/^\.*$|^-.?$/.test(part));
      const group = this.#byProgram.get(programName(first)) ?? { all: [] };
      group.all.push({
        rule,
        parts,
        matches: compileShape(shape, words.at(-1)?.endsWith("*") === true),
      });
      this.#byProgram.set(programName(first), group);
    }
  }

  /** A rule that matches a line, or a part of one, as it is written. */
  findInText(text: string): Rule | undefined {
    return this.#written(text.trim())?.rule;
  }

  /** A rule that this command matches, or could turn out to. */
  find({ words, variables, calls, plainWords }: ShellCommand): Rule | undefined {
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
      ...shape.options.flatMap(({ option }) => option.spellings),
    ];
    return group.index.find(`${text} ${implied.join(" ")}`, test)?.rule;
  }
}
