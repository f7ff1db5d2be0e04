import { isKnown, type Word } from "../words.js";
import { RUN_TIME_SCRIPT } from "./program.js";
import type { ScriptEffect } from "./script-effects.js";

// biome-ignore lint/suspicious/noControlCharactersInRegex: a number, or what the user set, may be a line number
const ADDRESS_PART = /[\d\0\x05-\x08$,~+!IM \t]*/y;
const SEPARATORS = /[\s;]*/y;
const BLANKS = /[ \t]*/y;
const REST_OF_LINE = /[^\n]*/y;
const LABEL = /[^\s;]*/y;
const FLAGS = /[\d\0gpiImMe \t]*/y;
const COMMAND_END = /[ \t\d]*(?=[\r\n;}#]|$)/y;

/** Finds the files and commands of a script. What cannot be read counts as unseen code. */
export function scanSed(script: Word): ScriptEffect[] {
  const effects: ScriptEffect[] = [];
  let at = 0;

  const take = (pattern: RegExp): string | undefined => {
    pattern.lastIndex = at;
    const text = pattern.exec(script)?.[0];
    at += text?.length ?? 0;
    return text;
  };
  const file = (kind: "read" | "write", via: string): true => {
    take(BLANKS);
    effects.push({ kind, via, text: take(REST_OF_LINE) });
    return true;
  };
  /** Moves past the next unescaped `end`. In a regular expression, brackets hide it. */
  const skipTo = (end: string | undefined, isRegex = false): boolean => {
    if (!isKnown(end ?? "")) return false;
    const numberMayEnd = /[\d \t]/.test(end ?? "");
    while (at < script.length) {
      const character = script[at++] as string;
      if (numberMayEnd && !isKnown(character)) return false;
      if (character === end) return true;
      if (character === "\\") at++;
      else if (character === "[" && isRegex) skipBrackets();
    }
    return false;
  };
  const skipBrackets = (): void => {
    take(/\^?\]?/y);
    while (at < script.length && script[at] !== "]") {
      if (script[at++] !== "[" || !/[:.=]/.test(script[at] ?? "")) continue;
      const close = script.indexOf(`${script[at]}]`, at + 1);
      at = close < 0 ? script.length : close + 2;
    }
    at++;
  };
  const skipAddresses = (): boolean => {
    for (take(ADDRESS_PART); script[at] === "/" || script[at] === "\\"; take(ADDRESS_PART)) {
      if (script[at] === "\\") at++;
      if (!skipTo(script[at++], true)) return false;
    }
    return true;
  };
  const command = (name: string): boolean => {
    // An address alone on its line is an error, and does nothing.
    if (name === "{" || name === "}" || name === "\n") return true;
    if (name === "#") return take(REST_OF_LINE) !== undefined;
    if ("rR".includes(name)) return file("read", name);
    if ("wW".includes(name)) return file("write", name);
    if ("aice".includes(name)) {
      const start = at;
      skipTo("\n");
      if (name !== "e") return true;
      const text = script.slice(start, at).trim();
      effects.push({
        kind: text === "" || text.includes("\\") ? "run-unknown" : "run",
        via: name,
        text,
      });
      return true;
    }
    if (":btTv".includes(name)) {
      take(BLANKS);
      // Versions disagree on whether these end a label.
      return !/#|\}[^}]/.test(take(LABEL) ?? "");
    }
    if (name === "s" || name === "y") {
      const delimiter = script[at++];
      if (!skipTo(delimiter, name === "s") || !skipTo(delimiter)) return false;
      if (take(FLAGS)?.includes("e")) effects.push({ kind: "run-unknown", via: "s///e" });
      if (take(/w/y)) return file("write", "s///w");
    } else if (!"=dDFgGhHlLnNpPqQxz".includes(name)) {
      return false;
    }
    return take(COMMAND_END) !== undefined;
  };

  for (take(SEPARATORS); at < script.length; take(SEPARATORS)) {
    const addressed = skipAddresses();
    // The command may be in an unknown word that passed for an address.
    if (addressed && at === script.length)
      return [...effects, { kind: "execute", via: RUN_TIME_SCRIPT }];
    if (!addressed || !command(script[at++] as string)) {
      return [...effects, { kind: "run-unknown", via: "a sed script that cannot be read" }];
    }
  }
  return effects;
}
