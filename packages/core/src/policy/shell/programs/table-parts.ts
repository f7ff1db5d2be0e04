import { Trust, trustOf, unknown, type Word } from "../words.js";
import type { OptionSpec, Output, Program, ProgramCall, Role } from "./program.js";

type Options = NonNullable<Program["options"]>;

/** A file that cannot be named before the line runs. */
export const ANY_FILE: Word = unknown(Trust.wild);

/** An option whose value is attached or left out. */
export const OPTIONAL: OptionSpec = { value: "text", optional: true };

/** Gives one meaning to several options, which are separated by commas. */
export function each(meaning: OptionSpec | Role | "flag", list: string): Options {
  return Object.fromEntries(list.split(", ").map((spellings) => [spellings, meaning]));
}

/** Options that take no value, and options whose value no rule is about. */
export function simple(flags: string, texts = ""): Options {
  return { ...(flags && each("flag", flags)), ...(texts && each("text", texts)) };
}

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

/** The output of a program that prints names made from its arguments. */
export function namesFrom(words: readonly Word[]): Output {
  return words.reduce<Trust>((trust, word) => Math.max(trust, trustOf(word)) as Trust, Trust.plain);
}

/** The output of a filter that prints whole lines of its input, unless it has one of these options. */
export function wholeLines(...unless: string[]): (call: ProgramCall) => Output | undefined {
  return (call) => (call.operands.length === 0 && !call.has(...unless) ? "input" : undefined);
}
