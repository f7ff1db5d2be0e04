import { readlinkSync, symlinkSync } from "node:fs";
import { basename, dirname } from "node:path";
import { isWithin, realPath } from "@personakit/core/internal";
import type { Block } from "../block.js";
import { readPlainFile } from "../git/plain-file.js";
import { type FilePlan, foldersAbove } from "./file-plan.js";
import { type Mark, statOf } from "./folder-index.js";
import type { SetAside } from "./set-aside.js";

/** What a sweep needs to know of the commands since the last one. */
export interface SweepScope {
  /** Whether they could write this path in the checkout itself. */
  canWrite(path: string): boolean;
  /** Whether all of their processes were asleep at this time, in milliseconds. */
  wasIdleAt(time: number): boolean;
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

  constructor(files: FilePlan, aside: SetAside) {
    this.#files = files;
    this.#aside = aside;
  }

  /** Notes that a file tool may write this path, as with a person's approval. */
  expect(path: string): void {
    for (const each of [path, ...foldersAbove(path)]) this.#approved.add(each);
  }

  /** Brings the plan up to date. With no `scope`, no program has run, and all that is new is the user's. */
  sweep(scope: SweepScope | undefined): Block[] {
    const files = this.#files;
    files.refresh();
    const blocks = scope ? [...this.#removeNew(scope), ...this.#restoreLinks(scope)] : [];
    if (scope && blocks.length > 0) {
      files.refresh();
      // A link that is back shows what was put beyond it.
      const beyond = this.#removeNew(scope);
      if (beyond.length > 0) files.refresh();
      blocks.push(...beyond);
    }
    this.#known = new Map();
    for (const mark of files.marks.values()) {
      if (!mark.lockedBy) continue;
      const target = targetOf(mark);
      const end = target && realPath(mark.path);
      this.#known.set(mark.path, { rule: mark.lockedBy, target, end });
    }
    return blocks;
  }

  #removeNew({ canWrite, wasIdleAt }: SweepScope): Block[] {
    const files = this.#files;
    const isNew = (mark: Mark): boolean =>
      !this.#known.has(mark.path) ||
      (mark.kind === "link" && this.#known.get(mark.path)?.target !== targetOf(mark));
    // A new link can lead to any file of the user's. Then the link goes, and the file stays.
    const isUsers = ({ path, kind, through }: Mark): boolean =>
      (through !== undefined && !isWithin(this.#known.get(through)?.end ?? "/dev/null", path)) ||
      (kind !== "link" && this.#approved.has(path));
    const found = [...files.marks.values()].filter(
      (mark) => mark.lockedBy && isNew(mark) && !isUsers(mark) && canWrite(mark.path),
    );
    const spared = this.#inOthersFolders(found);
    return found.flatMap(({ path, lockedBy = "" }) => {
      const stats = statOf(path);
      // With a link swapped in above it, the path would lead out of the project.
      if (
        !stats ||
        spared.has(path) ||
        wasIdleAt(stats.ctimeMs) ||
        realPath(dirname(path)) !== dirname(path)
      )
        return [];
      const now = this.#aside.move(path, files.nameOf(path));
      return files.writeBlock(
        path,
        lockedBy,
        ` It appeared while one ran, and was moved to ${now}.`,
      );
    });
  }

  /** A fresh clone has settings and hooks, and build output may copy a host's files. No host loads these. */
  #inOthersFolders(marks: readonly Mark[]): Set<string> {
    const { root, repository, rules } = this.#files;
    const byProtection = marks.filter(
      ({ path, lockedBy }) => lockedBy === rules.protectedBy(path) && isWithin(root, path),
    );
    const ownerOf = (path: string): string => {
      const [above = ""] = path.slice(root.length).split(/\/\.|\/[^/]*$/);
      return `${root}${above}/`;
    };
    const nested = byProtection.filter(({ path }) => ownerOf(path) !== `${root}/`);
    const ignored = repository.ignored(nested.map(({ path }) => ownerOf(path)));
    const isCloned = (path: string) =>
      path.includes("/.git/") && !this.#known.has(`${ownerOf(path)}.git/config`);
    const isNewRepository = (path: string) =>
      !repository.commonDir &&
      /\/\.git\/(?:config|hooks)(?:\/[^/]+\.sample)?$/.test(path) &&
      isCloned(path);
    return new Set(
      byProtection
        .map(({ path }) => path)
        .filter(
          (path) =>
            isNewRepository(path) ||
            isWorkTreePointer(path, repository.commonDir) ||
            (ownerOf(path) !== `${root}/` && (ignored.has(ownerOf(path)) || isCloned(path))),
        ),
    );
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

/** `git worktree add` writes this file. Only one that leads elsewhere could bring in other settings. */
function isWorkTreePointer(path: string, commonDir: string | undefined): boolean {
  return (
    basename(path) === "commondir" &&
    dirname(dirname(path)) === `${commonDir}/worktrees` &&
    String(readPlainFile(path)) === "../..\n"
  );
}

function targetOf({ path, kind }: Mark): string | undefined {
  return kind === "link" && statOf(path)?.isSymbolicLink() ? readlinkSync(path) : undefined;
}
