import { posix } from "node:path";
import { findRestricted, locateUse } from "../../../paths/match-use.js";
import type { Project } from "../../../paths/project.js";
import { compileWildcard } from "../../../persona/matching/wildcard.js";
import { patternOf } from "../../../persona/rules/path-pattern.js";
import type { Rule } from "../../../persona/rules/rule.js";
import { quoteWord } from "../../../quote-word.js";
import type { LineEffects, ShellCommand, ShellFile } from "../../../shell/analysis/effects.js";
import type { FileLimits } from "../../file-limits.js";

/** A search that needs more exclusions than this is better started from other folders. */
const MAX_EXCLUSIONS = 6;

/** How each program is told to pass over a file, and over a folder. */
const EXCLUDING: readonly (readonly [RegExp, (glob: string, isFolder: boolean) => string])[] = [
  [/^[efrg]?grep$/, (glob, isFolder) => `--exclude${isFolder ? "-dir" : ""}=${quoteWord(glob)}`],
  [/^rg$/, (glob) => `-g ${quoteWord(`!${glob}`)}`],
];

/** Milder forms of a denied command, to be tried: the same job, without what the rule is about. */
export function* milderForms(
  command: ShellCommand,
  rule: Rule,
  effects: LineEffects,
  project: Project,
): Iterable<string> {
  const { source, calls } = command;
  const uses = effects.files.filter((file) => file.source === source).map(({ use }) => use);
  const [cwd, ...others] = new Set(uses.map((use) => use.cwd));
  if (others.length === 0) {
    for (const root of new Set([project.root, project.realRoot]))
      if (cwd === root) yield source.replaceAll(`${root}/`, "./");
  }

  const pattern = rule.scope?.pattern ?? "";
  const named = calls
    .flatMap(({ options }) => options)
    .filter(
      ({ value, spellings }) =>
        value === undefined && spellings.some((each) => pattern.includes(` ${each}`)),
    )
    .flatMap(({ spellings }) => spellings);
  // Only a force is left out. Without any other option, the command would do another job.
  if (named.some((option) => /^--(?:force|no-verify)/.test(option)))
    yield source.replace(/ (-\S+)/g, (whole, word) => (named.includes(word) ? "" : whole));
  yield source.replace(/^(?:sudo|doas) +(?!-)/, "");
}

/** A recursive search with options that leave out the files that may not be read. */
export function withExclusions(
  { source, use }: ShellFile,
  effects: LineEffects,
  { project, restricted }: FileLimits,
): string | undefined {
  const search = effects.commands.findLast((command) => command.source === source);
  const spell = EXCLUDING.find(([program]) => program.test(search?.calls[0]?.name ?? ""))?.[1];
  if (!spell || !use.recursive) return undefined;
  const target = locateUse(project, use);
  const options: string[] = [];
  const tests: ((name: string, isFolder: boolean) => boolean)[] = [];
  const skip: typeof use.skip = (relative, kind) =>
    tests.some((test) => test(posix.basename(relative), kind === "directory")) ||
    use.skip?.(relative, kind) === true;

  for (const { read } of restricted) {
    while (options.length < MAX_EXCLUSIONS) {
      const hit = findRestricted(project, read, { ...use, skip }, target);
      if (!hit) break;
      let key = hit.key;
      while (key.includes("/") && read.matchTree(posix.dirname(key))) key = posix.dirname(key);
      const [name, isFolder] = [posix.basename(key), key !== hit.key];
      const own = posix.basename(hit.rule.scope?.pattern ?? "");
      const isGeneral = /^[\w.*-]*\w[\w.*-]*$/.test(own) && compileWildcard(own)(name);
      const matches = isGeneral ? compileWildcard(own) : (each: string) => each === name;
      tests.push((each, kind) => kind === isFolder && matches(each));
      options.push(spell(isGeneral ? own : patternOf(name), isFolder));
    }
  }
  // The last of grep's filters decides, so these go after the others, but before any `--`.
  const end = source.search(/ -- |(?: +\d*[<>][^'"]*)?$/);
  return `${source.slice(0, end)} ${options.join(" ")}${source.slice(end)}`;
}
