import { type Dirent, readdirSync } from "node:fs";
import { dirname } from "node:path";
import { LIMITS, PersonaError } from "@personakit/core";
import type { ProgramFiles } from "@personakit/core/internal";
import { statOf } from "./paths.js";

/** An existing file, link or whole folder that a rule covers. */
export interface Mark {
  readonly path: string;
  readonly kind: "file" | "folder" | "link";
  readonly hiddenBy: string | undefined;
  readonly lockedBy: string | undefined;
  /** The link that leads here, if only the link's name is locked. */
  readonly through?: string | undefined;
}

/** A folder to look through, or a single path to look at. */
export interface Start {
  readonly path: string;
  /** How many levels to enter. With 0, only the path itself counts. */
  readonly depth: number;
}

interface Listing {
  readonly inode: number;
  /** Negative while the folder could still change within the same tick of the clock. */
  readonly changed: number;
  readonly size: number;
  readonly marks: Mark[];
  readonly folders: string[];
  readonly dependencies: string[];
}

/** Other people's code. A rule reaches into these only if it spells the name. */
const DEPENDENCIES = new Set(["node_modules", ".venv", "venv", "__pycache__", ".tox"]);
/** Of a repository, only the folders that can hold settings and hooks. */
const GIT_STORAGE = /\/\.git\/(?:.*\/)?(?:objects|refs|logs|lfs|rr-cache|rebase-\w+)$/;
/** Where no rule of the persona's leads, protected names are looked for among this many entries, nearest first. */
const PROTECTED_SEARCH = 10_000;
const CLOCK_TICK_MS = 20;

/** Finds what a persona's rules cover. After the first time, it lists only the folders that changed. */
export class FolderIndex {
  readonly #rules: ProgramFiles;
  readonly #starts: readonly Start[];
  readonly #reaches = new Map<string, boolean>();
  #listings = new Map<string, Listing>();

  constructor(rules: ProgramFiles, starts: readonly Start[]) {
    this.#rules = rules;
    this.#starts = starts;
  }

  /** What is covered now, and the project's folders of dependencies. */
  scan(): { marks: Map<string, Mark>; dependencies: string[] } {
    const marks = new Map<string, Mark>();
    const dependencies: string[] = [];
    const listings = new Map<string, Listing>();
    const queue = [...this.#starts];
    const entered = new Map<string, number>();
    let seen = 0;
    for (const { path, depth } of queue) {
      if (depth === 0) {
        const mark = this.#markOf(path, statOf(path));
        if (mark) marks.set(path, mark);
        continue;
      }
      if ((entered.get(path) ?? 0) >= depth) continue;
      entered.set(path, depth);
      const isOptional =
        seen > PROTECTED_SEARCH && !path.includes("/.") && !this.#mayReachInto(path);
      const listing = isOptional ? undefined : this.#list(path);
      if (!listing) continue;
      seen += listing.size;
      if (seen > LIMITS.walkedEntries) throw tooLarge(path);
      listings.set(path, listing);
      for (const mark of listing.marks) marks.set(mark.path, mark);
      for (const folder of listing.dependencies) dependencies.push(folder);
      if (depth > 1)
        for (const folder of listing.folders) queue.push({ path: folder, depth: depth - 1 });
    }
    this.#listings = listings;
    return { marks, dependencies };
  }

  #mayReachInto(path: string): boolean {
    if (!this.#reaches.has(path)) this.#reaches.set(path, this.#rules.mayReachInto(path));
    return this.#reaches.get(path) === true;
  }

  #list(path: string): Listing | undefined {
    const stats = statOf(path);
    if (!stats?.isDirectory()) return undefined;
    const known = this.#listings.get(path);
    if (known?.changed === stats.ctimeMs && known.inode === stats.ino) return known;
    const changed = Date.now() - stats.ctimeMs > CLOCK_TICK_MS ? stats.ctimeMs : -1;
    const entries = this.#entriesOf(path);
    const listing: Listing = {
      inode: stats.ino,
      changed,
      size: entries?.length ?? 0,
      marks: [],
      folders: [],
      dependencies: [],
    };
    // A program could open a folder that is closed to us, and what it holds cannot be told.
    if (!entries && stats.uid === process.getuid?.())
      listing.marks.push({
        path,
        kind: "folder",
        hiddenBy: "a folder that cannot be listed",
        lockedBy: undefined,
      });
    for (const entry of entries ?? []) {
      const child = path === "/" ? `/${entry.name}` : `${path}/${entry.name}`;
      const mark = this.#markOf(child, entry);
      if (mark) listing.marks.push(mark);
      // A locked folder may still hold a hidden file.
      if (!entry.isDirectory() || mark?.hiddenBy || GIT_STORAGE.test(child)) continue;
      const isOthers = DEPENDENCIES.has(entry.name) && !this.#rules.spells(entry.name);
      (isOthers ? listing.dependencies : listing.folders).push(child);
    }
    return listing;
  }

  #entriesOf(path: string): Dirent[] | undefined {
    try {
      return readdirSync(path, { withFileTypes: true });
    } catch (error) {
      return (error as NodeJS.ErrnoException).code === "EACCES" ? undefined : [];
    }
  }

  #markOf(
    path: string,
    entry: Pick<Dirent, "isDirectory" | "isSymbolicLink"> | undefined,
  ): Mark | undefined {
    if (!entry) return undefined;
    const isFolder = entry.isDirectory();
    const hiddenBy = this.#rules.hiddenBy(path, isFolder);
    let lockedBy = this.#rules.lockedBy(path, isFolder);
    // A deny on `*.lock` is about the project's files, and must not stop git's own.
    if (lockedBy && `${dirname(path)}/`.includes("/.git/") && !this.#rules.spells(".git"))
      lockedBy = this.#rules.protectedBy(path, isFolder);
    const kind = isFolder ? "folder" : entry.isSymbolicLink() ? "link" : "file";
    return hiddenBy || lockedBy ? { path, kind, hiddenBy, lockedBy } : undefined;
  }
}

function tooLarge(path: string): PersonaError {
  const message = `The sandbox must look through more than ${LIMITS.walkedEntries} files, now at ${path}. Name folders in the persona's path rules, or run it in a smaller project.`;
  return PersonaError.of("sandbox-too-large", message);
}
