import { findGrant, findRestricted, locateUse } from "../../paths/match-use.js";
import { exceptionsOf, PathSet, pathRule } from "../../paths/path-set.js";
import { childOf, type PathKey, type Project } from "../../paths/project.js";
import { isNegated } from "../../persona/rules/path-pattern.js";
import type { Rule } from "../../persona/rules/rule.js";
import type { LineEffects, ShellCommand, ShellFile } from "../../shell/analysis/effects.js";
import { mayBeOption } from "../../shell/words.js";

const filesBySource = new WeakMap<LineEffects, Map<string, ShellFile[]>>();

/** The files that a command touches, with those of what it runs, and of the same text elsewhere in the line. */
function filesOf({ source }: ShellCommand, effects: LineEffects): readonly ShellFile[] {
  let files = filesBySource.get(effects);
  if (!files) {
    files = new Map();
    for (const file of effects.files)
      if (!files.get(file.source)?.push(file)) files.set(file.source, [file]);
    filesBySource.set(effects, files);
  }
  return files.get(source) ?? [];
}

/** The `except` of a shell rule. */
export class CommandExceptions {
  readonly #project: Project;
  readonly #paths: PathSet;
  /** All that an allow's commands may touch, if its exceptions say so. */
  readonly #only: PathSet | undefined;

  constructor(rule: Rule, isAllow: boolean, project: Project) {
    this.#project = project;
    const { except = [] } = rule;
    this.#paths = exceptionsOf(
      { ...rule, except: except.filter((each) => !isNegated(each)) },
      isAllow,
      project,
    );
    const only = except.filter(isNegated).map((each) => pathRule(each.slice(1)));
    this.#only = only.length > 0 ? new PathSet(only, "allow", project) : undefined;
  }

  /** Whether every file that a command touches is known and excepted, which lifts a deny or an ask. */
  coverAll(command: ShellCommand, effects: LineEffects): boolean {
    const files = filesOf(command, effects);
    const sparesStarts = command.found?.every(({ sparesStart }) => sparesStart) === true;
    const isExcepted = ({ use, certainty, isNumbered, isFound }: ShellFile): boolean => {
      if (isFound && command.found) return true;
      if (certainty === "unknown" && !isNumbered) return false;
      const target = locateUse(this.#project, use);
      const isBeneath = sparesStarts && (use.access === "list" || use.skip !== undefined);
      return (
        (isBeneath || !target.real.some((real) => this.#isTooWide(real))) &&
        typeof findGrant(this.#project, this.#paths, use, target) !== "string"
      );
    };
    // Any command can be given a redirect, which says nothing of what the command itself does.
    const own = files.filter(({ isRedirect }) => !isRedirect);
    return own.length > 0 && !hasUnknownWord(command, own) && files.every(isExcepted);
  }

  /** Whether a command touches an excepted file, or could, so that an allow does not cover it. */
  coverAny(command: ShellCommand, effects: LineEffects): boolean {
    const files = filesOf(command, effects);
    return (
      hasUnknownWord(
        command,
        files.filter(({ isRedirect }) => !isRedirect),
      ) || files.some(({ use, certainty }) => certainty === "unknown" || this.#leavesOut(use))
    );
  }

  #leavesOut(use: ShellFile["use"]): boolean {
    const target = locateUse(this.#project, use);
    if (findRestricted(this.#project, this.#paths, use, target)) return true;
    return !!this.#only && typeof findGrant(this.#project, this.#only, use, target) === "string";
  }

  /** `./**` and `/tmp/**` are about what these folders hold: never the project, or the temp folder, as a whole. */
  #isTooWide(real: PathKey): boolean {
    const project = this.#project;
    const path = childOf(project.absolute(real), "");
    const kept = [project.realRoot, project.home, project.absolute(project.follow("/tmp"))];
    return kept.some((folder) => childOf(folder, "").startsWith(path));
  }
}

/** A word that is known only at run time may name a file, which the table then does not see. */
function hasUnknownWord({ words }: ShellCommand, files: readonly ShellFile[]): boolean {
  return files.every(({ certainty }) => certainty === "mention") && words.some(mayBeOption);
}
