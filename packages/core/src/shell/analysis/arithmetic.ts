import { fillUnknown, Trust, unknown, type Word } from "../words.js";
import type { Context, Line } from "./line.js";
import { setVariable } from "./set-variable.js";
import { isSensitive } from "./variables.js";

const NUMBER = unknown(Trust.number);
/** In `a$n`, the number is part of a name. */
const BUILDS_NAME = new RegExp(`(?<![\\w#])[A-Za-z_]\\w*${NUMBER}|${NUMBER}\\d*[A-Za-z_]`);
const WHAT =
  "text that bash evaluates as arithmetic or as a variable's name, where it can run commands";

/**
 * Notes that bash evaluates this text as arithmetic. It expands `a[$(…)]` there, also inside the
 * variables that the text names, so each of those must be a number or come from the environment.
 */
export function evaluateArithmetic(line: Line, text: Word, source: string, context: Context): void {
  const { variables } = line.state;
  const known = text.replaceAll(NUMBER, "0");
  let safe = known === fillUnknown(known, "") && !/[$`]/.test(known) && !BUILDS_NAME.test(text);
  for (const [, name = "", bracket] of known.matchAll(/(?<![\w#])([A-Za-z_]\w*)(\[)?/g)) {
    if (bracket) variables.noteArray(name);
    if (variables.isAssigned(name) && variables.trustOf(name) !== Trust.number) safe = false;
    // Arithmetic can assign, and `PATH=1` is a folder.
    variables.unlist(name);
    if (isSensitive(name)) setVariable(line, name, [NUMBER], source, context);
  }
  if (!safe) line.addUnknown(WHAT, source, context);
}

/** The variable that a word such as `a` or `a[1]` names. Its subscript is arithmetic. */
export function evaluateName(
  line: Line,
  word: Word,
  source: string,
  context: Context,
): string | undefined {
  const [, name, subscript] = /^([A-Za-z_]\w*)(?:\[(.*)\])?$/s.exec(word) ?? [];
  if (name !== undefined && subscript !== undefined) {
    line.state.variables.noteArray(name);
    evaluateArithmetic(line, subscript, source, context);
  }
  if (name === undefined && (word.includes("[") || word !== fillUnknown(word, ""))) {
    line.addUnknown(WHAT, source, context);
  }
  return name;
}
