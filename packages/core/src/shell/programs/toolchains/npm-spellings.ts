import { mayBeChosenOption, type Word } from "../../words.js";
import { optionsOf } from "../parse-arguments.js";
import type { Program } from "../program.js";

/** Of the listed options, these go without a value when an option follows. */
const YIELDING = ["--tag", "--pack-destination"];

/** Rewrites the loose spellings of options that npm's parser takes, and pnpm's with it. */
export function respellOptions(program: Program, args: readonly Word[]): Word[] {
  const end = args.includes("--") ? args.indexOf("--") : args.length;
  const listed = [...optionsOf(program).keys()];
  return args.map((word, at) => {
    // Any number of dashes will do, and `no-` does not stop these two from taking a value.
    const [, name, value = ""] =
      /^-+(?:(?:no-)+(?=scr|node-o))?([a-z][\w.-]+)(=.*)?$/is.exec(word) ?? [];
    const long = `--${name}`;
    if (at >= end || name === undefined || (name.length < 3 && !word.startsWith("--"))) return word;
    if (!listed.some((spelling) => spelling.startsWith(long))) return word;
    const next = args[at + 1] ?? "";
    const yields =
      YIELDING.some((spelling) => spelling.startsWith(long)) &&
      (next.startsWith("-") || mayBeChosenOption(next));
    return long + (value || (yields ? "=" : ""));
  });
}
