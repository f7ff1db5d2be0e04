import type { Project } from "../../paths/project.js";
import { compileWildcard } from "../../persona/matching/wildcard.js";
import { createWildcardSet } from "../../persona/matching/wildcard-set.js";
import type { Rule } from "../../persona/rules/rule.js";
import { analyzeLine } from "../../shell/analysis/analyze-line.js";
import type { LineEffects } from "../../shell/analysis/effects.js";
import { quoteWords } from "../../shell/programs/git/settings.js";
import { programFinder } from "../../shell/programs/index.js";
import type { ProgramTable } from "../../shell/programs/program.js";
import { type CommandPattern, parseCommandPattern } from "../shell/command-pattern.js";
import type { Reading, ScopeCover } from "./scope-cover.js";

/** A word that no program knows. The `;` is for those that paste a value into a shell line. */
const ANY_WORD = "zq0;";

/** Values with which an otherwise harmless option runs code, as shell text. */
const OPTION_VALUES = ['"$zq0"', "-extld=zq0"];

/** The cover of shell rules. */
export function commandCover(
  rules: readonly Rule[],
  effect: Reading,
  project: Project,
  ownPrograms?: ProgramTable,
): ScopeCover {
  const parse = (rule: Rule) => parseCommandPattern(rule, project.home);
  const patterns = rules.map(parse).filter(({ hasOperator }) => !hasOperator);
  const find = createWildcardSet(patterns, ({ globs }) => globs);
  const programs = programFinder(ownPrograms);
  const analyze = (line: string) => analyzeLine(line, project.root, project, programs);
  return (rule, innerEffect, fits = () => true) => {
    const inner = parse(rule);
    if (inner.hasOperator) return undefined;
    const covers = (outer: CommandPattern): boolean => {
      if (outer.globs.join("\n") === inner.globs.join("\n")) return true;
      const matchers = outer.globs.map(compileWildcard);
      if (!inner.globs.every((glob) => matchers.some((matches) => matches(glob)))) return false;
      // A deny matches at least the commands that an allow with its pattern would.
      if (effect === "restrict")
        return innerEffect === "allow" || deniesMore(outer.words, inner.words);
      return hasSameProgram(outer.words, inner.words) && runsNoExtraCode(inner.words, analyze);
    };
    return find(inner.globs[0] ?? "", (outer) => covers(outer) && fits(outer.rule))?.rule;
  };
}

const isOption = (word: string): boolean => word.startsWith("-");

/** A deny matches options in any order, so only a prefix of the other pattern is sure to match more. */
function deniesMore(outer: readonly string[], inner: readonly string[]): boolean {
  const [program = ""] = outer;
  if (program.includes("*") && program !== `${inner[0]}*`) return false;
  if (!/^[^*]*\*$/.test(outer.join(" "))) return false;
  const sharesWords = outer.at(-1) === "*" && outer.every((w, at) => w === "*" || w === inner[at]);
  return sharesWords || !outer.some(isOption);
}

/** A `*` in an allow's program name matches neither a folder nor a variable: `s*` does not allow `s/x`. */
function hasSameProgram([outer = ""]: readonly string[], [inner]: readonly string[]): boolean {
  return !outer.includes("*") || outer === `${inner}*` || /^[^*]*\//.test(outer);
}

/** A longer allow can grant more: `git -c *` allows an option that runs code, which `git *` refuses. */
function runsNoExtraCode(
  words: readonly string[],
  analyze: (line: string) => LineEffects,
): boolean {
  const text = words.join(" ");
  const [program = ""] = words;
  if (/\*.* [^*]/.test(text) || program.includes("=")) return false;
  const fill = (filler: string) => quoteWords(words.map((word) => word.replaceAll("*", filler)));
  const lines = [fill(ANY_WORD)];
  const valued: string[] = [];
  if (text.includes("*")) {
    // The words of these programs' scripts can spell a way to run commands.
    if (/(?:^|\/)(?:g?sed|[gmn]?awk)\*?$/.test(program)) return false;
    const more = quoteWords([ANY_WORD]);
    lines.push(`${fill(ANY_WORD)} ${more}`, `${fill("")} ${more}`);
    const start = words.slice(0, Math.max(words.findIndex(isOption), 0));
    for (const word of words.filter(isOption)) {
      const option = quoteWords([...start, word.replace(/[=*].*/s, "")]);
      lines.push(`${option} ${more}`);
      valued.push(...OPTION_VALUES.map((value) => `${option} ${value}`));
    }
  }
  const runsNothing = ({ commands }: LineEffects) =>
    commands.every(({ executes, variables }) => executes.length + variables.length === 0);
  const isPlain = (effects: LineEffects) =>
    effects.unknowns.length === 0 &&
    effects.commands.filter(({ implied }) => !implied).length === 1 &&
    runsNothing(effects);
  try {
    return lines.map(analyze).every(isPlain) && valued.map(analyze).every(runsNothing);
  } catch {
    return false;
  }
}
