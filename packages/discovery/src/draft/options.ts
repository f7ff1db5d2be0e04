import { isSafe } from "./safe-text.js";

/** An option with no value attached. */
export const OPTION = /^(?:--[a-z][a-z-]*|-[a-zA-Z]{1,2})$/;

const SECRET_OPTION = /token|key|secret|pass|auth|cred|header|user/i;
const SETTING = /^((?:-[DP])?[A-Za-z_][\w.]*=).*/s;
const TAKES_VALUE =
  /^(?:-[pwFCfn]|--(?:with|from|package|python|extra|group|project|directory|filter|cwd|prefix|file|profile|region|context|namespace))$/;

/** The pattern for any arguments that start with this option. */
export function optionPattern(word: string): string {
  const [name = ""] = word.split("=", 1);
  if (!isSafe(name, OPTION)) return /^-[a-zA-Z]/.test(word) ? `${word.slice(0, 2)}*` : "-*";
  return name === word ? `${name} *` : `${name}=*`;
}

/** Whether the word at an index is neither an option, an option's value nor a setting. */
export function isOperand(args: readonly string[], at: number): boolean {
  const word = args[at] ?? "";
  return !/^[-+]|^\d+$/.test(word) && !SETTING.test(word) && !TAKES_VALUE.test(args[at - 1] ?? "");
}

/**
 * The words before a subcommand. They are written out, since a `*` there could hide another
 * subcommand, except for the value of a setting. Undefined when one may be private.
 */
export function leadingOptions(words: readonly string[]): readonly string[] | undefined {
  const isPlain = (word: string) =>
    SETTING.test(word)
      ? isSafe(word.replace(SETTING, "$1"), SETTING)
      : isSafe(word, /^(?!\/)[\w@.+/:=-]+$/) &&
        !SECRET_OPTION.test(word) &&
        !/=\/|\w@|:\/\//.test(word);
  return words.every(isPlain) ? words.map((word) => word.replace(SETTING, "$1*")) : undefined;
}
