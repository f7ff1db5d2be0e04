import { type EntryKind, type FileSystem, type Stamp, stampOfListing } from "../file-system.js";
import { LiteralIndex } from "../persona/matching/literal-index.js";
import { Glob } from "./glob.js";

/** Globs for single names. A path can matter only if one of its names matches one. */
export interface WantedNames {
  readonly globs: readonly string[];
  readonly fold: (name: string) => string;
}

/** The entries of a folder that can matter: those with a wanted name, folders and links. */
export interface Skimmed {
  readonly entries: readonly { name: string; kind: EntryKind; isWanted?: boolean }[];
  /** How many entries the folder has in all. */
  readonly size: number;
}

type IsWanted = (name: string) => boolean;

/** What is known of one folder. */
interface Folder {
  readonly path: string;
  stamp: Stamp | undefined;
  /** The decision that took the stamp. It may walk the folder for several sets of rules. */
  stampedIn: number;
  /** The skims that were made under this stamp. */
  readonly skims: Map<IsWanted, Skimmed>;
}

/** Folders, entries and globs together. Past this, all is forgotten. */
const MAX_REMEMBERED = 200_000;

/** Lists folders for a few names, and lists one again only when it has changed. */
export class FolderSkimmer {
  readonly #fs: FileSystem;
  readonly #tests = new Map<string, IsWanted>();
  readonly #folders = new Map<string, Folder>();
  /** The whole listings that this decision has made. */
  readonly #listings = new Map<Folder, Skimmed["entries"]>();
  #decision = 0;
  #remembered = 0;

  constructor(fs: FileSystem) {
    this.#fs = fs;
  }

  /** Ends a decision: the next looks at each folder again. */
  forget(): void {
    this.#decision++;
    if (this.#listings.size > 0) this.#listings.clear();
    if (this.#remembered <= MAX_REMEMBERED) return;
    this.#tests.clear();
    this.#folders.clear();
    this.#remembered = 0;
  }

  /** Gives the function that skims a folder, by its absolute path, during one decision. */
  for(names: WantedNames): (path: string) => Skimmed {
    const isWanted = this.#testOf(names);
    return (path) => {
      const folder = this.#look(path);
      return folder.skims.get(isWanted) ?? this.#skim(folder, isWanted);
    };
  }

  #look(path: string): Folder {
    let folder = this.#folders.get(path);
    if (!folder) {
      folder = { path, stamp: undefined, stampedIn: -1, skims: new Map() };
      this.#folders.set(path, folder);
      this.#remembered++;
    }
    if (folder.stampedIn === this.#decision) return folder;
    // Taken before the listing, so that a change during it shows the next time.
    const stamp = stampOfListing(this.#fs, folder.path, folder.stamp);
    if (stamp !== folder.stamp) {
      for (const { entries } of folder.skims.values()) this.#remembered -= entries.length + 1;
      folder.skims.clear();
      folder.stamp = stamp;
    }
    folder.stampedIn = this.#decision;
    return folder;
  }

  #skim(folder: Folder, isWanted: IsWanted): Skimmed {
    const all = this.#listings.get(folder) ?? this.#fs.list(folder.path);
    this.#listings.set(folder, all);
    const entries: Skimmed["entries"][number][] = [];
    for (const entry of all) {
      if (isWanted(entry.name))
        entries.push({ name: entry.name, kind: entry.kind, isWanted: true });
      else if (entry.kind === "directory" || entry.kind === "link") entries.push(entry);
    }
    const skimmed = { entries, size: all.length };
    if (folder.stamp) {
      this.#remembered += entries.length + 1;
      folder.skims.set(isWanted, skimmed);
    }
    return skimmed;
  }

  #testOf({ globs, fold }: WantedNames): IsWanted {
    const id = globs.join("/");
    const known = this.#tests.get(id);
    if (known) return known;
    const index = new LiteralIndex(
      globs.map((glob) => new Glob([glob])),
      (glob) => glob.fixedParts,
    );
    let name = "";
    const matches = (glob: Glob): boolean => glob.matches([name]);
    const isWanted = (entry: string): boolean => {
      name = fold(entry);
      return index.find(name, matches) !== undefined;
    };
    this.#tests.set(id, isWanted);
    this.#remembered += 10 * (globs.length + 1);
    return isWanted;
  }
}
