import { afterRunVerb } from "../programs/argument-hints.js";
import {
  isRisky,
  optionsOf,
  type ParsedCall,
  parseCommand,
  UNKNOWN_PROGRAM,
} from "../programs/parse-arguments.js";
import type { Input, Program, Role } from "../programs/program.js";
import { programName } from "../programs/program-names.js";
import { isKnown, mayBeChosenOption, mayBeOption, maySplit, Trust, type Word } from "../words.js";
import { BUILTINS } from "./builtins.js";
import { CallRecorder } from "./call-recorder.js";
import { isZsh } from "./dialects.js";
import type { ShellCommand } from "./effects.js";
import { exactOutput } from "./exact-output.js";
import { foundAtKnownPaths, listedBy } from "./found-names.js";
import { ANY_OUTPUT, type Context, type Line, type Outcome, REST_OF_SCRIPT, stay } from "./line.js";
import { checkSharedLines, numberedBy, numbersFrom } from "./numbers.js";
import { noteVariable } from "./set-variable.js";
import { isHarmless } from "./variables.js";
import { checkCall, checkStart } from "./zsh/builtins.js";

const TAKES_SOME_INPUT = /^(?:read|mapfile|readarray|head|dd|sed|grep|od)$/;

/** Looks a command up in a table and parses it. */
export function parseWords(
  programs: Line["state"]["programs"],
  words: readonly Word[],
): ParsedCall[] {
  const name = programName(words[0] ?? "");
  const program = BUILTINS.get(name)?.program ?? programs(name);
  return parseCommand(program ?? UNKNOWN_PROGRAM, name, words.slice(1));
}

/** Records a command and all that the table says it does. `literal`: no word came from a glob. */
export function runCommand(
  line: Line,
  words: readonly Word[],
  settings: readonly Word[],
  source: string,
  context: Context,
  literal = true,
): Outcome {
  const first = words[0] ?? "";
  const calls = parseWords(line.state.programs, words);
  const top = calls[0] as ParsedCall;
  const leaf = calls[calls.length - 1] as ParsedCall;
  const builtin = first === top.name ? BUILTINS.get(first) : undefined;
  // `IFS= read` changes nothing but that one read.
  const lasting = settings.filter((setting) => !(first === "read" && setting.startsWith("IFS=")));
  const command: ShellCommand = {
    source,
    words,
    variables: lasting.filter((setting) => !isHarmless(setting)),
    calls,
    runner: context.runner,
    implied: context.implied === true || context.guess === true,
    mayRepeat: line.repeating > 0,
    found: context.found && foundAtKnownPaths(words, context),
    glue: false,
    executes: [],
    hidesOption: false,
  };
  line.effects.commands.push(command);
  if (context.zsh && first === top.name) checkCall(line, top, source, context);
  if (isZsh(top.name)) checkStart(line, top, source, context);
  if (!isKnown(top.name) || maySplit(first))
    line.addUnknown("a program that is known only at run time", source, context);
  for (const setting of lasting) {
    const equals = setting.indexOf("=");
    noteVariable(line, setting.slice(0, equals), [setting.slice(equals + 1)], source, context);
  }

  const does = new CallRecorder(line, command, context, (inner, variables, innerContext) => {
    line.spend(1 + inner.length);
    return runCommand(line, inner, variables, source, innerContext, literal);
  });
  for (const call of calls) applyProgram(call, does, command);
  if (calls.length > 1) command.plainWords ??= withFullNames(words, calls);
  if (context.input === REST_OF_SCRIPT && TAKES_SOME_INPUT.test(top.name) && !does.touches)
    does.runsUnknown("what is left of a script after a command has read from it");
  if (context.input?.numbered) checkSharedLines(top, does, builtin !== undefined);
  if (first === "read")
    does.separators = settings.findLast((setting) => setting.startsWith("IFS="))?.slice(4);
  const { followsValues } = line.state.variables;
  const exactly = followsValues && first === top.name ? exactOutput(top, does) : undefined;
  let outcome =
    builtin?.run?.(top, does) ?? stay(context, outputOf(leaf, does, first === top.name));
  if (exactly || outcome.output.exactly)
    outcome = { ...outcome, output: { ...outcome.output, exactly } };

  const harmless =
    first === top.name && !does.touches && command.executes.length + command.variables.length === 0;
  command.glue =
    harmless && (builtin?.isGlue?.(top, does, literal) ?? isGlue(leaf, does, !builtin));
  // A function of this name may print anything.
  return line.functions.has(first) ? { ...outcome, output: ANY_OUTPUT } : outcome;
}

function applyProgram(call: ParsedCall, does: CallRecorder, command: ShellCommand): void {
  const { program, options, operands } = call;
  const seenThrough: [number, number][] = [];
  // A change of folder counts for the whole call, wherever it stands.
  options.forEach(({ spec, value, spellings }, at) => {
    const span = call.spans[at] as [number, number];
    // In a cluster, the word holds other options too.
    const alone = spec?.harmless && spellings.includes(call.args[span[0]]?.split("=")[0] ?? "");
    const moves = spec?.value === "chdir" && value !== undefined;
    const harmless = spec?.harmless && !call.parent && (!moves || does.isInProject(value));
    if (harmless && alone) seenThrough.push(span);
    if (moves) does.worksIn(value);
  });
  if (seenThrough.length > 0) {
    const dropped = new Set(seenThrough.flatMap(([start, end]) => [start, end - 1]));
    command.plainWords = [command.words[0] ?? "", ...call.args.filter((_, at) => !dropped.has(at))];
  }
  for (const { name, spec, value } of options) {
    if (spec?.executes) does.executes(name);
    if (spec?.value && spec.value !== "chdir" && value !== undefined)
      applyRole(spec.value, value, does, name);
  }
  const roles = program.subcommands ? undefined : program.operands;
  if (roles?.length) {
    operands.forEach((operand, at) => {
      applyRole(roles[Math.min(at, roles.length - 1)] as Role, operand, does);
    });
  }
  program.describe?.(call, does);
  const { reaches } = program;
  if (reaches) does.mayReach(() => reaches(call, does));
  if (program === UNKNOWN_PROGRAM) {
    noteMentions(call, does);
    const args = call.parent ? afterRunVerb(call.name, call.args) : call.args;
    if (args.length > 0) does.mayRun(args);
  }
  const { remote, guess } = does.context;
  if (!remote && !guess && call.loose.some(mayBeChosenOption) && hasRisks(program))
    command.hidesOption = true;
}

/** The words with each alias of a subcommand written out. Undefined when they hold none. */
function withFullNames(words: readonly Word[], calls: readonly ParsedCall[]): Word[] | undefined {
  let full: Word[] | undefined;
  for (let at = 1; at < calls.length; at++) {
    const { name, parent } = calls[at] as ParsedCall;
    if (parent?.options.length !== 0 || parent.beforeDashes !== undefined) break;
    if (name !== words[at]) full = (full ?? words).with(at, name);
  }
  return full;
}

function applyRole(role: Role, word: Word, does: CallRecorder, via?: string): void {
  if (role === "read" || role === "edit") does.reads(word);
  if ((role === "write" && (word !== "-" || !via)) || role === "edit") does.writes(word, { via });
  if (role === "list") does.lists(word);
  if (role === "url") does.reaches(word);
  if (role === "script") does.runsScript(word, { via });
  if (role === "chdir") does.worksIn(word);
}

function noteMentions(
  { operands, options }: ParsedCall,
  { line, command, context }: CallRecorder,
): void {
  if (!isKnown(context.cwd) || context.remote) return;
  for (const path of [...operands, ...options.map(({ value }) => value)]) {
    if (!path || line.resolve(path, context.cwd) === undefined) continue;
    line.effects.files.push({
      source: command.source,
      use: { access: "read", path, cwd: context.cwd },
      certainty: "mention",
    });
  }
}

function hasRisks(program: Program): boolean {
  return (
    program.risky === true || [...optionsOf(program).values()].some(({ spec }) => isRisky(spec))
  );
}

function outputOf(call: ParsedCall, does: CallRecorder, isOnPath: boolean): Input {
  const numbers =
    isOnPath && does.line.state.variables.followsValues ? numbersFrom(call, does) : undefined;
  if (numbers && !call.loose.some(mayBeChosenOption)) return numbers;
  const { prints } = call.program;
  const output = typeof prints === "function" ? prints(call) : prints;
  if (output === undefined || !isOnPath || call.loose.some(mayBeChosenOption))
    return { trust: Trust.wild, found: does.found };
  const relative = output === Trust.plain && does.found?.every((files) => files.relative);
  // git also lists files that are no longer on disk.
  const among = call.parent ? undefined : (does.found ?? listedBy(call));
  if (output !== "input")
    return { trust: relative ? Trust.relative : output, found: does.found, among };
  // A filter may drop lines, so what was found before it is no longer all touched.
  if (does.touches) return ANY_OUTPUT;
  if (does.ran || !does.input) return { trust: does.ran?.output.trust ?? Trust.wild };
  const { trust } = does.input;
  // `tr` takes characters out of the lines.
  if (call.name === "tr") return { trust };
  const separator = numberedBy(does);
  return { trust, among: does.input.among, numbered: separator ? { separator } : undefined };
}

function isGlue(call: ParsedCall, does: CallRecorder, isProgram: boolean): boolean {
  const { glue = false } = call.program;
  // A filter that reads a file is no glue, and an unknown word may name one.
  const isFilter = isProgram && !does.ran;
  if (isFilter && (does.input?.redirected || call.loose.some(mayBeOption))) return false;
  return typeof glue === "function" ? glue(call) : glue;
}
