import { type Format, LIMITS } from "@personakit/core";
import { hasCustomFormat } from "@personakit/core/internal";
import { BUILT_IN_NAMES, loadBuiltIn } from "../built-ins.js";
import type { PersonaSource } from "../types.js";
import {
  ANY_NAME,
  type Declaration,
  type FileContents,
  readDeclarations,
  refusal,
} from "./declarations.js";
import type { PersonaFile } from "./layouts.js";
import type { Location } from "./locations.js";
import { evidentName, nameKey, skim } from "./names.js";

/** The personas of one location. Nothing is read until it is asked for. */
export interface Shelf {
  readonly source: PersonaSource;
  /** Shelves of one level may extend each other's personas. */
  readonly level: string;
  /** The claims to a name, the winner first. */
  find(key: string): Iterable<Declaration>;
  readAll(): FileContents[];
}

/** The personas that ship with Personakit. */
export function builtInShelf(): Shelf {
  const loaded = new Map<string, Declaration[]>();
  const find = (key: string) => {
    if (!loaded.has(key)) {
      const persona = loadBuiltIn(key);
      loaded.set(key, persona ? [{ key, path: persona.path ?? "", persona }] : []);
    }
    return loaded.get(key) ?? [];
  };
  const readAll = () => [{ declarations: BUILT_IN_NAMES.flatMap(find), diagnostics: [] }];
  return { source: "built-in", level: "", find, readAll };
}

/** The personas in the files of a location. */
export class FileShelf implements Shelf {
  readonly source: PersonaSource;
  readonly level: string;
  readonly #location: Location;
  readonly #formats: readonly Format[] | undefined;
  readonly #contents = new Map<PersonaFile, FileContents>();
  #files: PersonaFile[] | undefined;
  #byStem: Map<string, PersonaFile[]> | undefined;
  #byName: Map<string, PersonaFile[]> | undefined;
  #claims: Map<string, Declaration[]> | undefined;

  constructor(location: Location, formats: readonly Format[] | undefined) {
    this.#formats = formats;
    this.source = location.source;
    this.level = location.level;
    this.#location = location;
  }

  has(path: string): boolean {
    return this.#list().some((file) => file.path === path);
  }

  *find(key: string): Iterable<Declaration> {
    if (this.#claims) {
      yield* this.#claims.get(key) ?? [];
      yield* this.#claims.get(ANY_NAME) ?? [];
      return;
    }
    // The file that is called after the persona wins, so most searches open no other.
    this.#byStem ??= groupBy(this.#list(), ({ stem }) => [nameKey(stem)]);
    const own = this.#byStem.get(key) ?? [];
    for (const file of own) yield* this.#claimsOf(file, key);
    this.#byName ??= groupBy(this.#list(), (file) => this.#keysOf(file));
    const unsure = this.#byName.get(ANY_NAME) ?? [];
    for (const file of [...(this.#byName.get(key) ?? []), ...unsure]) {
      if (!own.includes(file)) yield* this.#claimsOf(file, key);
    }
    for (const file of unsure) yield* this.#claimsOf(file, ANY_NAME);
  }

  readAll(): FileContents[] {
    const own: Declaration[] = [];
    const others: Declaration[] = [];
    const all = this.#list().map((file) => {
      const contents = this.#read(file);
      const stem = nameKey(file.stem);
      for (const claim of contents.declarations) (claim.key === stem ? own : others).push(claim);
      return contents;
    });
    this.#claims = groupBy([...own, ...others], ({ key }) => [key]);
    return all;
  }

  #list(): PersonaFile[] {
    const { folder, layout } = this.#location;
    try {
      this.#files ??= layout(folder).map((file) =>
        hasCustomFormat(file.path, { formats: this.#formats })
          ? { ...file, manifest: false, custom: true }
          : file,
      );
    } catch (error) {
      const message = `Cannot search this folder: ${(error as Error).message}. Make it readable, or give the persona's path.`;
      const file = { path: folder, stem: "", manifest: true };
      this.#contents.set(file, refusal(ANY_NAME, "unreadable-folder", message, folder));
      this.#files = [file];
    }
    return this.#files;
  }

  #read(file: PersonaFile): FileContents {
    const contents =
      this.#contents.get(file) ?? readDeclarations(file, this.#location, this.#formats);
    this.#contents.set(file, contents);
    return contents;
  }

  #keysOf(file: PersonaFile): string[] {
    if (file.manifest) return [ANY_NAME];
    const name = file.custom ? undefined : evidentName(skim(file.path) ?? "", file.stem);
    return name === undefined
      ? this.#read(file).declarations.map(({ key }) => key)
      : [nameKey(name)];
  }

  #claimsOf(file: PersonaFile, key: string): readonly Declaration[] {
    if (file.manifest && !this.#contents.has(file)) {
      const text = skim(file.path, LIMITS.manifestBytes);
      // A name can hide from the eye only behind an escape.
      const unseen = text !== undefined && !nameKey(text).includes(key) && !/\\[xu]/i.test(text);
      if (unseen || (text !== undefined && key === ANY_NAME)) return [];
      const { declarations } = readDeclarations(file, this.#location, this.#formats, key);
      if (declarations[0]?.persona) return declarations;
    }
    return this.#read(file).declarations.filter((claim) => claim.key === key);
  }
}

function groupBy<Item>(items: readonly Item[], keysOf: (item: Item) => string[]) {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    for (const key of keysOf(item)) {
      const group = groups.get(key);
      if (group) group.push(item);
      else groups.set(key, [item]);
    }
  }
  return groups;
}
