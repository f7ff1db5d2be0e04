import { isKnown, Trust, unknown, type Word } from "../words.js";
import { listOptions } from "./option-lists.js";
import type { GivenOption, OptionSpec, Program, ProgramCall } from "./program.js";

type ListedOption = Required<Pick<GivenOption, "name" | "spellings" | "spec">>;

const listed = new WeakMap<Program, ReadonlyMap<string, ListedOption>>();

/** A program's options under each of their spellings. */
export function optionsOf(program: Program): ReadonlyMap<string, ListedOption> {
  const known = listed.get(program);
  if (known) return known;
  const options = new Map<string, ListedOption>();
  for (const [key, spec] of listOptions(program.options)) {
    const spellings = key.split(" ");
    for (const spelling of spellings)
      options.set(spelling, { name: spellings.at(-1) ?? key, spellings, spec });
  }
  listed.set(program, options);
  return options;
}

const aliasMaps = new Map<string, ReadonlyMap<string, readonly string[]>>();

/** Every name of a subcommand that has several, the full one first. */
export function namesOf({ aliases }: Program, word: Word): readonly string[] | undefined {
  if (aliases === undefined) return undefined;
  let map = aliasMaps.get(aliases);
  if (!map) {
    const groups = aliases.split(",").map((group) => group.trim().split(/\s+/));
    map = new Map(groups.flatMap((names) => names.map((name) => [name, names] as const)));
    aliasMaps.set(aliases, map);
  }
  return map.get(word);
}

const subcommandMaps = new WeakMap<object, ReadonlyMap<string, Program>>();

/** A listed subcommand, under any of its names. */
export function subcommandOf(program: Program, word: Word): Program | undefined {
  const { subcommands } = program;
  if (!subcommands) return undefined;
  // A word from the line is found sooner in a map than among an object's keys.
  let map = subcommandMaps.get(subcommands);
  if (!map) {
    map = new Map(Object.entries(subcommands));
    subcommandMaps.set(subcommands, map);
  }
  const listed = map.get(word);
  const fullName = listed ? undefined : namesOf(program, word)?.[0];
  return fullName === undefined ? listed : (map.get(fullName) ?? UNKNOWN_PROGRAM);
}

/** Whether an option writes or executes. */
export function isRisky({ value, writes, executes }: OptionSpec): boolean {
  return writes || executes || value === "write" || value === "edit" || value === "script";
}

/** Prefers a risky match, since an abbreviation that is ambiguous here may not be in another version. */
function findAbbreviated(
  options: ReadonlyMap<string, ListedOption>,
  prefix: string,
): ListedOption | undefined {
  let found: ListedOption | undefined;
  for (const spelling of options.keys()) {
    if (spelling.length <= prefix.length || !spelling.startsWith(prefix)) continue;
    const option = options.get(spelling) as ListedOption;
    if (isRisky(option.spec)) return option;
    found ??= option;
  }
  return found;
}

/** Parsed arguments, with what only the analysis and the verdict need. */
export class ParsedCall implements ProgramCall {
  readonly options: GivenOption[] = [];
  readonly operands: Word[] = [];
  beforeDashes: number | undefined;
  /** The operands that follow an unlisted option, and so may be its value. */
  readonly maybeValues: number[] = [];
  /** For each option, the indices of its first word and of the word after its last. */
  readonly spans: [number, number][] = [];
  /** The words with unknown parts that stand where an option could, or that may split. */
  readonly loose: Word[] = [];
  readonly args: readonly Word[];

  constructor(
    readonly program: Program,
    readonly name: string,
    args: readonly Word[],
    readonly parent?: ParsedCall,
  ) {
    this.args = program.normalize?.(args) ?? args;
    const stopsAtOperand = program.optionsFirst || program.subcommands !== undefined;
    let open = true;
    let afterUnlisted = false;
    for (let at = 0; at < this.args.length; at++) {
      const word = this.args[at] as Word;
      if (open && word === "--") {
        open = false;
        this.beforeDashes = this.operands.length;
      } else if (open && word.length > 1 && word.startsWith("-")) {
        at = this.#readOptions(word, at);
        const last = this.options[this.options.length - 1];
        afterUnlisted = !last?.spec && last?.value === undefined;
      } else {
        if (afterUnlisted) this.maybeValues.push(this.operands.length);
        if (open && !isKnown(word)) this.loose.push(word);
        // The value of an unlisted option must not pass for the subcommand.
        const isValue = afterUnlisted && program.subcommands && !subcommandOf(program, word);
        if (stopsAtOperand && !isValue) open = false;
        this.operands.push(word);
        afterUnlisted = false;
      }
    }
  }

  has(...spellings: string[]): boolean {
    return this.options.some((option) => isSpelt(option, spellings));
  }

  values(...spellings: string[]): Word[] {
    const values: Word[] = [];
    for (const option of this.options) {
      if (option.value !== undefined && isSpelt(option, spellings)) values.push(option.value);
    }
    return values;
  }

  /** Reads the option or cluster at `start`, and returns the index of its last word. */
  #readOptions(word: Word, start: number): number {
    const options = optionsOf(this.program);
    const { syntax = "gnu" } = this.program;
    if (word.startsWith("--") || syntax === "words") {
      const equals = word.indexOf("=");
      const name = equals < 0 ? word : word.slice(0, equals);
      const option =
        options.get(name) ??
        (syntax === "words" ? options.get(name.slice(1)) : undefined) ??
        (syntax === "gnu" ? findAbbreviated(options, name) : undefined);
      return this.#add(option, name, equals < 0 ? undefined : word.slice(equals + 1), start);
    }
    for (let at = 1; at < word.length; at++) {
      const name = word.length === 2 ? word : `-${word[at]}`;
      const option = options.get(name);
      if (option?.spec.value)
        return this.#add(option, name, word.slice(at + 1) || undefined, start);
      this.#add(option, name, undefined, start);
    }
    return start;
  }

  #add(
    option: ListedOption | undefined,
    written: string,
    attached: Word | undefined,
    start: number,
  ): number {
    let end = start;
    let value = attached;
    if (option?.spec.value && !option.spec.optional && value === undefined)
      value = this.args[++end];
    const extra = option?.spec.extra;
    const rest = extra ? this.args.slice(end + 1, end + 1 + extra) : undefined;
    end += extra ?? 0;
    this.options.push({
      name: option?.name ?? written,
      spellings: option?.spellings ?? [written],
      spec: option?.spec,
      value,
      rest,
    });
    this.spans.push([start, end + 1]);
    if (!isKnown(written)) this.loose.push(unknown(Trust.wild));
    // The value is no option, which the `=` shows, but a word that splits off it may be one.
    for (const word of rest ? [value, ...rest] : [value])
      if (word && !isKnown(word)) this.loose.push(`=${word}`);
    return end;
  }
}

function isSpelt({ spellings }: GivenOption, wanted: readonly string[]): boolean {
  return spellings.some((spelling) => wanted.includes(spelling));
}

/** A program that the table does not have. */
export const UNKNOWN_PROGRAM: Program = { syntax: "exact" };

/** Parses a command: the program's call, then that of each subcommand. */
export function parseCommand(program: Program, name: string, args: readonly Word[]): ParsedCall[] {
  const calls: ParsedCall[] = [];
  let call: ParsedCall | undefined = new ParsedCall(program, name, args);
  while (call) {
    calls.push(call);
    call = parseSubcommand(call);
  }
  return calls;
}

/** The index of the operand that names a call's subcommand. */
export function subcommandIndex({ program, operands, maybeValues }: ParsedCall): number {
  if (maybeValues.length === 0) return 0;
  const at = operands.findIndex(
    (word, index) => maybeValues[index] !== index || subcommandOf(program, word),
  );
  return at >= 0 && subcommandOf(program, operands[at] as Word) ? at : 0;
}

function parseSubcommand(call: ParsedCall): ParsedCall | undefined {
  if (!call.program.subcommands || call.operands.length === 0) return undefined;
  const at = subcommandIndex(call);
  const word = call.operands[at] as Word;
  const name = namesOf(call.program, word)?.[0] ?? word;
  const program = subcommandOf(call.program, name);
  return new ParsedCall(program ?? UNKNOWN_PROGRAM, name, call.operands.slice(at + 1), call);
}
