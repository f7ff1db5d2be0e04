import type { ParsedCall } from "../../programs/parse-arguments.js";
import { fillUnknown, mayBeChosenOption, Trust, unknown, type Word } from "../../words.js";
import { evaluateArithmetic } from "../arithmetic.js";
import { type Context, changed, type Line } from "../line.js";
import { difference, type ZshDifference } from "./difference.js";

const USE_BASH = "Leave that out, or run the line with bash -c '…'.";
const OWN_COMMAND = difference("has a command of its own with this name", USE_BASH);
const OWN_OPTION = difference("gives these arguments a meaning of its own", USE_BASH);
const CD = difference("goes to another folder", "Give a plain cd one folder.");
const SPECIAL_NAME = difference("gives this name a special meaning", "Choose another name.");
const ARITHMETIC = difference(
  "evaluates this value as arithmetic, where it can run commands",
  "Write the number out, or print it with %s.",
);

/** They run commands, touch files, set variables, or change how the rest of the line is read. */
const OWN_COMMANDS = `- autoload bye chdir disable emulate fc float foreach functions getln integer
  nocorrect noglob print private pushln repeat sched setopt unfunction unhash unsetopt vared zcompile
  zformat zmodload zparseopts zregexparse zstyle`.split(/\s+/);

/** Options of `set`, and of zsh itself, that change nothing about what a line touches or runs. */
const SHARED_OPTION =
  /^(?:[-+][acCeEfilmnsuvx]*o?|--(?:login|no-rcs|version|help)|pipefail|errexit|errtrace|nounset|xtrace|verbose|noclobber|noglob|allexport|monitor)$/;

function hasOwnOption(args: readonly Word[]): boolean {
  for (const [at, word] of args.entries()) {
    if (word === "--") break;
    const isOption = /^[-+]/.test(word) || /^[-+]\w*o$/.test(args[at - 1] ?? "");
    if (!isOption) return mayBeChosenOption(word);
    if (!SHARED_OPTION.test(word)) return true;
  }
  return false;
}

type Check = (call: ParsedCall) => ZshDifference | false;

const ownOptions =
  (...options: string[]): Check =>
  (call) =>
    call.operands.length > 0 && call.has(...options) && OWN_OPTION;
const declaration = ownOptions("-T", "-E", "-F", "-L", "-R", "-Z", "-m");
const changeFolder: Check = ({ args, operands }) =>
  (operands.length > 1 || args.some((word) => /^-\d/.test(word))) && CD;

const CHECKS: ReadonlyMap<string, Check> = new Map([
  ...OWN_COMMANDS.map((name): [string, Check] => [name, () => OWN_COMMAND]),
  ...Object.entries<Check>({
    cd: changeFolder,
    pushd: changeFolder,
    // It runs the program of that name, never the builtin.
    command: ({ options, operands: [name = ""] }) =>
      options.length === 0 && /^(?:cd|pushd|popd|eval|exit)$/.test(name) && OWN_OPTION,
    set: ({ args }) => hasOwnOption(args) && OWN_OPTION,
    hash: ({ operands }) =>
      operands.some((word) => fillUnknown(word, "=").includes("=")) && OWN_OPTION,
    alias: ownOptions("-g", "-s"),
    unset: ownOptions("-m"),
    // `read name?prompt` sets `name`.
    read: (call) =>
      (call.has("-A", "-k", "-z") || call.operands.some((word) => word.includes("?"))) &&
      OWN_OPTION,
    declare: declaration,
    typeset: declaration,
    local: declaration,
    readonly: declaration,
    export: (call) => declaration(call) || ownOptions("-i")(call),
  }),
]);

/** The arguments of `printf` that its format takes for numbers. */
function printedNumbers({ operands: [format = "", ...args] }: ParsedCall): readonly Word[] {
  if (format.includes(unknown(Trust.wild)) || /%[^a-zA-Z%]*[*$]/.test(format)) return args;
  const directives = format.replaceAll("%%", "").match(/%[^a-zA-Z%]*[a-zA-Z]/g) ?? [];
  return args.filter((_, at) => /[^sbqc]$/.test(directives[at % directives.length] ?? ""));
}

const allArguments = ({ args }: ParsedCall): readonly Word[] => args;
const afterDashT = ({ args }: ParsedCall): readonly Word[] =>
  args.filter((_, at) => args[at - 1] === "-t");

/** The arguments that zsh evaluates as arithmetic, where bash only accepts digits. */
const NUMBERS: ReadonlyMap<string, (call: ParsedCall) => readonly Word[]> = new Map(
  Object.entries({
    printf: printedNumbers,
    exit: allArguments,
    return: allArguments,
    shift: allArguments,
    break: allArguments,
    continue: allArguments,
    test: afterDashT,
    "[": afterDashT,
    read: (call: ParsedCall) => call.values("-t"),
  }),
);

/** Evaluates a value as zsh does. Digits and values from the environment are harmless. */
export function evaluateInZsh(line: Line, value: Word, source: string, context: Context): void {
  const isChosen = [Trust.relative, Trust.plain, Trust.wild].some(
    (trust) => value.includes(unknown(trust)) || value.includes(unknown(trust, true)),
  );
  if ((isChosen || /[A-Za-z_]/.test(value)) && line.readsAsZsh(ARITHMETIC, source, context))
    evaluateArithmetic(line, value, source, context);
}

/** Notes how zsh's own commands differ from bash's. */
export function checkCall(line: Line, call: ParsedCall, source: string, context: Context): void {
  const found = CHECKS.get(call.name)?.(call);
  if (found) line.cannotFollow(found, source, context);
  for (const value of NUMBERS.get(call.name)?.(call) ?? [])
    evaluateInZsh(line, value, source, context);
}

/** Notes the options that change how a zsh that the line starts reads its script. */
export function checkStart(line: Line, call: ParsedCall, source: string, context: Context): void {
  const options = call.args.slice(0, call.args.length - call.operands.length);
  if (hasOwnOption(options)) line.cannotFollow(OWN_OPTION, source, changed(context, { zsh: true }));
}

/** zsh calls functions of these names by itself. */
const HOOK =
  /^(?:chpwd|precmd|preexec|periodic|zshexit|zsh_directory_name|command_not_found_handler|TRAP[A-Z0-9]+)$/;

/** Notes a function that zsh would call when bash does not. */
export function checkFunction(line: Line, name: string, context: Context): void {
  if (HOOK.test(name)) line.cannotFollow(SPECIAL_NAME, `${name}()`, context);
}

const SPECIAL_VARIABLE =
  /^(?:cdpath|module_path|(?:READ)?NULLCMD|ARGV0|STTY|ZDOTDIR|TMPPREFIX|PROMPT4|(?:chpwd|precmd|preexec|periodic|zshexit|zsh_directory_name)_functions)$/;
/** zsh's tables of commands and options. Setting one to a string is only an error. */
const SPECIAL_TABLE =
  /^(?:commands|options|dirstack|nameddirs|mapfile|(?:dis_)?(?:functions|[gs]?aliases))$/;
const INTEGER_VARIABLE =
  /^(?:COLUMNS|LINES|SHLVL|HISTSIZE|SAVEHIST|LISTMAX|LOGCHECK|KEYTIMEOUT|MAILCHECK|FUNCNEST|ERRNO|E?GID|TRY_BLOCK_\w+|ZLE_RPROMPT_INDENT)$/;

/** Notes a variable that zsh acts on when it is set. */
export function checkVariable(
  line: Line,
  name: string,
  values: readonly Word[],
  source: string,
  context: Context,
): void {
  const { variables } = line.state;
  const setsTable =
    SPECIAL_TABLE.test(name) &&
    (variables.isArray(name) || variables.associative.has(name) || source.includes("=("));
  if (setsTable || SPECIAL_VARIABLE.test(name)) line.cannotFollow(SPECIAL_NAME, source, context);
  if (INTEGER_VARIABLE.test(name))
    for (const value of values) evaluateInZsh(line, value, source, context);
}
