import { readdirSync, readlinkSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { isWithin, realPath } from "@personakit/core/internal";
import type { Block } from "../block.js";
import { CheckedOut } from "./checked-out.js";
import type { FilePlan } from "./file-plan.js";
import type { Mark } from "./folder-index.js";
import { NewRepositories } from "./new-repositories.js";
import { foldersAbove, statOf } from "./paths.js";
import type { SetAside } from "./set-aside.js";

/** What a sweep needs to know of the commands since the last one. */
export interface SweepScope {
  /** Whether they could write this path in the checkout itself. */
  canWrite(path: string): boolean;
  /** Whether all of their processes were asleep at this time, in milliseconds. */
  wasIdleAt(time: number): boolean;
  /** No command was running, only what earlier ones had left behind. */
  readonly inBackground?: boolean;
}

interface Known {
  readonly rule: string;
  /** For a link: its text, and where that led. */
  readonly target: string | undefined;
  readonly end: string | undefined;
}

/**
 * A mount cannot stop a file from being created, or a link from being replaced. So each forbidden
 * one that a program may have made is moved out of the checkout afterwards.
 */
export class Sweeper {
  readonly #files: FilePlan;
  readonly #aside: SetAside;
  /** The locked paths that are the user's. */
  #known = new Map<string, Known>();
  readonly #approved = new Set<string>();
  readonly #newRepositories: NewRepositories;
  readonly #checkedOut: CheckedOut;
  /** Protected files that programs made and may keep. They get no mount, so they can be removed again. */
  readonly #spared = new Set<string>();
  readonly #inOutput = new Set<string>();

  constructor(files: FilePlan, aside: SetAside) {
    this.#files = files;
    this.#aside = aside;
    this.#checkedOut = new CheckedOut(files);
    this.#newRepositories = new NewRepositories(files.repository);
  }

  /** Notes that a file tool may write this path, as with a person's approval. */
  expect(path: string): void {
    for (const each of [path, ...foldersAbove(path)]) this.#approved.add(each);
  }

  /** Brings the plan up to date. With no `scope`, no program has run, and all that is new is the user's. */
  sweep(scope: SweepScope | undefined): Block[] {
    const files = this.#files;
    files.refresh();
    this.#forgetRemoved();
    const kept = new Set<string>();
    const blocks = scope ? [...this.#removeNew(scope, kept), ...this.#restoreLinks(scope)] : [];
    if (scope && blocks.length > 0) {
      files.refresh();
      // A link that is back shows what was put beyond it.
      const beyond = this.#removeNew(scope, kept);
      if (beyond.length > 0) files.refresh();
      blocks.push(...beyond);
    }
    // The project's own new repository is locked from now on, like any other project's.
    const isProjects = (path: string) => dirname(path) === join(files.root, ".git");
    for (const path of this.#spared)
      if (isProjects(path) || !files.marks.has(path)) this.#spared.delete(path);
    if (this.#spared.size > 0)
      files.marks = new Map([...files.marks].filter(([path]) => !this.#spared.has(path)));
    this.#checkedOut.settle();
    // Programs go on writing meanwhile, so what has not been judged waits for the next sweep.
    const waiting = (scope ? this.#suspects(scope) : []).filter(({ path }) => !kept.has(path));
    this.#remember(new Set(waiting));
    return blocks;
  }

  /** Takes each locked path for the user's, apart from those that are `waiting`. */
  #remember(waiting: ReadonlySet<Mark>): void {
    const before = this.#known;
    this.#known = new Map();
    for (const mark of this.#files.marks.values()) {
      if (!mark.lockedBy) continue;
      const target = targetOf(mark);
      const end = target && realPath(mark.path);
      const known = waiting.has(mark)
        ? before.get(mark.path)
        : { rule: mark.lockedBy, target, end };
      if (known) this.#known.set(mark.path, known);
    }
  }

  /** What is now in the place of a removed worktree is new. */
  #forgetRemoved(): void {
    for (const top of this.#files.removedWorktrees) {
      this.#checkedOut.forget(top);
      for (const path of this.#known.keys()) if (isWithin(top, path)) this.#known.delete(path);
    }
    this.#files.removedWorktrees.clear();
  }

  /** The locked paths that are new, and that a program could have made. */
  #suspects({ canWrite }: SweepScope): Mark[] {
    const isNew = (mark: Mark): boolean =>
      !this.#known.has(mark.path) ||
      (mark.kind === "link" && this.#known.get(mark.path)?.target !== targetOf(mark));
    // A new link can lead to any file of the user's. Then the link goes, and the file stays.
    const isUsers = ({ path, kind, through }: Mark): boolean =>
      (through !== undefined && !isWithin(this.#known.get(through)?.end ?? "/dev/null", path)) ||
      (kind !== "link" && this.#approved.has(path));
    return [...this.#files.marks.values()].filter(
      (mark) => mark.lockedBy && isNew(mark) && !isUsers(mark) && canWrite(mark.path),
    );
  }

  /** Adds to `kept` the suspects that turn out to be the user's. */
  #removeNew(scope: SweepScope, kept: Set<string>): Block[] {
    const { wasIdleAt, inBackground } = scope;
    const files = this.#files;
    const found = this.#suspects(scope);
    const checkedOut = this.#checkedOut.among(found.map(({ path }) => path));
    for (const path of checkedOut) kept.add(path);
    this.#spare(found, checkedOut);
    const others = found.filter(({ path }) => !this.#spared.has(path) && !checkedOut.has(path));
    const tracked = this.#trackedAmong(inBackground ? others : []);
    return others.flatMap(({ path, lockedBy = "" }) => {
      const stats = statOf(path);
      // With a link swapped in above it, the path would lead out of the project.
      if (!stats || realPath(dirname(path)) !== dirname(path)) return [];
      if (tracked.has(path) || wasIdleAt(stats.ctimeMs)) {
        kept.add(path);
        return [];
      }
      const now = this.#aside.move(path, files.nameOf(path));
      return files.writeBlock(
        path,
        lockedBy,
        ` It appeared while one ran, and was moved to ${now}.`,
      );
    });
  }

  /** Notes the new files that no host loads: what git makes for a clone, and copies in build output. */
  #spare(marks: readonly Mark[], checkedOut: ReadonlySet<string>): void {
    const { root, repository, rules } = this.#files;
    const byProtection = marks.filter(({ path, lockedBy }) => lockedBy === rules.protectedBy(path));
    const ownerOf = (path: string): string => {
      const [above = ""] = path.slice(root.length).split(/\/\.|\/[^/]*$/);
      return `${root}${above}/`;
    };
    const nested = byProtection
      .map(({ path }) => path)
      .filter((path) => isWithin(root, path) && ownerOf(path) !== `${root}/`);
    const ignored = repository.ignored(
      nested.filter((path) => !this.#inOutput.has(path)).map(ownerOf),
    );
    for (const path of nested) if (ignored.has(ownerOf(path))) this.#inOutput.add(path);
    for (const { path, hiddenBy } of byProtection) {
      if (
        this.#inOutput.has(path) ||
        (checkedOut.has(path) && !hiddenBy) ||
        this.#newRepositories.runsNothing(path)
      )
        this.#spared.add(path);
      else this.#spared.delete(path);
    }
  }

  /** A program that wakes now and then would be blamed for all that the user's own git brings in. */
  #trackedAmong(marks: readonly Mark[]): Set<string> {
    const { root, repository } = this.#files;
    const paths = marks.map(({ path }) => path).filter((path) => isWithin(root, path));
    const tracked = repository.tracked(paths);
    const isTracked = (path: string): boolean =>
      statOf(path)?.isDirectory()
        ? readdirSync(path).every((name) => isTracked(join(path, name))) &&
          [...tracked.keys()].some((file) => isWithin(path, file))
        : tracked.has(path) && tracked.get(path) === statOf(path)?.size;
    return new Set(paths.filter(isTracked));
  }

  #restoreLinks({ canWrite, wasIdleAt }: SweepScope): Block[] {
    const files = this.#files;
    return [...this.#known].flatMap(([path, { rule, target }]) => {
      if (target === undefined || this.#approved.has(path) || !canWrite(path)) return [];
      const [now, folder] = [statOf(path), statOf(dirname(path))];
      if (now?.isSymbolicLink() || !folder?.isDirectory() || wasIdleAt((now ?? folder).ctimeMs))
        return [];
      if (realPath(dirname(path)) !== dirname(path)) return [];
      if (now) this.#aside.move(path, files.nameOf(path));
      symlinkSync(target, path);
      return files.writeBlock(path, rule, " The link was put back.");
    });
  }
}

function targetOf({ path, kind }: Mark): string | undefined {
  return kind === "link" && statOf(path)?.isSymbolicLink() ? readlinkSync(path) : undefined;
}
