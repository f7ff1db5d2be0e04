import { posix } from "node:path";
import type { ParsedCall } from "../programs/parse-arguments.js";
import type { Program } from "../programs/program.js";
import { runsFile } from "../programs/shells.js";
import {
  fillUnknown,
  isKnown,
  isTrusted,
  leastTrust,
  mayBeChosenOption,
  Trust,
  trustOf,
  unknown,
  type Word,
} from "../words.js";
import { evaluateName } from "./arithmetic.js";
import { entriesOf } from "./assignments.js";
import type { CallRecorder } from "./call-recorder.js";
import { ANY_OUTPUT, changed, type Outcome, stay, UNKNOWN_FOLDER } from "./line.js";
import { fillVariables, VARIABLE_BUILTINS } from "./variable-builtins.js";

/** A command of the shell itself. Unlike a program, it can change the shell's folder and variables. */
export interface Builtin {
  readonly program: Program;
  readonly run?: (call: ParsedCall, does: CallRecorder) => Outcome | undefined;
  /** Replaces `program.glue` where the answer depends on the shell's state. */
  readonly isGlue?: (call: ParsedCall, does: CallRecorder, literal: boolean) => boolean;
}

const TEXT: Program = { operands: ["text"], optionsFirst: true, syntax: "exact" };
const GLUE: Program = { ...TEXT, glue: true, prints: Trust.number };

/** Whether the words can print neither a variable of the environment nor the names of files. */
const isLiteral: Builtin["isGlue"] = (call, _, literal) =>
  literal && call.args.every(isTrusted) && !call.has("-v");

function changeFolder({ name, operands }: ParsedCall, does: CallRecorder): Outcome {
  const { line, context } = does;
  const { project, variables } = line.state;
  const [operand = name === "cd" && !variables.isAssigned("HOME") ? project.home : "-"] = operands;
  const searches = variables.isAssigned("CDPATH") && !/^\.{0,2}\//.test(operand);
  const absolute = line.resolve(operand, context.cwd);

  let folders = [UNKNOWN_FOLDER];
  let certain = false;
  if (operand === "-" || name === "popd" || /^\+\d/.test(operand)) {
    const known = line.visited.length > 1 && !variables.isAssigned("CDPATH");
    folders = [...new Set(line.visited.slice(-16)), ...(known ? [] : [UNKNOWN_FOLDER])];
  } else if (absolute !== undefined) {
    // `link/..` is the link's parent by default, and the target's with -P or when that is missing.
    const [, physical] = project.locate(absolute).real;
    folders = [
      posix.resolve(absolute),
      ...(physical === undefined ? [] : [project.absolute(physical)]),
    ];
    if (searches || absolute.startsWith("/proc/")) folders.push(UNKNOWN_FOLDER);
    certain =
      name === "cd" &&
      does.command.words.length === 2 &&
      !(context.posix && does.command.source.includes("{")) &&
      line.removals.length === 0 &&
      (line.freshFolders.has(absolute) ||
        project.fs.stat(project.absolute(project.locate(absolute).real[0] ?? ""))?.kind ===
          "directory");
  }
  line.visited.push(...folders);
  const stays = name !== "cd" && does.command.words.includes("-n") ? [context.cwd] : [];
  return { ok: [...folders, ...stays], failed: certain ? [] : [context.cwd], output: ANY_OUTPUT };
}

const cd: Builtin = {
  program: TEXT,
  run: changeFolder,
  isGlue: ({ name, operands: [folder] }, does) =>
    folder === "-" || name === "popd"
      ? does.line.visited.length > 1
      : folder !== undefined && does.isInProject(folder),
};

function test({ args }: ParsedCall, does: CallRecorder): undefined {
  const splitsFreely = unknown(Trust.wild, true);
  args.forEach((word, at) => {
    const asksVariable = word === "-v" || mayBeChosenOption(word);
    const next = args[at + 1] ?? "";
    if (word.includes(splitsFreely))
      does.runsUnknown("an unquoted word in a test, where bash can run commands");
    else if (asksVariable) evaluateName(does.line, next, does.command.source, does.context);
  });
}

/** `eval`, `command` and `builtin` run in the shell itself, so a `cd` inside them stays. */
const inPlace = (program: Program): Builtin => ({
  program,
  run: (_, { ran, context }) =>
    ran && { ...ran, failed: [...new Set([...ran.failed, context.cwd])] },
});

const wrapper: Program = {
  optionsFirst: true,
  options: { text: "-a" },
  glue: (call) => call.name !== "exec" && call.options.length === 0,
  describe: (call, does) => (call.has("-v", "-V") ? undefined : does.runs(call.operands)),
};

/** A trap or an alias runs later, in any folder, perhaps with more words after it. */
function runsLater(script: Word, does: CallRecorder): void {
  does.runsScript(script);
  if (does.ran?.ok.some((cwd) => cwd !== does.context.cwd))
    throw new Error("it changes folder inside a trap or alias");
  const { line, context } = does;
  line.deferred.push((cwd) => {
    if (cwd === context.cwd) return;
    does.context = changed(context, { cwd });
    does.runsScript(script);
  });
}

const source: Builtin = {
  program: { optionsFirst: true, describe: ({ operands }, does) => runsFile(operands, does) },
  run(_, { line, context }) {
    for (const { name } of entriesOf(context.assigned)) line.state.variables.unlist(name);
    return undefined;
  },
};
const definesProgram = (option: string): Builtin => ({
  program: {
    ...TEXT,
    describe: (call, does) =>
      call.has(option) ? does.runsUnknown(`a program that ${call.name} defines`) : undefined,
  },
  run(call, { line }) {
    // Without its builtin, `export a=1` sets nothing.
    if (call.name === "enable") line.state.variables.does("set any variable");
    return undefined;
  },
});

/** The shell's own commands, by name. */
export const BUILTINS: ReadonlyMap<string, Builtin> = new Map(
  Object.entries<Builtin>({
    ...VARIABLE_BUILTINS,
    true: { program: GLUE },
    false: { program: GLUE },
    ":": { program: GLUE },
    break: { program: GLUE },
    continue: { program: GLUE },
    return: { program: GLUE },
    shift: { program: GLUE },
    exit: {
      program: GLUE,
      run: ({ args }, { line, context }) =>
        /^\d*$/.test(args.join(" ")) && !line.functions.has("exit")
          ? { ok: [], failed: [], output: { trust: Trust.number } }
          : stay(context),
    },
    echo: {
      program: TEXT,
      isGlue: isLiteral,
      run({ args, operands, options }, { context }) {
        const plainOptions = options.every(({ name }) => /^-[neE]$/.test(name));
        const words = plainOptions && !args.includes("--") ? operands : args;
        const escapes = words.some((word) => word.includes("\\"));
        const trust = words.map(trustOf).reduce(leastTrust, Trust.number);
        return stay(context, {
          trust: escapes || words.length > 1 ? Trust.wild : trust,
          echoed: words.join(" "),
        });
      },
    },
    printf: {
      program: { ...TEXT, options: { text: "-v" } },
      isGlue: isLiteral,
      run(call, does) {
        const [format = ""] = call.operands;
        const hidesName =
          mayBeChosenOption(format) &&
          (call.operands.length > 1 || format.includes(unknown(Trust.wild, true)));
        if (hidesName)
          does.runsUnknown("a format that may be the option -v, where bash can run commands");
        // `%n` assigns to the variable that its argument names.
        const names = /%[^a-z%]*n/i.test(fillUnknown(format, "")) ? call.operands.slice(1) : [];
        fillVariables([...call.values("-v"), ...names], Trust.wild, does);
        return undefined;
      },
    },
    test: { program: GLUE, run: test },
    "[": { program: GLUE, run: test },
    set: {
      program: {
        ...TEXT,
        glue: ({ args }) =>
          args.length > 0 &&
          args.every((word) => /^(?:[-+][euxvE]*o?|pipefail|errexit|nounset|xtrace)$/.test(word)),
      },
      run({ args }, does) {
        // With -k, any `NAME=value` argument of a later command is a variable instead.
        if (args.some((word) => /^-[a-zA-Z]*k|^keyword$/.test(word)))
          does.runsUnknown("commands whose words set -k removes");
        return undefined;
      },
    },
    shopt: {
      program: TEXT,
      run(_, { line }) {
        line.looseGlobs = true;
        return undefined;
      },
    },
    cd,
    pushd: cd,
    popd: cd,
    command: inPlace(wrapper),
    builtin: inPlace(wrapper),
    exec: { program: wrapper },
    eval: inPlace({
      ...TEXT,
      describe: ({ args }, does) =>
        does.runsScript((args[0] === "--" ? args.slice(1) : args).join(" ")),
    }),
    source,
    ".": source,
    trap: {
      program: TEXT,
      run({ operands: [script, signal] }, does) {
        if (script !== undefined && script !== "-" && (signal !== undefined || !isKnown(script)))
          runsLater(script, does);
        return undefined;
      },
    },
    alias: {
      program: TEXT,
      run({ operands }, does) {
        does.line.state.variables.does("change what programs do");
        does.line.state.variables.does("change what is assigned");
        for (const word of operands)
          if (word.includes("=") || !isKnown(word))
            runsLater(`${word.replace(/^[\w.-]*=/, "")} "$@"`, does);
        return undefined;
      },
    },
    ulimit: {
      program: TEXT,
      run({ operands }, { line }) {
        if (operands.length > 0) line.state.variables.does("change what programs do");
        return undefined;
      },
    },
    hash: definesProgram("-p"),
    enable: definesProgram("-f"),
    compgen: { program: { ...TEXT, options: { script: "-C, -W" } } },
  }),
);
