import { isKnown, mayBeOption, maySplit, type Word } from "../words.js";
import type { Does, Program, ProgramTable } from "./program.js";

/** Runs standard input as a script, which can be seen only in a here-document or here-string. */
export function runsInput(does: Does): void {
  const script = does.input?.script;
  if (script === undefined) does.runsUnknown("a script from its standard input");
  else does.runsScript(script);
}

/** A named script is an ordinary command. One from a pipe or a descriptor is unknown code. */
export function runsFile([file, ...args]: readonly Word[], does: Does): void {
  if (file === undefined || file === "-" || file === "/dev/stdin") {
    runsInput(does);
    return;
  }
  const isStream = /^\/(?:dev|proc)\//.test(does.resolve(file) ?? file);
  // An unknown word may be `-c`, `/dev/stdin` or nothing at all.
  const mayBeAnything =
    !isKnown(file) &&
    (mayBeOption(file) || maySplit(file)) &&
    (args.length > 0 || maySplit(file) || does.input);
  if (isStream || mayBeAnything) does.runsUnknown("a script that is known only at run time");
  else {
    does.reads(file);
    does.mayRun(args);
  }
}

/** To a shell, `+x` is an option too, and `-o` takes the next word wherever it stands in a cluster. */
function normalize(args: readonly Word[]): Word[] {
  const words: Word[] = [];
  let at = 0;
  for (; /^[-+]./.test(args[at] ?? "") && args[at] !== "--"; at++) {
    const word = args[at] as Word;
    if (word.startsWith("--"))
      words.push(word, ...(/^--(?:rcfile|init-file)$/.test(word) ? args.slice(++at, at + 1) : []));
    else
      for (const letter of word.slice(1))
        words.push(`-${letter}`, ...(/o/i.test(letter) ? args.slice(++at, at + 1) : []));
  }
  return [
    ...words,
    ...args.slice(at).map((word, index) => (index === 0 && word === "-" ? "--" : word)),
  ];
}

const shell: Program = {
  options: {
    text: "-o, -O",
    codeFile: "--init-file --rcfile",
  },
  optionsFirst: true,
  syntax: "exact",
  normalize,
  describe(call, does) {
    const [script] = call.operands;
    if (call.has("--version", "--help")) return;
    if (
      call.has("-k") ||
      call.values("-O").some((name) => /glob/.test(name) && name !== "globstar")
    ) {
      does.runsUnknown("a script whose words these options change");
    }
    if (call.has("-c") && script !== undefined) does.runsScript(script);
    else if (call.has("-s")) runsInput(does);
    else runsFile(call.operands, does);
  },
};

/** A shell with another grammar, whose scripts cannot be followed. */
const foreignShell: Program = {
  optionsFirst: true,
  syntax: "words",
  describe(call, does) {
    if (call.has("--version")) return;
    const takesText = call.options.some(({ name }) => /^-(?:-?command|\w?c|e\w*)$/i.test(name));
    if (takesText || call.operands.length === 0) does.runsUnknown(`a script for ${call.name}`);
  },
};

/** Shells, which run a string, a file or their input. */
export const SHELLS: ProgramTable = {
  ...Object.fromEntries(
    ["sh", "bash", "rbash", "dash", "ash", "zsh", "rzsh", "ksh", "mksh"].map((name) => [
      name,
      shell,
    ]),
  ),
  ...Object.fromEntries(
    ["fish", "csh", "tcsh", "nu", "pwsh", "powershell"].map((name) => [name, foreignShell]),
  ),
};
