import { posix } from "node:path";
import { compileWildcard } from "../../persona/matching/wildcard.js";
import {
  namesOf,
  type ParsedCall,
  subcommandIndex,
  UNKNOWN_PROGRAM,
} from "../../shell/programs/parse-arguments.js";
import type { GivenOption } from "../../shell/programs/program.js";
import {
  fillUnknown,
  isKnown,
  MARKER,
  mayBeOption,
  maySplit,
  Trust,
  unknown,
  type Word,
} from "../../shell/words.js";

interface Operand {
  readonly word: Word;
  /** It may be an option's value, or stand in any order with its neighbours. */
  readonly skippable: boolean;
  readonly isSubcommand: boolean;
  /** Every name that the program has for it. */
  readonly names?: readonly string[] | undefined;
}

/** A command apart from how it is spelt: its options as a set, and its other words in order. */
export interface CommandShape {
  readonly options: readonly { readonly option: GivenOption; readonly call: ParsedCall }[];
  readonly operands: readonly Operand[];
  readonly calls: readonly ParsedCall[];
}

/** Takes a parsed command apart. */
export function shapeOf(calls: readonly ParsedCall[]): CommandShape {
  const options: { option: GivenOption; call: ParsedCall }[] = [];
  const operands: Operand[] = [];
  for (const call of calls) {
    for (const option of call.options) options.push({ option, call });
    const { program } = call;
    const subcommand = program.subcommands ? subcommandIndex(call) : Number.POSITIVE_INFINITY;
    const anyOrder = program !== UNKNOWN_PROGRAM && !program.optionsFirst;
    const values = call.maybeValues.length > 0 ? new Set(call.maybeValues) : undefined;
    let hasName = false;
    call.operands.forEach((word, at) => {
      if (at > subcommand) return;
      const isSubcommand = at === subcommand;
      const skippable =
        (anyOrder && !isSubcommand) || values?.has(at) === true || mayBeOption(word);
      const isNamed = isSubcommand || (!program.subcommands && !hasName && !values?.has(at));
      hasName ||= isNamed;
      const names = isNamed || values?.has(at) ? namesOf(program, word) : undefined;
      operands.push({ word, skippable, isSubcommand, names });
    });
  }
  return { options, operands, calls };
}

/** `./x` and `a/../x` are `x` to a rule about a path. */
export function tidy(word: Word): Word {
  return /\.\/|\/\/|\/\.\.?$/.test(word) && !word.includes("://") ? posix.normalize(word) : word;
}

/** Whether text with unknown parts could turn out to match a wildcard pattern. */
export function couldMatch(pattern: string, text: Word): boolean {
  const digits = /^[\d*]+$/.test(pattern) ? text : text.replaceAll(unknown(Trust.number), "0");
  // A command that prints only digits may print none.
  const bare = text.replaceAll(unknown(Trust.number), "");
  if (bare !== text && bare !== "" && !bare.startsWith("/") && couldMatch(pattern, bare))
    return true;
  if (isKnown(digits)) return compileWildcard(pattern)(digits);
  const relative =
    digits[0] === unknown(Trust.relative) || digits[0] === unknown(Trust.relative, true);
  if (relative && pattern.startsWith("/") && !/[/]/.test(fillUnknown(digits, "")[0] ?? ""))
    return false;
  const filled = fillUnknown(digits, "*");
  if (!pattern.includes("*")) return compileWildcard(filled)(pattern);
  // Both have a wildcard or an unknown part, so only their starts and ends can conflict.
  const [fixed, known] = [pattern.split("*"), digits.split(MARKER)];
  const [head = "", tail = ""] = [fixed[0], fixed.at(-1)];
  const [start = "", end = ""] = [known[0], known.at(-1)];
  return (
    (head.startsWith(start) || start.startsWith(head)) && (tail.endsWith(end) || end.endsWith(tail))
  );
}

type WordTest = (word: Word) => boolean;

function compileWord(pattern: string): WordTest {
  const matches = compileWildcard(pattern);
  const tidied = tidy(pattern);
  const matchesTidied = tidied === pattern || tidied === "*" ? matches : compileWildcard(tidied);
  return (word) =>
    isKnown(word) ? matches(word) || matchesTidied(tidy(word)) : couldMatch(pattern, word);
}

type OperandTest = (operand: Operand) => boolean;

/** Only a whole alias counts: `install*` is not about `npm ci`, although that is `install-clean` too. */
function compileOperand(pattern: string): OperandTest {
  const matches = compileWord(pattern);
  const name = pattern.replace(/\*$/, "");
  return ({ word, names }) => matches(word) || names?.includes(name) === true;
}

type Given = CommandShape["options"][number];

function compileOption({ option: wanted, call: wantedCall }: Given): (given: Given) => boolean {
  const matchesName = compileWildcard(wanted.name);
  const matchesValue =
    wanted.spec && wanted.value !== undefined ? compileWord(wanted.value) : undefined;
  return ({ option, call }) => {
    // `git -C` and `git commit -C` are two options, but `npm --global` is one wherever it stands.
    const named =
      wanted.spec && option.spec
        ? option.name === wanted.name && (call.name === wantedCall.name || option.name.length > 2)
        : option.spellings.some(matchesName) ||
          (!option.spec &&
            option.name.length > 2 &&
            !call.program.syntax &&
            wanted.name.startsWith(option.name));
    return named && (matchesValue?.(option.value ?? "") ?? true);
  };
}

/**
 * Compiles the shape of a deny or ask. A command matches when it has the pattern's options, in any
 * order, position or spelling, and its other words in order. An unknown word is assumed to be
 * whatever is missing, as far as the known words leave that possible.
 */
export function compileShape(
  pattern: CommandShape,
  openEnded: boolean,
): (command: CommandShape) => boolean {
  const options = pattern.options.map(compileOption);
  const needsDashes = pattern.calls.some(({ beforeDashes }) => beforeDashes !== undefined);
  const leaf = pattern.calls.at(-1) as ParsedCall;
  const unlistedValues = [
    ...leaf.maybeValues
      .map((at) => leaf.operands[at] ?? "*")
      .filter(() => leaf.program === UNKNOWN_PROGRAM),
    ...pattern.options.flatMap(({ option }) => (option.spec ? [] : (option.value ?? []))),
  ];
  const floats = (word: string): boolean =>
    word !== "*" && (word.startsWith("*") || unlistedValues.includes(word));
  const words = pattern.operands.map(({ word }) => word);
  const floating = [...new Set([...words, ...unlistedValues])].filter(floats).map(compileWord);
  const steps = words.map((word) =>
    word === "*" || floats(word) ? undefined : compileOperand(word),
  );
  const namesOperands = pattern.operands.some(({ isSubcommand }) => !isSubcommand);

  /** Most commands differ in their first word, such as git's subcommand, and need no more work. */
  const matchesStart = (first: Operand | undefined): boolean =>
    !first || first.skippable || !isKnown(first.word) || (steps[0]?.(first) ?? true);

  function matchesInOrder(operands: readonly Operand[], without?: Operand): boolean {
    let reached = closed(steps, [true]);
    for (const operand of operands) {
      if (operand === without) continue;
      const { word, skippable } = operand;
      const next: boolean[] = [];
      reached.forEach((_, at) => {
        const step = steps[at];
        if (at === steps.length) {
          if (openEnded || (skippable && namesOperands) || maySplit(word)) next[at] = true;
          return;
        }
        if (!step || skippable || maySplit(word)) next[at] = true;
        // A word that splits can be several of the pattern's words.
        for (
          let onward = at;
          onward < steps.length && (steps[onward]?.(operand) ?? true);
          onward++
        ) {
          next[onward + 1] = true;
          if (!maySplit(word)) break;
        }
      });
      if (next.length === 0) return false;
      reached = closed(steps, next);
    }
    return reached[steps.length] === true;
  }

  return (command) => {
    if (!matchesStart(command.operands[0])) return false;
    const loose = command.calls.flatMap((call) => call.loose.filter(mayBeOption));
    const anyWords = loose.some(maySplit);
    const lastCall = command.calls.at(-1) as ParsedCall;
    // `git stash` alone is not `git stash --help`.
    if (!openEnded && options.length === 0 && !namesOperands && lastCall.options.length > 0)
      return false;
    const args = command.calls[0]?.args ?? [];
    const values = command.options.flatMap(({ option }) => option.value ?? []);
    if (!floating.every((test) => args.some(test) || values.some(test))) return false;
    const hasOptions =
      options.every((test) => command.options.some(test)) &&
      (!needsDashes || command.calls.some(({ beforeDashes }) => beforeDashes !== undefined));
    // What splits off an option's value lands among the operands.
    const operands =
      anyWords && loose.some((word) => word.startsWith("="))
        ? [...command.operands, ANY_OPERANDS]
        : command.operands;
    if (hasOptions || anyWords) return matchesInOrder(operands);
    // One unknown word can be the missing options, but then it is no operand.
    return loose.length > 8
      ? matchesInOrder(operands)
      : loose.some((word) =>
          matchesInOrder(
            operands,
            operands.find((operand) => operand.word === word),
          ),
        );
  };
}

const ANY_OPERANDS: Operand = {
  word: unknown(Trust.wild, true),
  skippable: true,
  isSubcommand: false,
};

/** A `*` may match no word at all. */
function closed(steps: readonly (OperandTest | undefined)[], reached: boolean[]): boolean[] {
  for (let at = 0; at < steps.length; at++) if (reached[at] && !steps[at]) reached[at + 1] = true;
  return reached;
}
