import {
  type Diagnostic,
  extendPersona,
  LIMITS,
  type Persona,
  PersonaError,
} from "@personakit/core";
import { didYouMean } from "@personakit/core/internal";
import type { DiscoveredPersona, ShadowedPersona } from "../types.js";
import { ANY_NAME, type Declaration } from "./declarations.js";
import { nameKey } from "./names.js";
import type { Shelf } from "./shelf.js";

/** A declaration, and the shelf that it is on. */
export interface Claim {
  readonly declaration: Declaration;
  readonly shelf: Shelf;
}

const isSame = ({ declaration: a }: Claim, { declaration: b }: Claim) =>
  a.path === b.path && a.key === b.key;

/** Shelves in search order: which claim wins a name, and what its `extends` means. */
export class Catalog {
  readonly #shelves: readonly Shelf[];
  readonly #merged = new Map<Declaration, { persona: Persona; depth: number }>();

  constructor(shelves: readonly Shelf[]) {
    this.#shelves = shelves;
  }

  /** The first claim to a name, whether or not it loads. */
  winner(name: string, shelves = this.#shelves): Claim | undefined {
    const key = nameKey(name);
    for (const shelf of shelves) {
      for (const declaration of shelf.find(key)) return { declaration, shelf };
    }
    return undefined;
  }

  /** Reads every file. `names` has each name that some file loads under, sorted. */
  readAll(shelves = this.#shelves): { names: string[]; diagnostics: Diagnostic[] } {
    const contents = shelves.flatMap((shelf) => shelf.readAll());
    const names = new Set<string>();
    for (const { declarations } of contents) {
      for (const { key, persona } of declarations) if (persona) names.add(key);
    }
    return { names: [...names].sort(), diagnostics: contents.flatMap((each) => each.diagnostics) };
  }

  /** A sentence that offers the nearest name. */
  suggest(name: string, shelves = this.#shelves): string {
    return didYouMean(name, this.readAll(shelves).names);
  }

  /** Merges a claim with its parents. Throws a `PersonaError` when any of them is broken. */
  open(claim: Claim): DiscoveredPersona {
    return new Entry(this, claim);
  }

  /** The claims to the same name that come after this one. */
  *below(claim: Claim): Iterable<Claim> {
    let passed = false;
    for (const shelf of this.#shelves.slice(this.#shelves.indexOf(claim.shelf))) {
      for (const declaration of shelf.find(claim.declaration.key)) {
        if (passed) yield { declaration, shelf };
        else passed = isSame(claim, { declaration, shelf });
      }
      passed = true;
    }
  }

  merge(claim: Claim): Persona {
    return this.#merge(claim, []).persona;
  }

  #merge(claim: Claim, children: readonly Claim[]): { persona: Persona; depth: number } {
    const { persona, errors = [], key, path } = claim.declaration;
    if (!persona) throw new PersonaError(key === ANY_NAME ? [...errors, mayHide(path)] : errors);
    if (persona.extends === undefined) return { persona, depth: 0 };
    const known = this.#merged.get(claim.declaration);
    if (known) return known;

    const chain = [...children, claim];
    if (children.some((child) => isSame(child, claim))) {
      const names = chain.map(({ declaration }) => declaration.persona?.name).join(" → ");
      const message = `\`extends\` goes in a circle: ${names}. Remove one of them.`;
      throw PersonaError.of("extends-cycle", message, { file: path });
    }
    const parent =
      chain.length <= LIMITS.nesting && this.#merge(this.#parentOf(claim, persona.extends), chain);
    if (!parent || parent.depth >= LIMITS.nesting) {
      const message = `\`extends\` goes over ${LIMITS.nesting} personas deep. Shorten the chain.`;
      throw PersonaError.of("extends-too-deep", message, { file: path });
    }
    const merged = { persona: extendPersona(persona, parent.persona), depth: parent.depth + 1 };
    this.#merged.set(claim.declaration, merged);
    return merged;
  }

  /** Parents come from a persona's own level or further out, so nothing nearer can widen it. */
  #parentOf(claim: Claim, name: string): Claim {
    const { source, level } = claim.shelf;
    const first = this.#shelves.findIndex((each) => each.source === source && each.level === level);
    const shelves = this.#shelves.slice(first);
    const ownName = nameKey(name) === claim.declaration.key;
    const [parent] = ownName ? this.below(claim) : [this.winner(name, shelves)];
    if (parent) return parent;
    const problem = ownName
      ? "its own name, but shadows no persona. Name another, or remove `extends`."
      : `which is no persona${source === "user" ? " of yours or built-in one" : ""}. ${this.suggest(name, shelves)}`;
    const message = `This extends ${JSON.stringify(name)}, ${problem}`;
    throw PersonaError.of("unknown-parent", message, { file: claim.declaration.path });
  }
}

function mayHide(file: string): Diagnostic {
  const message =
    "This may declare any name, so no persona after it in the search is used by name.";
  return { severity: "error", code: "hidden-names", message, file };
}

class Entry implements DiscoveredPersona {
  readonly persona;
  readonly source;
  readonly path;
  readonly byName = true;
  readonly #catalog: Catalog;
  readonly #claim: Claim;
  #shadows: ShadowedPersona[] | undefined;

  constructor(catalog: Catalog, claim: Claim) {
    this.persona = catalog.merge(claim);
    this.source = claim.shelf.source;
    this.path = claim.declaration.path;
    this.#catalog = catalog;
    this.#claim = claim;
  }

  get shadows(): readonly ShadowedPersona[] {
    this.#shadows ??= [...this.#catalog.below(this.#claim)].map((claim) => ({
      source: claim.shelf.source,
      path: claim.declaration.path,
      load: () => this.#catalog.merge(claim),
    }));
    return this.#shadows;
  }
}
