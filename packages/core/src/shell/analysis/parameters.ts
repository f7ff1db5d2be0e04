import { posix } from "node:path";
import { forEachChild, type ParameterExpansionPart, type Word as WordNode } from "unbash";
import {
  isKnown,
  leastTrust,
  Trust,
  trustOf,
  UNKNOWN_NAME,
  unknown,
  unquoted,
  type Word,
} from "../words.js";
import { addItems, exactValue, operate } from "./exact-values.js";
import type { Expander } from "./expander.js";
import type { Fields } from "./fields.js";
import { deeper } from "./line.js";
import { setVariable } from "./set-variable.js";
import type { Modifiers } from "./zsh/modifiers.js";
import { INDEX, UNSPLIT } from "./zsh/words.js";

/** Expands `~user`. */
export function homeOf({ line, context }: Expander, user: string): Word {
  const { project, variables } = line.state;
  if (user === "+") return variables.isAssigned("PWD") ? unknown(Trust.wild) : context.cwd;
  if (user === "-" || variables.isAssigned("HOME")) return unknown(Trust.wild);
  return user === "" || user === posix.basename(project.home) ? project.home : unknown(Trust.plain);
}

/** Expands `$name`. */
export function addVariable(
  expander: Expander,
  name: string,
  fields: Fields,
  quoted: boolean,
  modifiers?: Modifiers,
): void {
  const { variables, project } = expander.line.state;
  const assigned = variables.isAssigned(name);
  if (expander.inArithmetic && !assigned) {
    fields.addUnknown(Trust.number, quoted);
    return;
  }
  if (!assigned && (name === "HOME" || name === "PWD") && !variables.isAssigned("IFS")) {
    expander.literal = false;
    const folder = name === "HOME" ? project.home : expander.context.cwd;
    if (isKnown(folder)) addValue(expander, modifiers?.apply(folder) ?? folder, fields, quoted);
    else fields.addUnknown(modifiers?.trust(Trust.plain) ?? Trust.plain, quoted);
    return;
  }
  const exact = exactValue(expander, name, fields, quoted);
  if (exact !== undefined && (!modifiers || isKnown(exact))) {
    addValue(expander, modifiers?.apply(exact) ?? exact, fields, quoted);
    return;
  }
  const values = variables.valuesOf(name);
  expander.choices = Math.max(expander.choices, values.length);
  const guess = expander.choice === undefined ? undefined : values[expander.choice % values.length];
  if (guess !== undefined) {
    addValue(expander, modifiers?.apply(guess) ?? guess, fields, quoted);
    return;
  }
  // With another separator, any text can split into options.
  const trust = modifiers?.trust(variables.trustOf(name)) ?? variables.trustOf(name);
  const resplit = !quoted && fields.splits && trust !== Trust.number && variables.isAssigned("IFS");
  // In `$GOPATH/bin/tool`, only the user's own setup could put a blank in the folder.
  const isWhole =
    expander.inProgram && !assigned && !resplit && !modifiers && !variables.may("set any variable");
  fields.addUnknown(resplit ? Trust.wild : trust, quoted || isWhole);
}

function addValue(expander: Expander, value: Word, fields: Fields, quoted: boolean): void {
  const isBare = !quoted && fields.splits;
  const splits = isBare && /[\s*?[]/.test(value);
  const isWhole = expander.inProgram && isInUsersFolder(expander, value);
  fields.addValue(
    isBare && !isWhole ? unquoted(value) : value,
    quoted || (splits && expander.readsAsZsh(UNSPLIT)),
  );
}

/** Whether the only unknown part of a path is a folder that the user's setup chooses. */
function isInUsersFolder({ line }: Expander, path: Word): boolean {
  return (
    /^\/?\uffff\/[\w./+-]+$/.test(path.replace(unknown(Trust.inherited), UNKNOWN_NAME)) &&
    !line.state.variables.isAssigned("IFS")
  );
}

/** Expands a parameter in braces, with its subscript and operation. */
export function addParameter(
  expander: Expander,
  part: ParameterExpansionPart,
  fields: Fields,
  inQuotes: boolean,
): void {
  const { parameter, prefix, index, operation, text } = part;
  // A list becomes several words, even in quotes.
  const quoted = inQuotes && !/^\$\{!?(?:\w*@|\w+\[@\])/.test(text);
  if (!prefix && !index && !operation) {
    addVariable(expander, parameter, fields, quoted);
    return;
  }
  const { line, source, context } = expander;
  const { variables } = line.state;
  if (
    !prefix &&
    index?.text === "@" &&
    !operation &&
    addItems(expander, parameter, fields, inQuotes)
  )
    return;
  const exact =
    index || prefix === "#" ? undefined : exactValue(expander, parameter, fields, quoted);
  if (prefix === "!" && operation?.type !== "Names" && /^[A-Za-z_]\w*$/.test(exact ?? "")) {
    addParameter(
      expander,
      { ...part, parameter: exact as Word, prefix: undefined },
      fields,
      inQuotes,
    );
    return;
  }
  const result =
    prefix || index || !operation ? undefined : operate(expander, parameter, exact, operation);
  if (result !== undefined && fields.takes([result], quoted)) {
    addValue(expander, result, fields, quoted);
    return;
  }
  expander.subscript(parameter, index);
  let trust: Trust = prefix === "#" ? Trust.number : variables.trustOf(parameter);
  if (expander.inArithmetic && !variables.isAssigned(parameter)) trust = Trust.number;
  const listsNames = operation?.type === "Names" || /^[@*]$/.test(index?.text ?? "");
  const isChosenName = trust === Trust.relative || trust === Trust.plain;
  if (
    index &&
    !listsNames &&
    isChosenName &&
    !expander.isAssociative(parameter) &&
    expander.readsAsZsh(INDEX)
  )
    trust = Trust.wild;
  const hidesCode =
    operation?.type === "Unknown" ||
    (operation?.type === "Transform" && operation.operand.value === "P");
  if (hidesCode || (prefix === "!" && !listsNames))
    line.addUnknown(`code that ${text} may expand`, source, context);
  if (prefix === "!")
    trust = variables.associative.has(parameter) || !index ? Trust.wild : Trust.number;

  if (operation?.type === "Default") {
    const fallback = operand(expander, operation.operand, quoted);
    if (operation.operator.endsWith("=")) setVariable(line, parameter, [fallback], source, context);
    if (index) variables.unlist(parameter);
    expander.choices ||= 1;
    if (expander.choice !== undefined && !operation.operator.endsWith("?")) {
      fields.addValue(fallback, quoted);
      return;
    }
    if (!operation.operator.endsWith("?")) trust = leastTrust(trust, trustOf(fallback));
  } else if (operation?.type === "Slice") {
    expander.arithmetic(operation.offset);
    expander.arithmetic(operation.length);
    if (trust !== Trust.number && operation.offset.text !== "0") trust = Trust.wild;
  } else if (operation) {
    forEachChild(operation, (child) => child.type === "Word" && operand(expander, child, quoted));
    // Cutting the end off, or changing case, cannot bring a dash to the front.
    const keepsStart =
      operation.type === "CaseModification" ||
      (operation.type === "Remove" && operation.operator.startsWith("%"));
    if (!keepsStart) trust = Trust.wild;
  }
  fields.addUnknown(trust, quoted);
}

/** Expands the word after a parameter's operator, and walks the code that the parser misses in it. */
function operand(expander: Expander, word: WordNode, quoted: boolean): Word {
  const { line, source, context } = expander;
  const parts = word.parts ?? [{ type: "Literal", text: word.text }];
  // Inside double quotes, single quotes here are plain characters and hide nothing.
  const inQuotes =
    quoted && parts.some(({ type, text }) => /Single|AnsiC/.test(type) && /\$[({[]|`/.test(text));
  if (inQuotes) {
    line.addUnknown(`code inside ${word.text}`, source, context);
    line.runScript(`: "${word.text}"`, deeper(context));
  }
  // The parser ends the parameter at the first `}`, even one inside a process substitution.
  const isCutShort = parts.some(({ type, text }) =>
    type === "ProcessSubstitution"
      ? text.includes("{") || !text.endsWith(")")
      : type === "Literal" && /[<>]\(/.test(text) && !quoted,
  );
  // In quotes within quotes, bash drops backslashes that the parser keeps.
  if (
    quoted &&
    parts.some(
      ({ type, text }) => type === "DoubleQuoted" && text.includes("\\") && /`|\$\(/.test(text),
    )
  ) {
    throw new Error("a backslash in a command inside nested quotes is ambiguous");
  }
  if (isCutShort) throw new Error("a process substitution inside a parameter does not parse");
  return expander.text(word);
}
