import { type Format, LIMITS } from "@personakit/core";
import { groupBy, hasCustomFormat } from "@personakit/core/internal";
import { BUILT_IN_NAMES, loadBuiltIn } from "../built-ins.js";
import type { PersonaOrigin } from "../types.js";
import {
  ANY_NAME,
  type Declaration,
  type FileContents,
  readDeclarations,
  refusal,
} from "./declarations.js";
import type { PersonaFile } from "./layouts.js";
import type { Location } from "./locations.js";
import { nameKey, plainName, readStart } from "./names.js";

/** The personas of one location. Nothing is read until it is asked for. */
export interface PersonaIndex {
  readonly source: PersonaOrigin;
  /** The project folder or home that it belongs to. Personas of one level may extend each other. */
  readonly level: string;
  /** The declarations of a name, in order of precedence. */
  find(key: string): Iterable<Declaration>;
  readAll(): FileContents[];
}

/** The personas that ship with Personakit. */
export function builtInIndex(): PersonaIndex {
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
export class FileIndex implements PersonaIndex {
  readonly source: PersonaOrigin;
  readonly level: string;
  readonly #location: Location;
  readonly #formats: readonly Format[] | undefined;
  readonly #contents = new Map<PersonaFile, FileContents>();
  #files: PersonaFile[] | undefined;
  #byStem: Map<string, PersonaFile[]> | undefined;
  #byName: Map<string, PersonaFile[]> | undefined;
  #declarations: Map<string, Declaration[]> | undefined;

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
    if (this.#declarations) {
      yield* this.#declarations.get(key) ?? [];
      yield* this.#declarations.get(ANY_NAME) ?? [];
      return;
    }
    // The file that is called after the persona wins, so most searches open no other.
    this.#byStem ??= groupBy(this.#list(), ({ stem }) => [nameKey(stem)]);
    const own = this.#byStem.get(key) ?? [];
    for (const file of own) yield* this.#declarationsOf(file, key);
    this.#byName ??= groupBy(this.#list(), (file) => this.#keysOf(file));
    const unsure = this.#byName.get(ANY_NAME) ?? [];
    for (const file of [...(this.#byName.get(key) ?? []), ...unsure]) {
      if (!own.includes(file)) yield* this.#declarationsOf(file, key);
    }
    for (const file of unsure) yield* this.#declarationsOf(file, ANY_NAME);
  }

  readAll(): FileContents[] {
    const own: Declaration[] = [];
    const others: Declaration[] = [];
    const all = this.#list().map((file) => {
      const contents = this.#read(file);
      const stem = nameKey(file.stem);
      for (const each of contents.declarations) (each.key === stem ? own : others).push(each);
      return contents;
    });
    this.#declarations = groupBy([...own, ...others], ({ key }) => [key]);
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
    if (file.namedByFile && !file.custom) return [nameKey(file.stem)];
    const name = file.custom ? undefined : plainName(readStart(file.path) ?? "", file.stem);
    return name === undefined
      ? this.#read(file).declarations.map(({ key }) => key)
      : [nameKey(name)];
  }

  #declarationsOf(file: PersonaFile, key: string): readonly Declaration[] {
    if (file.manifest && !this.#contents.has(file)) {
      const text = readStart(file.path, LIMITS.manifestBytes);
      // A manifest whose text lacks the name cannot declare it, unless an escape spells it.
      const lacksName = text !== undefined && !nameKey(text).includes(key) && !/\\[xu]/i.test(text);
      if (lacksName || (text !== undefined && key === ANY_NAME)) return [];
      const { declarations } = readDeclarations(file, this.#location, this.#formats, key);
      if (declarations[0]?.persona) return declarations;
    }
    return this.#read(file).declarations.filter((each) => each.key === key);
  }
}
