import { escape as escapeGlob } from "minimatch";
import { createWildcardSet } from "../policy/matching/wildcard-set.js";
import { expandPathPattern, type Reach } from "../policy/paths/path-glob.js";
import type { Project } from "../policy/paths/project.js";
import { analyzeLine } from "../policy/shell/analysis/analyze-line.js";
import { programFinder } from "../policy/shell/programs/index.js";
import { parseCommandPattern } from "../policy/shell/verdict/command-pattern.js";
import type { Rule } from "../rules/rule.js";
import { compileWildcard, globsOf } from "../rules/wildcard.js";

/** Tests whether wildcards match all that a pattern does. As text, its `*` is matched only by a `*`. */
export function textCover(patterns: readonly string[]): (pattern: string) => boolean {
  const find = createWildcardSet(patterns, (pattern) => [pattern]);
  return (pattern) => find(pattern) !== undefined;
}

/** Proves that scoped rules match all that another does. False means only that there is no proof. */
export class Cover {
  readonly #globs = { narrow: new Map<Rule, string[][]>(), wide: new Map<Rule, string[][]>() };

  constructor(readonly project: Project) {}

  /** Allows reach `narrow`; denies and asks reach `wide`. */
  by(rules: readonly Rule[], reach: Reach): (rule: Rule) => boolean {
    const written = new Set(rules.map(({ scope }) => scope?.pattern));
    return (rule) => written.has(rule.scope?.pattern) || this.#covers(rules, rule, reach);
  }

  #covers(rules: readonly Rule[], rule: Rule, reach: Reach): boolean {
    if (rule.scope?.kind === "path") {
      return this.#pathsOf(rule, reach).every((inner) =>
        rules.some((each) => this.#pathsOf(each, reach).some((outer) => coversPath(outer, inner))),
      );
    }
    if (rule.scope?.kind === "command") {
      return rules.some((outer) => this.#coversCommand(outer, rule, reach));
    }
    const texts = ({ scope }: Rule): string[] =>
      scope?.kind === "domain" && reach === "wide"
        ? [scope.pattern, `*.${scope.pattern}`]
        : globsOf(scope?.pattern ?? "*");
    return texts(rule).every(textCover(rules.flatMap(texts)));
  }

  /** Each alternative as absolute segments. A last `**` stands for at least one name. */
  #pathsOf(rule: Rule, reach: Reach): string[][] {
    const paths =
      this.#globs[reach].get(rule) ??
      expandPathPattern(rule.scope?.pattern ?? "**", reach, this.project).map((glob) => [
        ...(glob.anywhere ? [] : escapeGlob(this.project.absolute(glob.base)).split("/")).filter(
          Boolean,
        ),
        ...glob.segments,
        ...(glob.segments.at(-1) === "**" ? ["*"] : []),
      ]);
    this.#globs[reach].set(rule, paths);
    return paths;
  }

  #coversCommand(wider: Rule, rule: Rule, reach: Reach): boolean {
    const outer = parseCommandPattern(wider, this.project.home);
    const inner = parseCommandPattern(rule, this.project.home);
    if (outer.hasOperator || inner.hasOperator) return false;
    if (outer.globs.join("\n") === inner.globs.join("\n")) return true;
    const matchers = outer.globs.map(compileWildcard);
    if (!inner.globs.every((glob) => matchers.some((matches) => matches(glob)))) return false;
    const [program = ""] = outer.words;
    if (program.includes("*") && program !== `${inner.words[0]}*`) return false;
    // A deny reads options in any order, so only a plain beginning is sure to match more.
    if (reach === "wide")
      return /^[^*]*\*$/.test(outer.words.join(" ")) && !outer.words.some(isOption);
    return this.#spellsNothing(inner.words);
  }

  /** A longer allow can grant more: `git -c *` spells an option that the `*` of `git *` refuses. */
  #spellsNothing(words: readonly string[]): boolean {
    const text = words.join(" ");
    if (/\*.* [^*]/.test(text)) return false;
    const lines = [words];
    if (text.includes("*")) {
      // The words of these programs' scripts can spell a way to run commands.
      if (/(?:^|\/)(?:g?sed|[gmn]?awk)$/.test(words[0] ?? "")) return false;
      const start = words.slice(0, Math.max(words.findIndex(isOption), 0));
      lines.push([...words, "*"], ...words.filter(isOption).map((word) => [...start, word, "*"]));
    }
    return lines.every((line) => this.#isPlain(line));
  }

  #isPlain(words: readonly string[]): boolean {
    if (words[0]?.includes("=")) return false;
    const quote = (word: string) => `'${word.replaceAll("*", "zq0").replaceAll("'", `'\\''`)}'`;
    const { project } = this;
    try {
      const line = words.map(quote).join(" ");
      const { commands, unknowns } = analyzeLine(
        line,
        project.root,
        project,
        programFinder(undefined),
      );
      return (
        unknowns.length === 0 &&
        commands.filter(({ implied }) => !implied).length === 1 &&
        commands.every(({ executes, variables }) => executes.length + variables.length === 0)
      );
    } catch {
      return false;
    }
  }
}

const isOption = (word: string): boolean => word.startsWith("-");

/** Runs the outer glob over the inner one's segments, where only `**` takes a `**`. */
function coversPath(outer: readonly string[], inner: readonly string[]): boolean {
  let positions = new Set([0]);
  for (const segment of inner) {
    const next = new Set<number>();
    for (const at of positions) {
      const own = outer[at];
      if (own === "**") {
        next.add(at);
        positions.add(at + 1);
      } else if (own !== undefined && segment !== "**" && coversName(own, segment)) {
        next.add(at + 1);
      }
    }
    if (next.size === 0) return false;
    positions = next;
  }
  return positions.has(outer.length);
}

function coversName(outer: string, inner: string): boolean {
  if (outer === inner || outer === "*") return true;
  return (
    !/[?[\\]/.test(outer) && compileWildcard(outer)(inner.replace(/[[\\].*[\]\\]|\\.|[?[]/gs, "*"))
  );
}
