import { fail } from "../template-error.js";
import { trimEnd, trimStart } from "../whitespace.js";

/** A token as nunjucks's parser takes it, except that lines count from 1. */
export interface Token {
  readonly type: string;
  readonly value: string;
  readonly lineno: number;
}

const OPENING = /\{([{%#])([-+]?)/g;
const RAW = /[ \t\r\n]*raw[ \t\r\n]*([-+]?)%\}/y;
const END_RAW = /\{%([-+]?)[ \t\r\n]*endraw[ \t\r\n]*([-+]?)%\}/g;
const CLOSING = { variable: /([-+]?)\}\}/y, block: /([-+]?)%\}/y };
const BLANK = /[ \t\r\n]*/y;
const WORD = /\d\w*(?:\.\w+)?|[A-Za-z_]\w*|\*\*|\/\/|[=!<>]=|[-+*/%<>=.,:~|()[\]{}]/y;
const STRING_PART = /[^"'\\]+|\\u[\da-fA-F]{4}|\\?[\s\S]/y;

const TYPES = new Map(
  Object.entries({
    "(": "left-paren",
    ")": "right-paren",
    "[": "left-bracket",
    "]": "right-bracket",
    "{": "left-curly",
    "}": "right-curly",
    ",": "comma",
    ":": "colon",
    "|": "pipe",
    true: "boolean",
    True: "boolean",
    false: "boolean",
    False: "boolean",
    none: "none",
    None: "none",
  }),
);
const ESCAPES: Record<string, string> = { n: "\n", t: "\t", r: "\r", b: "\b", f: "\f" };

function typeOf(word: string, line: number): string {
  if (!/^\d/.test(word)) return TYPES.get(word) ?? (/^\w/.test(word) ? "symbol" : "operator");
  if (/^\d{1,15}$/.test(word)) return "int";
  if (/^\d+\.\d+$/.test(word)) return "float";
  return fail(`The number ${word} is not supported. Write up to 15 plain digits`, line);
}

function decodeEscape(text: string, line: number): string {
  if (text.length === 6 && !/^\\ud[89a-f]/i.test(text)) {
    return String.fromCharCode(Number.parseInt(text.slice(2), 16));
  }
  if (/^\\["'\\/]$/.test(text)) return text.slice(1);
  return ESCAPES[text.slice(1)] ?? fail(`The escape ${text} is not supported`, line);
}

/**
 * Splits a template by minijinja's rules, in linear time, and applies comments, `raw` and
 * whitespace control. nunjucks's own lexer reads escapes, numbers and `#}` differently.
 */
export function tokenize(template: string): Token[] {
  const source = template.replace(/\n$/, "").replace(/\r$/, "");
  const tokens: Token[] = [];
  let at = 0;
  let line = 1;
  let trimNext = false;

  const push = (type: string, value: string) => tokens.push({ type, value, lineno: line });

  function moveTo(end: number): void {
    for (; at < end; at++) if (source[at] === "\n") line++;
  }

  function find(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = at;
    return pattern.exec(source);
  }

  function take(pattern: RegExp): RegExpExecArray | null {
    const match = find(pattern);
    if (match) moveTo(pattern.lastIndex);
    return match;
  }

  function readText(end: number, marker: string | undefined): void {
    let text = source.slice(at, end);
    if (trimNext) text = trimStart(text);
    if (marker === "-") text = trimEnd(text);
    if (text) push("data", text);
    moveTo(end);
  }

  function readString(quote: string): void {
    const start = line;
    let value = "";
    for (at++; source[at] !== quote; ) {
      const part = take(STRING_PART)?.[0] ?? fail(`A string has no closing ${quote}`, start);
      value += part.startsWith("\\") ? decodeEscape(part, line) : part;
    }
    at++;
    push("string", value);
  }

  function readTag(kind: "variable" | "block"): void {
    const start = line;
    const open: string[] = [];
    push(`${kind}-start`, "");
    for (take(BLANK); at < source.length; take(BLANK)) {
      const closing = open.length === 0 && take(CLOSING[kind]);
      if (closing) {
        push(`${kind}-end`, closing[0].slice(-2));
        trimNext = closing[1] === "-";
        return;
      }
      const next = source.charAt(at);
      if (next === '"' || next === "'") {
        readString(next);
        continue;
      }
      const word = take(WORD)?.[0] ?? fail(`Unexpected ${JSON.stringify(next)} in a tag`, line);
      if ("([{".includes(word)) open.push(")]}".charAt("([{".indexOf(word)));
      else if (")]}".includes(word) && open.pop() !== word) fail(`Unmatched ${word}`, line);
      // The parser does not take a comma after the last item.
      if ("]}".includes(word) && tokens.at(-1)?.type === "comma") tokens.pop();
      const type = typeOf(word, line);
      push(type, type === "boolean" ? word.toLowerCase() : word);
    }
    fail(`A tag has no closing ${kind === "block" ? "%}" : "}}"}`, start);
  }

  function readRaw(marker: string | undefined): void {
    const end = find(END_RAW) ?? fail("{% raw %} has no {% endraw %}", line);
    trimNext = marker === "-";
    readText(end.index, end[1]);
    take(END_RAW);
    trimNext = end[2] === "-";
  }

  function skipComment(): void {
    const end = source.indexOf("#}", at);
    if (end < 0) fail("A comment has no closing #}", line);
    if (end === at && source[at - 1] === "-") fail("Write {#-#} as {#- -#}", line);
    trimNext = source[end - 1] === "-";
    moveTo(end + 2);
  }

  for (let opening = find(OPENING); opening; opening = find(OPENING)) {
    readText(opening.index, opening[2]);
    at += opening[0].length;
    const raw = opening[1] === "%" && take(RAW);
    if (raw) readRaw(raw[1]);
    else if (opening[1] === "#") skipComment();
    else readTag(opening[1] === "%" ? "block" : "variable");
  }
  readText(source.length, undefined);
  return tokens;
}
