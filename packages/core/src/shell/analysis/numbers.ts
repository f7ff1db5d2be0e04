import { type ParsedCall, UNKNOWN_PROGRAM } from "../programs/parse-arguments.js";
import type { Input } from "../programs/program.js";
import { isKnown, mayBeChosenOption, maySplit, Trust, type Word } from "../words.js";
import type { CallRecorder } from "./call-recorder.js";

type Prints = (call: ParsedCall, does: CallRecorder) => Input | undefined;

const DIGITS: Input = { trust: Trust.number };
const numbered = (separator: string): Input => ({ trust: Trust.wild, numbered: { separator } });
/** With only these, a search of one file starts each line with its number. */
const KEEPS_NUMBER_FIRST =
  /^--(?:line-number|no-filename|ignore-case|invert-match|(?:\w+-)?regexp|fixed-strings|max-count|text|no-messages|only-matching|smart-case)$/;
const FIRST_FIELD = /^\s*(?:NR\s*==\s*\d+\s*)?\{\s*print\s*\$1\s*(?:;\s*exit\s*)?;?\s*\}\s*$/;
const LINE_NUMBER =
  /^\s*(?:END|\/(?:[^/\\[]|\\.)*\/)\s*\{\s*print\s+F?NR\s*(?:\+\s*\d+\s*)?(?:;\s*exit\s*)?;?\s*\}\s*$/;
/** The options of curl that add nothing to what it prints. */
const KEEPS_QUIET = /^(?:-[dfHkLmosSwX]|--connect-timeout|--max-time)$/;
const LEAVES_INPUT = /^(?:basename|dirname|date|ls|mkdir|rm|sleep|stat|touch)$/;

const hasOnly = ({ options }: ParsedCall, names: RegExp): boolean =>
  options.every(({ name }) => names.test(name));

/** What follows the number at the start of each line of a command's input. */
export function numberedBy({ input, line }: CallRecorder): string | undefined {
  return input?.numbered && !line.state.variables.may("read part of a numbered line")
    ? input.numbered.separator
    : undefined;
}

function search(call: ParsedCall, does: CallRecorder): Input | undefined {
  const [pattern] = [...call.values("-e"), ...call.operands];
  const paths = call.operands.slice(call.has("-e") ? 0 : 1);
  if (!hasOnly(call, KEEPS_NUMBER_FIRST) || call.args.some(maySplit)) return undefined;
  // rg names the files of a folder, and grep those that are not alone.
  const isOneFile =
    call.has("--no-filename") ||
    (call.name === "rg"
      ? paths.length === 1 && does.kindOf(paths[0] as Word) === "file"
      : paths.length <= 1);
  if (!isOneFile) return undefined;
  if (call.has("-n")) return numbered(":");
  const findsDigits =
    call.has("-o") &&
    !call.has("-F", "-v") &&
    call.values("-e").length <= 1 &&
    /^\^?\[0-9\](?:\\?\+|\*|\[0-9\]\*)\$?$/.test(pattern ?? "") &&
    (call.name !== "grep" || !pattern?.includes("]+") || call.has("-E", "-P"));
  return findsDigits ? DIGITS : undefined;
}

function awk(call: ParsedCall, does: CallRecorder): Input | undefined {
  const [script = "", ...files] = call.operands;
  const separators = call.values("-F");
  if (call.options.length !== separators.length || !isKnown(script)) return undefined;
  // An operand such as `ORS=x` changes what is printed.
  if (LINE_NUMBER.test(script))
    return files.every((file) => isKnown(file) && !file.includes("=")) ? DIGITS : undefined;
  const isFirst = files.length === 0 && FIRST_FIELD.test(script);
  const after = numberedBy(does);
  const splitsThere = call.has("-F")
    ? separators.at(-1) === after
    : after === " " || after === "\t";
  return isFirst && splitsThere ? DIGITS : undefined;
}

function cut(call: ParsedCall, does: CallRecorder): Input | undefined {
  const [separator = "\t"] = call.values("-d");
  const isFirst =
    call.operands.length === 0 &&
    call.options.length === (call.has("-d") ? 2 : 1) &&
    call.values("-f")[0] === "1";
  return isFirst && separator === numberedBy(does) ? DIGITS : undefined;
}

function sed({ args, options }: ParsedCall, does: CallRecorder): Input | undefined {
  if (args.length === 1 && args[0] === "s/:.*//")
    return numberedBy(does) === ":" ? DIGITS : undefined;
  const [quiet, script = ""] = args;
  const printsNumbers = isKnown(script) && /^(?:\$|\/[^/\\[\n]*\/)=$/.test(script);
  return quiet === "-n" && options.length === 1 && printsNumbers ? DIGITS : undefined;
}

/** For a program whose arguments, joined, say all. */
const given =
  (pattern: RegExp, output: Input): Prints =>
  ({ args }) =>
    pattern.test(args.join("\n")) && !args.some(maySplit) ? output : undefined;

function jq(call: ParsedCall): Input | undefined {
  const isLength = /^(?:[\w.[\] ]+\| *)?length$/.test(call.operands[0] ?? "");
  return isLength && hasOnly(call, /^--(?:raw-output|slurp)$/) ? DIGITS : undefined;
}

/** With the body thrown away, only the status is left. */
function curl(call: ParsedCall): Input | undefined {
  const printsStatus =
    call.operands.length === 1 &&
    !call.args.some(maySplit) &&
    call.values("-o").join() === "/dev/null" &&
    /^%\{(?:http|response)_code\}(?:\\n)?$/.test(call.values("-w").join());
  return printsStatus &&
    call.options.every(({ spellings }) => spellings.some((name) => KEEPS_QUIET.test(name)))
    ? DIGITS
    : undefined;
}

const PRINTS = new Map<string, Prints>([
  ["grep", search],
  ["egrep", search],
  ["rg", search],
  ["awk", awk],
  ["cut", cut],
  ["sed", sed],
  ["jq", jq],
  ["curl", curl],
  ["stat", given(/^-f%[mz]\n[^-\n][^\n]*$/, DIGITS)],
  ["id", given(/^-[ug]$/, DIGITS)],
  ["lsof", given(/^(?:-ti|-t\n-i)\n?(?:tcp)?:\d+(?:\n-sTCP:LISTEN)?$/, DIGITS)],
  ["sysctl", given(/^-n\nhw\.(?:ncpu|logicalcpu|physicalcpu|memsize)$/, DIGITS)],
  ["tr", given(/^-(?:dc|cd)\n(?:0-9|\[:digit:\])$/, DIGITS)],
  ["wc", given(/^-[lwcm]+(?:\n[^-\n][^\n]*)+$/, numbered(" "))],
  ["du", given(/^-s[bkm]?\n[^-\n][^\n]*$/, numbered("\t"))],
  // With no command, it takes off the padding that macOS adds.
  [
    "xargs",
    ({ args }, { input }) =>
      args.length === 0 && input?.trust === Trust.number ? DIGITS : undefined,
  ],
]);

/** The output of a call that prints numbers, or lines that start with one. */
export function numbersFrom(call: ParsedCall, does: CallRecorder): Input | undefined {
  return call.parent ? undefined : PRINTS.get(call.name)?.(call, does);
}

/**
 * Notes a command that shares numbered lines with others and may stop in the middle of one. The
 * next `read` would then take any text for the number.
 */
export function checkSharedLines(call: ParsedCall, does: CallRecorder, isBuiltin: boolean): void {
  const { input, context, line } = does;
  if (input?.numbered?.depth === context.depth && !line.functions.has(call.name)) return;
  const namesItsFiles =
    does.touches &&
    call.program !== UNKNOWN_PROGRAM &&
    call.program.glue !== undefined &&
    !call.args.some(
      (word) => word === "-" || /^\/+(?:dev|proc)\//.test(word) || mayBeChosenOption(word),
    );
  const isWhole = isBuiltin
    ? !/^(?:read|mapfile|readarray)$/.test(call.name) || hasOnly(call, /^-r$/)
    : namesItsFiles || LEAVES_INPUT.test(call.name);
  if (!isWhole) line.state.variables.does("read part of a numbered line");
}
