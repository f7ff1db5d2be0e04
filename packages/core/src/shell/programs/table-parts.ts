import { resolveLinks } from "../../file-system.js";
import { leastTrust, Trust, trustOf, unknown, type Word } from "../words.js";
import type { Does, Output, Program, ProgramCall } from "./program.js";

/** A file that cannot be named before the line runs. */
export const ANY_FILE: Word = unknown(Trust.wild);

/** One program under several names, which are separated by spaces. */
export function named(names: string, program: Program): Record<string, Program> {
  return Object.fromEntries(names.split(" ").map((name) => [name, program]));
}

/** Joins without normalising, because `..` after a link is not the folder before it. */
export function joinPath(folder: Word, path: Word): Word {
  if (folder === "" || path.startsWith("/")) return path;
  return folder.endsWith("/") ? folder + path : `${folder}/${path}`;
}

/** Leaves out `-`, which is standard input or output. */
export function filesAmong(words: readonly Word[]): Word[] {
  return words.filter((word) => word !== "-" && word !== "");
}

/** `-$n` is a count when `n` holds digits, and not a cluster of unknown options. */
export function withCount(args: readonly Word[]): Word[] {
  return args.map((word) => (word === `-${unknown(Trust.number)}` ? `-n${word.slice(1)}` : word));
}

/** With these, a name could be code in a sed or awk script. */
const PUNCTUATION = /["#$&;<>|{}]/;

/** The output of a program that prints names made from its arguments, trusted `atBest` so far. */
export function namesFrom(words: readonly Word[], atBest: Trust = Trust.plain): Output {
  return words
    .map((word) => (PUNCTUATION.test(word) ? Trust.wild : trustOf(word)))
    .reduce(leastTrust, atBest);
}

/** The output of a filter that prints whole lines of its input, unless it has one of these options. */
export function wholeLines(...unless: string[]): (call: ProgramCall) => Output | undefined {
  return (call) => (call.operands.length === 0 && !call.has(...unless) ? "input" : undefined);
}

const MAX_SETTINGS_BYTES = 1024 * 1024;

/** The text of a file of settings. Empty when there is none. */
export function readSmallFile(path: Word, does: Does): string {
  const absolute = does.kindOf(path) === "file" ? does.resolve(path) : undefined;
  const real = absolute && resolveLinks(does.fs, absolute);
  if (!real || (does.fs.stat(real)?.size ?? 0) > MAX_SETTINGS_BYTES) return "";
  try {
    return new TextDecoder().decode(does.fs.readFile(real));
  } catch {
    // The program could not read it either.
    return "";
  }
}

/** Describes a command that runs `git push` when it is given one of these options. */
export function pushesWith(...options: string[]): NonNullable<Program["describe"]> {
  return (call, does) => {
    if (call.has(...options)) does.runs(["git", "push"], { implied: true });
  };
}
