import type { ParsedCall } from "../programs/parse-arguments.js";
import type { Program } from "../programs/program.js";
import { fillUnknown, isKnown, maySplit, Trust, unknown, type Word } from "../words.js";
import { evaluateArithmetic, evaluateName } from "./arithmetic.js";
import type { Builtin } from "./builtins.js";
import type { CallRecorder } from "./call-recorder.js";
import { numberedBy } from "./numbers.js";
import { noteVariable, setVariable } from "./set-variable.js";
import { isHarmless, isSensitive } from "./variables.js";

const NAMES: Program = { operands: ["text"], optionsFirst: true, syntax: "exact" };

/** Sets the variables that these words name to unknown text. */
export function fillVariables(
  names: readonly Word[],
  trust: Trust,
  { line, command, context }: CallRecorder,
): void {
  for (const word of names) {
    const name = evaluateName(line, word, command.source, context);
    if (name) setVariable(line, name, [unknown(trust)], command.source, context);
  }
}

function declare(call: ParsedCall, does: CallRecorder): undefined {
  const { line, command, context } = does;
  if (call.name !== "export" && call.has("-n"))
    does.runsUnknown("a name reference, where bash can run commands");
  const { variables } = line.state;
  // These change or refuse what is assigned later.
  if (call.name === "readonly" || call.args.some((word) => /^[-+](?![aAgpxf]+$)/.test(word)))
    variables.does("change what is assigned");
  for (const word of call.operands) {
    const [, target = word, value] = /^([^=]*?)\+?=(.*)$/s.exec(word) ?? [];
    // Unlike `declare`, `export` takes no subscript, so it evaluates nothing.
    if (!isKnown(target) || maySplit(word)) variables.does("set any variable");
    if (call.name === "export" && !isKnown(target)) continue;
    const name = evaluateName(line, target, command.source, context);
    if (!name) continue;
    if (
      (value === undefined && call.name !== "export") ||
      word.startsWith(`${target}+`) ||
      target !== name
    )
      variables.unlist(name);
    const isArray =
      call.has("-a", "-A") || variables.associative.has(name) || variables.isArray(name);
    // It may be a new variable, which hides the associative one.
    variables.associative.delete(name);
    if (call.has("-a")) variables.noteArray(name);
    if (value !== undefined) noteVariable(line, name, [value], command.source, context);
    if (call.has("-i")) evaluateArithmetic(line, name, command.source, context);
    // For an array, `declare` parses a value in brackets again.
    const mayBeList =
      value !== undefined &&
      (fillUnknown(value, "").startsWith("(")
        ? /[$`<>[]/.test(value) || (isArray && !isKnown(value))
        : isArray && value.includes(unknown(Trust.wild)));
    if (mayBeList && (call.name !== "export" || call.has("-a", "-A")))
      does.runsUnknown("an array that bash expands a second time");
  }
  return undefined;
}

const declaration: Builtin = {
  program: NAMES,
  run: declare,
  isGlue: (call) =>
    call.operands.length > 0 &&
    call.options.every(({ name }) => /^-[aAri]$/.test(name)) &&
    call.operands.every(
      (word) =>
        isHarmless(word) ||
        (call.name !== "export" &&
          /^\w+(?:=|$)/.test(word) &&
          !isSensitive(word.replace(/=.*/s, ""))),
    ),
};

const mapfile: Builtin = {
  program: { ...NAMES, options: { text: "-d, -n, -O, -s, -u, -c", script: "-C" }, glue: true },
  run(call, does) {
    for (const name of call.operands) does.line.state.variables.noteArray(name);
    fillVariables(
      call.operands,
      call.has("-d", "-u") ? Trust.wild : (does.input?.trust ?? Trust.wild),
      does,
    );
    return undefined;
  },
};

/** The builtins that set variables. */
export const VARIABLE_BUILTINS: Readonly<Record<string, Builtin>> = {
  export: declaration,
  declare: declaration,
  typeset: declaration,
  local: declaration,
  readonly: declaration,
  mapfile,
  readarray: mapfile,
  read: {
    program: { ...NAMES, options: { text: "-a, -d, -i, -n, -N, -p, -t, -u" }, glue: true },
    run(call, does) {
      for (const name of call.values("-a")) does.line.state.variables.noteArray(name);
      // A part of a line can start with a dash where the whole line cannot.
      const whole =
        call.operands.length === 1 &&
        !call.has("-a", "-n", "-N", "-u") &&
        call.values("-d").every((text) => text === "");
      const { variables } = does.line.state;
      const separators = does.separators ?? (variables.isAssigned("IFS") ? "" : " ");
      const startsWithNumber =
        call.operands.length > 1 &&
        call.options.every(({ name }) => name === "-r") &&
        numberedBy(does) === separators;
      if (startsWithNumber) fillVariables(call.operands.slice(0, 1), Trust.number, does);
      fillVariables(
        [...call.operands.slice(startsWithNumber ? 1 : 0), ...call.values("-a")],
        whole ? (does.input?.trust ?? Trust.wild) : Trust.wild,
        does,
      );
      return undefined;
    },
  },
  getopts: {
    program: NAMES,
    run({ operands }, does) {
      fillVariables(operands.slice(1, 2), Trust.wild, does);
      return undefined;
    },
  },
  wait: {
    program: { ...NAMES, options: { text: "-p" }, glue: true },
    run(call, does) {
      fillVariables(call.values("-p"), Trust.number, does);
      return undefined;
    },
  },
  unset: {
    program: NAMES,
    run({ operands }, does) {
      for (const word of operands) {
        const name = evaluateName(does.line, word, does.command.source, does.context) ?? word;
        does.line.state.variables.associative.delete(name);
        does.line.state.variables.unlist(name);
        if (isSensitive(name)) {
          does.line.state.variables.assign(name, Trust.wild, []);
          does.line.state.variables.does("change the environment");
        }
        for (const [defined, functions] of does.line.functions) {
          if (defined === name || !isKnown(word))
            for (const definition of functions) definition.certain = false;
        }
      }
      return undefined;
    },
  },
  let: {
    program: { ...NAMES, glue: true },
    run({ args }, { line, command, context }) {
      for (const word of args) evaluateArithmetic(line, word, command.source, context);
      return undefined;
    },
  },
};
