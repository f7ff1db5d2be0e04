import type { Word } from "../words.js";
import { RUN_TIME_SCRIPT } from "./program.js";
import { hasName, type ScriptEffect } from "./script-effects.js";
import { ANY_FILE } from "./table-parts.js";

const TOKEN =
  // biome-ignore lint/suspicious/noControlCharactersInRegex: an unknown part stands for a value
  /[ \t\r]+|\\\r?\n|#[^\n]*|\d+\.?\d*(?:[eE][-+]?\d+)?|[\w\0-\x08]+|&&|\|[|&]|>>|\+\+|--|[-+*%^<>=!]=|./sy;
// biome-ignore lint/suspicious/noControlCharactersInRegex: as above
const VALUE_END = /^(?:[\w\0-\x08")\].]|\+\+|--|\/.)/;
const BEFORE_VALUE = /^(?:print|printf|return|else|do|in|case|exit)$/;
const CONTINUES_LINE = /^(?:,|&&|\|\||\?|:|\n)$/;
const STATEMENT_END = /^[;}\n]$/;
const ESCAPES: Readonly<Record<string, string>> = {
  n: "\n",
  t: "\t",
  '"': '"',
  "\\": "\\",
  "/": "/",
};

/** The index after the string or regular expression that starts at `start`, or -1. */
function endOfLiteral(script: Word, start: number): number {
  const quote = script[start];
  let brackets = 0;
  for (let at = start + 1; at < script.length && script[at] !== "\n"; at++) {
    const character = script[at];
    if (character === "\\") at++;
    else if (character === quote && brackets === 0) return at + 1;
    else if (character === "]" && brackets > 0) brackets--;
    else if (character === "[" && quote === "/" && (brackets === 0 || script[at + 1] === ":")) {
      if (brackets++ > 0) continue;
      if (script[at + 1] === "^") at++;
      if (script[at + 1] === "]") at++;
    }
  }
  return -1;
}

/** Undefined when the script is malformed, or when awks disagree on where a pattern starts. */
function tokenize(script: Word): string[] | undefined {
  const tokens: string[] = [];
  const conditions: boolean[] = [];
  let afterCondition = false;
  for (let at = 0; at < script.length; ) {
    const previous = tokens.at(-1) ?? "\n";
    TOKEN.lastIndex = at;
    let token = TOKEN.exec(script)?.[0] as string;
    if (token === "/" && (afterCondition || /^(?:\+\+|--|length|getline|case)$/.test(previous)))
      return undefined;
    if (
      token === '"' ||
      (token === "/" && (!VALUE_END.test(previous) || BEFORE_VALUE.test(previous)))
    ) {
      const end = endOfLiteral(script, at);
      if (end < 0) return undefined;
      token = script.slice(at, end);
    }
    at += token.length;
    if (/^(?:[ \t\r#]|\\\r?\n)/.test(token) || (token === "\n" && CONTINUES_LINE.test(previous)))
      continue;
    if (token === "(") conditions.push(/^(?:if|while|for)$/.test(previous));
    afterCondition = token === ")" && conditions.pop() === true;
    tokens.push(token);
  }
  return tokens;
}

function textOf(token: string | undefined): Word | undefined {
  if (!token?.startsWith('"')) return undefined;
  return token
    .slice(1, -1)
    .replace(/\\(.)/gs, (_all, letter: string) => ESCAPES[letter] ?? ANY_FILE);
}

/** Finds the files and commands of a program. What cannot be read counts as unseen code. */
export function scanAwk(script: Word): ScriptEffect[] {
  if (!/system|getline|ARGV|SYMTAB|[|>@]/.test(script) && !hasName(script)) return [];
  const tokens = tokenize(script);
  if (!tokens) return [{ kind: "run-unknown", via: "an awk program that cannot be read" }];
  const effects: ScriptEffect[] = [];
  /** It picks a file to read as it runs, so any of its strings may be the path. */
  let picksFile = false;
  const run = (via: ScriptEffect["via"], text: Word | undefined): void => {
    effects.push({ kind: text === undefined ? "run-unknown" : "run", via, text });
  };
  /** The string at `at`, provided that nothing is joined to it. */
  const literal = (at: number): Word | undefined =>
    /^(?:[;})\n>]|[!=]=|&&)$/.test(tokens[at + 1] ?? "\n") ? textOf(tokens[at]) : undefined;
  const file = (kind: "read" | "write", via: ScriptEffect["via"], at: number): void => {
    const start = tokens[at] === "(" ? at + 1 : at;
    const isWhole =
      start === at || STATEMENT_END.test(tokens[start + 2] ?? "\n") || tokens[start + 2] === ")";
    const text = (isWhole ? literal(start) : undefined) ?? (textOf(tokens[start]) ?? "") + ANY_FILE;
    picksFile ||= kind === "read" && text === ANY_FILE;
    // gawk opens a socket for these names.
    effects.push({ kind: text.startsWith("/inet") ? "run-unknown" : kind, via, text });
  };

  let depth = 0;
  let printDepth: number | undefined;
  const getlineDepths = new Set<number>();
  for (const [at, token] of tokens.entries()) {
    // Outside a string or a pattern, the name could be `system`.
    if (hasName(token) && !/^["/]/.test(token)) run(RUN_TIME_SCRIPT, undefined);
    else if (token === "(" || token === "[") depth++;
    else if (token === ")" || token === "]") getlineDepths.delete(depth--);
    else if (STATEMENT_END.test(token)) {
      printDepth = undefined;
      getlineDepths.clear();
    } else if (token === "print" || token === "printf") printDepth = depth;
    else if (token === "getline") getlineDepths.add(depth);
    else if (token === "<" && getlineDepths.delete(depth)) file("read", "getline", at + 1);
    else if ((token === ">" || token === ">>") && depth === printDepth)
      file("write", `print ${token}`, at + 1);
    else if (token === "system")
      run("system", tokens[at + 3] === ")" ? textOf(tokens[at + 2]) : undefined);
    else if ((token === "|" || token === "|&") && tokens[at + 1] === "getline") {
      run(
        "| getline",
        /^(?:[({;\n]|&&)$/.test(tokens[at - 2] ?? "\n") ? textOf(tokens[at - 1]) : undefined,
      );
    } else if (token === "|" || token === "|&") run("print |", literal(at + 1));
    else if (token === "@" && /^(?:load|include)$/.test(tokens[at + 1] ?? ""))
      effects.push({ kind: "execute", via: `@${tokens[at + 1]}` });
    // An indirect call can name `system`.
    else if (token === "@" && !/^(?:\/|namespace$)/.test(tokens[at + 1] ?? "")) run("@", undefined);
    else if (token === "ARGV" || token === "SYMTAB")
      picksFile ||= !/^[!=]=$/.test(tokens[at - 1] ?? "") && !/^[!=]=$/.test(tokens[at + 4] ?? "");
  }
  if (!picksFile) return effects;
  const names = [ANY_FILE, ...tokens.flatMap((token) => textOf(token) || [])];
  return [...effects, ...names.map((text): ScriptEffect => ({ kind: "read", via: "ARGV", text }))];
}
