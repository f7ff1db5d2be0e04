import { isNamingProgram, roleOfOption, roleOfVerb } from "../programs/argument-hints.js";
import { subcommandOf } from "../programs/parse-arguments.js";
import { programName } from "../programs/program-names.js";
import { SHELLS } from "../programs/shells.js";
import { isKnown, type Word } from "../words.js";
import type { CallRecorder } from "./call-recorder.js";
import type { Line } from "./line.js";

const GUESS = { guess: true };
/** A command is looked for only this near either end of the arguments, which keeps the work linear. */
const NEAR_END = 48;
const PROGRAM = /^(?:[^\s=:-][^\s=:]*\/)?[a-z_][\w.+-]*$/i;
const STARTS_LIKE_LINE = /^\s*(?:[a-z_./~({[]|\w+=)/;
const HAS_SHELL_SYNTAX = /[;&|\n'"]|^\s*(?:[({]|\w+=)/;
/** Words that a sentence or a query has and a command seldom does. */
const PROSE =
  /^(?!for |if |while |case )[^;&|\n"']*\s(?:an|and|are|be|because|before|does|fail(?:s|ed)|for|from|has|in|is|it|need(?:s|ed)|not|of|on|or|should|that|the|this|to|was|when|where|with|without)(?:\s|$)/;
/** Programs whose names are also the commonest subcommands, as in `gem install a b`. */
const VERBS = /^(?:host|install|link|open|patch|ping|script|service|split|trash|unlink)$/;
/** No program can start these, so a rule about one is not about `sometool export`. */
const SHELL_ONLY = /^(?:alias|cd|eval|exec|export|history|set|source|unset)$/;
/** Alone, these only print their usage, so as a last word they are a name. */
const NEEDS_COMMAND = /^(?:sudo|doas)$/;
/** The words after these are names, unless one program follows another. */
const MAY_WRAP = /^(?:test|build)$/;
const TAKES_TEXT = /^(?:echo|printf|man|[ef]?grep|rg)$/;

/**
 * Any program that the table does not have may be a wrapper. So each of its arguments may start a
 * command, or hold a whole line, unless the words around it say that it is a name or a text. What
 * is found meets the denies and asks, and nothing else.
 */
export function guessCommands(args: readonly Word[], does: CallRecorder): void {
  if (isNamingProgram(does.command.calls[0]?.name ?? "")) return;
  // Among names, only a known program with its subcommand counts.
  let naming = false;
  let operands = 0;
  for (let at = 0; at < args.length; at++) {
    if (at === NEAR_END) at = Math.max(at, args.length - NEAR_END);
    const word = args[at] as Word;
    const before = args[at - 1] ?? "";
    if (word.startsWith("-")) {
      const equals = word.indexOf("=");
      const role = word === "--" ? "runs" : roleOfOption(equals < 0 ? word : word.slice(0, equals));
      naming &&= role !== "runs";
      if (equals > 0 && role !== "text" && !naming)
        guessLine(word.slice(equals + 1), role === "runs", does);
      continue;
    }
    const followsOption = before.startsWith("-") && before !== "--" && !before.includes("=");
    const role = followsOption ? roleOfOption(before) : undefined;
    if (/\s/.test(word)) {
      if (role !== "text" && !naming) guessLine(word, role === "runs" && before.length > 2, does);
      continue;
    }
    const verb = followsOption || operands++ > 1 ? undefined : roleOfVerb(word);
    if (verb === "describes") return;
    // `--group sudo` ends with a value, and `--quiet sudo make` with a command.
    const isValue = followsOption && role !== "runs" && at === args.length - 1;
    const next = args[at + 1];
    if (next === undefined && NEEDS_COMMAND.test(word)) return;
    if (!isKnown(word) && next && /^[a-z]/.test(next) && !naming && role !== "text")
      noteTail(args.slice(at), does);
    if (!isValue && PROGRAM.test(word) && !SHELL_ONLY.test(word)) {
      const isMarked = before === "--" || role === "runs";
      const isName = naming || (role === "text" && before.length > 2);
      const chance = isName ? "unlikely" : isMarked ? "likely" : "possible";
      const taken = guessTail(args.slice(at), chance, does);
      if (taken && (isMarked || !followsOption)) {
        if (taken === "surely") return;
        naming = true;
        continue;
      }
    }
    if (verb)
      naming =
        verb === "names" && !(MAY_WRAP.test(word) && does.line.state.programs(args[at + 2] ?? ""));
  }
}

/** Reports the command that these words may be, and says how sure it is that the rest belongs to it. */
function guessTail(
  words: readonly Word[],
  chance: "unlikely" | "possible" | "likely",
  does: CallRecorder,
): "surely" | "likely" | undefined {
  const [first = "", next = ""] = words;
  const name = programName(first);
  const program = does.line.state.programs(name);
  const hasSubcommand = program !== undefined && subcommandOf(program, next) !== undefined;
  if (chance === "unlikely" && !hasSubcommand) return undefined;
  const looksLikeCall = /^-\w/.test(next) || (first === "ping" && next.includes("."));
  const isVerb = chance === "possible" && VERBS.test(first) && !looksLikeCall;
  if (!program || isVerb) {
    noteTail(words, does);
  } else if (isNewGuess(words, does)) {
    // `sh -c` is no coincidence, so a script that cannot be seen counts too.
    const isShell = Object.hasOwn(SHELLS, name) && /^-[a-z]*c$/.test(next) && words.length > 2;
    does.runs(words, isShell ? { implied: true } : GUESS);
  }
  if (hasSubcommand || TAKES_TEXT.test(name)) return "surely";
  return (program && !isVerb) || isNamingProgram(name) ? "likely" : undefined;
}

function noteTail(words: readonly Word[], { command }: CallRecorder): void {
  command.mayRun ??= [];
  command.mayRun.push(words);
}

const guessed = new WeakMap<Line, Set<string>>();

/** Each wrapper of a chain sees the same end, which would double the work at every link. */
function isNewGuess(words: readonly Word[], { line, context, command }: CallRecorder): boolean {
  const keys = guessed.get(line) ?? new Set();
  const key = [command.source, context.cwd, context.remote, ...words].join("\x1f");
  line.spend(key.length >> 3);
  if (keys.has(key)) return false;
  guessed.set(line, keys.add(key));
  return true;
}

function guessLine(text: Word, isMarked: boolean, does: CallRecorder): void {
  if (!isMarked && (!/\s/.test(text) || !STARTS_LIKE_LINE.test(text) || PROSE.test(text))) return;
  const [first = ""] = text.trim().split(/\s/, 1);
  if (!isKnown(first) && !isMarked) return;
  const isLine =
    isMarked ||
    HAS_SHELL_SYNTAX.test(text) ||
    TAKES_TEXT.test(first) ||
    does.line.state.programs(programName(first));
  if (!isLine && (roleOfVerb(first) ?? "runs") !== "runs") return;
  // In `n > 5` nothing shows that `>` is a redirect.
  does.runsScript(isLine ? text : text.replace(/[<>].*/s, ""), GUESS);
}
