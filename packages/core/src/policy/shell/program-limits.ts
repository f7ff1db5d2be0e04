import { nodeFileSystem } from "../../file-system.js";
import { Project } from "../../paths/project.js";
import type { Rule } from "../../persona/rules/rule.js";
import { quoteWord } from "../../quote-word.js";
import { analyzeLine } from "../../shell/analysis/analyze-line.js";
import { programFinder } from "../../shell/programs/index.js";
import { namesFor, programName } from "../../shell/programs/program-names.js";
import { sameCommands } from "../../shell/programs/same-commands.js";
import { SHELLS } from "../../shell/programs/shells.js";
import { WRAPPERS } from "../../shell/programs/wrappers.js";
import type { Restriction } from "../decision.js";
import type { Policy } from "../types.js";
import { parseCommandPattern } from "./command-pattern.js";
import { LineRestrictions } from "./line-restrictions.js";

/** A shell deny or ask about one program. */
export interface ProgramRule {
  readonly verdict: Restriction;
  readonly rule: Rule;
  readonly program: string;
  /** The pattern's words after the program. */
  readonly args: readonly string[];
}

/** The shell denies and asks that also hold when a script starts the program. */
export interface ProgramLimits {
  /** Denies come first. */
  readonly rules: readonly ProgramRule[];
  /** Every name under which a script may start a command that a rule is about. */
  readonly programs: readonly string[];
  /** The rules that a program's name and arguments match. */
  matchWords(words: readonly string[], cwd?: string): ProgramRule[];
  /** The rules that the commands of a shell line match. It throws if the line does not parse. */
  matchLine(line: string, cwd?: string): ProgramRule[];
}

/** No rule reads further into one argument, and a line has a limit. */
const LONGEST_WORD = 4096;

/**
 * Leaves out rules about shells and wrappers, which every script goes through, and rules about
 * absolute paths, which a script's own temporary files would match.
 */
export function programLimits({ persona, root, programs: own }: Policy): ProgramLimits {
  const project = new Project(root, nodeFileSystem);
  const programs = programFinder(own);
  const rules = (["deny", "ask"] as const).flatMap((verdict) =>
    persona[verdict].flatMap((rule): ProgramRule[] => {
      if (rule.when || rule.scope?.kind !== "command" || rule.tool.toLowerCase() !== "bash")
        return [];
      const { words, hasOperator } = parseCommandPattern(rule, project.home);
      const [first = "", ...args] = words;
      const program = programName(args.length > 0 ? first : first.replace(/\*$/, ""));
      const isLeftOut =
        hasOperator ||
        !/^\w[\w.+-]*$/.test(program) ||
        Object.hasOwn(SHELLS, program) ||
        Object.hasOwn(WRAPPERS, program) ||
        (args.some((word) => /^(?:[\w-]+=)?\//.test(word)) && !programs(program)?.subcommands);
      return isLeftOut ? [] : [{ verdict, rule, program, args }];
    }),
  );
  let compiled: LineRestrictions[] | undefined;

  function matchLine(line: string, cwd = root): ProgramRule[] {
    if (rules.length === 0) return [];
    compiled ??= rules.map(({ rule }) => new LineRestrictions([rule], programs, project));
    const effects = analyzeLine(line, cwd, project, programs);
    return rules.filter((_, at) => compiled?.[at]?.find(effects, false));
  }

  const named = rules.flatMap(({ program, args }) => [
    program,
    ...sameCommands(program, [program, ...(args.length > 0 ? args : ["*"])]).map(
      ([name = ""]) => name,
    ),
  ]);
  const asText = (word: string) => word.slice(0, LONGEST_WORD).replace(/\p{Cc}/gu, " ");
  return {
    rules,
    programs: [...new Set(named.flatMap(namesFor))],
    matchLine,
    matchWords: (words, cwd) =>
      matchLine(words.map((word) => quoteWord(asText(word))).join(" "), cwd),
  };
}
