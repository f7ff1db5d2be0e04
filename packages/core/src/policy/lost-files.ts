import type { FileUse, SkipEntry } from "../paths/file-use.js";
import { findRestricted, type Hit } from "../paths/match-use.js";
import { PathSet } from "../paths/path-set.js";
import { isInside, type PathKey, type Project, type Target } from "../paths/project.js";
import type { Rule } from "../persona/rules/rule.js";
import { createScratchTest } from "./temp-folders.js";

/** Folders that an install or a build makes again. */
const REMADE =
  /(?:^|\/)(?:node_modules|vendor|\.?venv|site-packages|dist|build|out|target|coverage|\.?te?mp|\.(?:cache|next|nuxt|output|svelte-kit|tox|turbo))(?:\/|$)/;
const SAMPLE = /\.(?:example|sample|template|dist)$/;

/** Finds the files that a persona would destroy although it may not read them, and so cannot put back. */
export class LostFiles {
  readonly #project: Project;
  readonly #named: PathSet;
  readonly #isScratch: (real: PathKey) => boolean;

  constructor(writeAllows: readonly Rule[], project: Project) {
    const naming = writeAllows.filter(({ scope }) => /[^*/.]/.test(scope?.pattern ?? ""));
    this.#project = project;
    this.#named = new PathSet(naming, "allow", project);
    this.#isScratch = createScratchTest(project);
  }

  /** A file under one of `unreadable` that exists now, and that this write removes or replaces. */
  find(unreadable: PathSet, use: FileUse, target: Target): Hit | undefined {
    const project = this.#project;
    const real = target.real.at(-1) ?? target.spelt;
    const kind = project.fs.stat(project.absolute(real))?.kind;
    const isTree = kind === "directory" && use.recursive === true;
    if ((kind !== "file" && !isTree) || (!isInside(real) && this.#isScratch(real)))
      return undefined;
    const isRemade = isInside(real) && REMADE.test(real);
    const skip: SkipEntry = (relative, entry) =>
      entry === "link" ||
      (entry === "directory" ? REMADE : SAMPLE).test(relative) ||
      use.skip?.(relative, entry) === true;
    const scoped = { ...use, skip, recursive: isTree && !isRemade };
    return findRestricted(
      project,
      unreadable,
      scoped,
      target,
      ({ key }) => !this.#named.match(key),
    );
  }
}
