import { type EntryKind, type FileSystem, stampOfListing } from "../file-system.js";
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

interface Memory {
  readonly isWanted: (name: string) => boolean;
  readonly folders: Map<string, Skimmed & { readonly stamp: string }>;
}

/** Folders, entries and globs together. Past this, all is forgotten. */
const MAX_REMEMBERED = 200_000;

/** Lists folders for a few names, and lists one again only when it has changed. */
export class FolderSkimmer {
  readonly #fs: FileSystem;
  readonly #memories = new Map<string, Memory>();
  /** What this decision has seen of each folder. It may walk one for several sets of rules. */
  readonly #looks = new Map<string, { stamp: string | undefined; all?: Skimmed["entries"] }>();
  #remembered = 0;

  constructor(fs: FileSystem) {
    this.#fs = fs;
  }

  /** Ends a decision: the next looks at each folder again. */
  forget(): void {
    if (this.#looks.size > 0) this.#looks.clear();
  }

  /** Gives the function that skims a folder, by its absolute path, during one decision. */
  for({ globs, fold }: WantedNames): (path: string) => Skimmed {
    if (this.#remembered > MAX_REMEMBERED) {
      this.#memories.clear();
      this.#remembered = 0;
    }
    const { isWanted, folders } = this.#memoryOf(globs, fold);
    return (path) => {
      // Taken before the listing, so that a change during it shows the next time.
      const look = this.#looks.get(path) ?? { stamp: stampOfListing(this.#fs, path) };
      this.#looks.set(path, look);
      const { stamp } = look;
      const known = folders.get(path);
      if (known && known.stamp === stamp) return known;
      look.all ??= this.#fs.list(path);
      const { all } = look;
      const entries: Skimmed["entries"][number][] = [];
      for (const entry of all) {
        if (isWanted(entry.name))
          entries.push({ name: entry.name, kind: entry.kind, isWanted: true });
        else if (entry.kind === "directory" || entry.kind === "link") entries.push(entry);
      }
      if (stamp !== undefined && this.#remembered <= MAX_REMEMBERED) {
        this.#remembered += entries.length - (known?.entries.length ?? -1);
        folders.set(path, { entries, size: all.length, stamp });
      }
      return { entries, size: all.length };
    };
  }

  #memoryOf(globs: readonly string[], fold: WantedNames["fold"]): Memory {
    const id = globs.join("/");
    const known = this.#memories.get(id);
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
    const memory = { isWanted, folders: new Map() };
    this.#memories.set(id, memory);
    this.#remembered += 10 * (globs.length + 1);
    return memory;
  }
}
