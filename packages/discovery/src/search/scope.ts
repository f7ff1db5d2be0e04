import { resolve } from "node:path";
import { type Format, findProjectRoot, type Persona } from "@personakit/core";
import { hasCustomFormat, isWithin, realPath, resolveRoot } from "@personakit/core/internal";
import type { DiscoveredPersona, DiscoveryOptions } from "../types.js";
import { Catalog } from "./catalog.js";
import { findLocations, type Location, levelOf, promptRoot, userLocations } from "./locations.js";
import { nameKey } from "./names.js";
import { homeOf } from "./paths.js";
import { builtInIndex, FileIndex } from "./persona-index.js";

/** One search: a working folder, its project and the user's home. */
export class Scope {
  readonly cwd: string;
  readonly root: string;
  readonly formats: readonly Format[] | undefined;
  readonly #home: string | undefined;
  readonly #builtIns = builtInIndex();
  readonly #indexes = new Map<string, FileIndex[]>();

  constructor({ cwd = ".", env = process.env, root, formats }: DiscoveryOptions) {
    this.cwd = resolve(cwd);
    this.root = resolveRoot({ root: resolve(this.cwd, root ?? findProjectRoot(this.cwd)) });
    this.formats = formats;
    this.#home = homeOf(env);
  }

  /** The personas that can be found by name from the working folder. */
  catalog(): Catalog {
    return new Catalog([...this.#indexesFrom(this.cwd, this.root), this.#builtIns]);
  }

  /** The folder that must hold the prompt files of a file that is named by its path. */
  promptRootOf(path: string): string {
    const level = levelOf(path);
    return this.#userFolderOf(path)?.root ?? promptRoot(level, this.#rootOf(level), this.#home);
  }

  /** Merges a persona that was loaded by its path with the parents that its own place gives it. */
  withParents(persona: Persona, path: string): DiscoveredPersona {
    const user = this.#userFolderOf(path);
    const source = user ? "user" : "project";
    // A persona that is named by its path shadows nothing.
    const entry = { persona, source, path, shadows: [], byName: false } as const;
    if (persona.extends === undefined) return entry;

    const level = levelOf(path);
    const found = this.#indexesFrom(level, this.#rootOf(level));
    const indexes = user ? found.filter(({ source }) => source === "user") : found;
    const file = { path, stem: "", manifest: /\.(?:ya?ml|jsonc?)$/i.test(path) };
    const index =
      indexes.find((each) => each.has(path)) ??
      new FileIndex(
        {
          source,
          folder: level,
          layout: () =>
            file.manifest || hasCustomFormat(path, { formats: this.formats }) ? [file] : [],
          level: user?.level ?? level,
          root: this.promptRootOf(path),
        },
        this.formats,
      );
    const order = indexes.includes(index) ? indexes : [index, ...indexes];
    const declaration = { key: nameKey(persona.name), path, persona };
    const catalog = new Catalog([...order, this.#builtIns]);
    return { ...entry, persona: catalog.merge({ declaration, index }), source: index.source };
  }

  /** A file from another project keeps its prompt files and its parents in that one. */
  #rootOf(level: string): string {
    return isWithin(this.root, level) ? this.root : findProjectRoot(level);
  }

  #userFolderOf(path: string): Location | undefined {
    return userLocations(this.#home, this.formats).find(
      ({ folder }) => isWithin(folder, path) || isWithin(realPath(folder), realPath(path)),
    );
  }

  #indexesFrom(level: string, root: string): FileIndex[] {
    const indexes =
      this.#indexes.get(level) ??
      findLocations(level, root, this.#home, this.formats).map(
        (location) => new FileIndex(location, this.formats),
      );
    this.#indexes.set(level, indexes);
    return indexes;
  }
}
