import {
  type Diagnostic,
  extendPersona,
  LIMITS,
  type Persona,
  PersonaError,
} from "@personakit/core";
import { didYouMean, type Place, parentNames } from "@personakit/core/internal";
import type { DiscoveredPersona, ShadowedPersona } from "../types.js";
import { ANY_NAME, type Declaration } from "./declarations.js";
import { nameKey } from "./names.js";
import type { PersonaIndex } from "./persona-index.js";

/** A declaration, and the index that holds it. */
export interface Candidate {
  readonly declaration: Declaration;
  readonly index: PersonaIndex;
}

const isSame = ({ declaration: a }: Candidate, { declaration: b }: Candidate) =>
  a.path === b.path && a.key === b.key;

/** Every location in search order. It decides which file a name, or an `extends`, leads to. */
export class Catalog {
  readonly #indexes: readonly PersonaIndex[];
  readonly #merged = new Map<Declaration, { persona: Persona; depth: number }>();

  constructor(indexes: readonly PersonaIndex[]) {
    this.#indexes = indexes;
  }

  /** The first declaration of a name, whether or not it loads. */
  winner(name: string, indexes = this.#indexes): Candidate | undefined {
    const key = nameKey(name);
    for (const index of indexes) {
      for (const declaration of index.find(key)) return { declaration, index };
    }
    return undefined;
  }

  /** Reads every file. `names` has each name that some file loads under, sorted. */
  readAll(indexes = this.#indexes): { names: string[]; diagnostics: Diagnostic[] } {
    const contents = indexes.flatMap((index) => index.readAll());
    const names = new Set<string>();
    for (const { declarations } of contents) {
      for (const { key, persona } of declarations) if (persona) names.add(key);
    }
    return { names: [...names].sort(), diagnostics: contents.flatMap((each) => each.diagnostics) };
  }

  /** A sentence that offers the nearest name. */
  suggest(name: string, indexes = this.#indexes): string {
    return didYouMean(name, this.readAll(indexes).names);
  }

  /** Merges a persona with its parents. Throws a `PersonaError` when any of them is broken. */
  open(candidate: Candidate): DiscoveredPersona {
    return new Entry(this, candidate);
  }

  /** The declarations of the same name that come after this one. */
  *below(candidate: Candidate): Iterable<Candidate> {
    let passed = false;
    for (const index of this.#indexes.slice(this.#indexes.indexOf(candidate.index))) {
      for (const declaration of index.find(candidate.declaration.key)) {
        if (passed) yield { declaration, index };
        else passed = isSame(candidate, { declaration, index });
      }
      passed = true;
    }
  }

  merge(candidate: Candidate): Persona {
    return this.#merge(candidate, []).persona;
  }

  #merge(
    candidate: Candidate,
    children: readonly Candidate[],
  ): { persona: Persona; depth: number } {
    const { persona, errors = [], key, path } = candidate.declaration;
    if (!persona)
      throw new PersonaError(key === ANY_NAME ? [...errors, hiddenNamesError(path)] : errors);
    if (persona.extends === undefined) return { persona, depth: 0 };
    const known = this.#merged.get(candidate.declaration);
    if (known) return known;

    const place = persona.extendsAt ?? { file: path };
    const chain = [...children, candidate];
    if (children.some((child) => isSame(child, candidate))) {
      const names = chain.map(({ declaration }) => declaration.persona?.name).join(" → ");
      const message = `\`extends\` goes in a circle: ${names}. Remove one of them.`;
      throw PersonaError.of("extends-cycle", message, place);
    }
    const tooDeep = () => {
      const message = `\`extends\` goes over ${LIMITS.nesting} personas deep. Shorten the chain.`;
      return PersonaError.of("extends-too-deep", message, place);
    };
    if (chain.length > LIMITS.nesting) throw tooDeep();
    const parents = parentNames(persona).map((name) =>
      this.#merge(this.#parentOf(candidate, name, place), chain),
    );
    const depth = 1 + parents.reduce((deepest, each) => Math.max(deepest, each.depth), 0);
    if (depth > LIMITS.nesting) throw tooDeep();
    const merged = {
      persona: extendPersona(
        persona,
        parents.map((each) => each.persona),
      ),
      depth,
    };
    this.#merged.set(candidate.declaration, merged);
    return merged;
  }

  /** Parents come from a persona's own level or further out, so nothing nearer can widen it. */
  #parentOf(candidate: Candidate, name: string, place: Place): Candidate {
    const { source, level } = candidate.index;
    const first = this.#indexes.findIndex((each) => each.source === source && each.level === level);
    const indexes = this.#indexes.slice(first);
    const ownName = nameKey(name) === candidate.declaration.key;
    const [parent] = ownName ? this.below(candidate) : [this.winner(name, indexes)];
    if (parent) return parent;
    const problem = ownName
      ? "its own name, but shadows no persona. Name another, or remove `extends`."
      : `which is no persona${source === "user" ? " of yours or built-in one" : ""}. ${this.suggest(name, indexes)}`;
    const message = `This extends ${JSON.stringify(name)}, ${problem}`;
    throw PersonaError.of("unknown-parent", message, place);
  }
}

function hiddenNamesError(file: string): Diagnostic {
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
  readonly #candidate: Candidate;
  #shadows: ShadowedPersona[] | undefined;

  constructor(catalog: Catalog, candidate: Candidate) {
    this.persona = catalog.merge(candidate);
    this.source = candidate.index.source;
    this.path = candidate.declaration.path;
    this.#catalog = catalog;
    this.#candidate = candidate;
  }

  get shadows(): readonly ShadowedPersona[] {
    this.#shadows ??= [...this.#catalog.below(this.#candidate)].map((candidate) => ({
      source: candidate.index.source,
      path: candidate.declaration.path,
      load: () => this.#catalog.merge(candidate),
    }));
    return this.#shadows;
  }
}
