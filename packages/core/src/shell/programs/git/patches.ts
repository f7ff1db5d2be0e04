import { isKnown, mayBeChosenOption } from "../../words.js";
import type { Does, ProgramCall } from "../program.js";
import { pathOperands, readRevisionPaths, repositoryRoot } from "./pathspecs.js";

const PRINTS_LINES = `-p -U -c --cc --dd --binary --check --patch-with-raw --patch-with-stat
  --remerge-diff --diff-merges`.split(/\s+/);
const SUMMARIES = `-s --stat --numstat --shortstat --summary --compact-summary --dirstat --raw
  --name-only --name-status --quiet`.split(/\s+/);

/** Whether a call prints lines of the files that it names. Some commands do unless told not to. */
function showsPatch(call: ProgramCall, byDefault: boolean): boolean {
  return call.has(...PRINTS_LINES) || (byDefault && !call.has(...SUMMARIES));
}

/**
 * Git takes a command's own options out first, even where one stands as a value. In
 * `--grep -q --grep --output=f` that leaves the last word as an option.
 */
export function checkValues({ args, options }: ProgramCall, does: Does): void {
  const words = new Set(args);
  const doubtful = options.flatMap(({ value = "" }) =>
    words.has(value) && (value.startsWith("-") || mayBeChosenOption(value)) ? [value] : [],
  );
  if (doubtful.slice(1).some((value) => /^--(?:output|ext-diff)/.test(value) || !isKnown(value)))
    does.executes("values that git may take for options");
  for (const value of doubtful) if (/^-q*L/.test(value)) readRange(value, does);
}

function readRange(range: string, does: Does): void {
  does.reads(range.slice(range.lastIndexOf(":") + 1));
}

/** The files whose past contents `log` and its kin print. */
export function describeHistory(call: ProgramCall, does: Does): void {
  checkValues(call, does);
  readRevisionPaths(call, does);
  for (const range of call.values("-L")) readRange(range, does);
  if (call.name === "format-patch" || showsPatch(call, call.name === "show"))
    readNamedFiles(pathOperands(call, does), does);
}

function readNamedFiles(paths: readonly string[], does: Does): void {
  for (const path of paths) {
    const name = path.replace(/^:\//, () => `${repositoryRoot(does)}/`);
    if (!name.startsWith(":") && does.kindOf(name) !== "directory") does.reads(name);
  }
}

/** The files whose contents `diff` and its kin print. */
export function describeDiff(call: ProgramCall, does: Does): void {
  checkValues(call, does);
  if (!showsPatch(call, true)) return;
  readRevisionPaths(call, does);
  const paths = pathOperands(call, does);
  // A path outside the repository turns `--no-index` on.
  const isOutside = (path: string) =>
    does.resolve(path) !== undefined &&
    !`${does.resolve(path)}/`.startsWith(`${does.resolve(repositoryRoot(does))}/`);
  if (call.has("--no-index") || (paths.length === 2 && paths.some(isOutside))) {
    for (const path of call.operands) does.reads(path, { recursive: true });
    return;
  }
  readNamedFiles(paths, does);
}
