import type { Diagnostic, Format, Persona } from "@personakit/core";

/** Where a persona comes from. */
export type PersonaOrigin = "project" | "user" | "built-in";

/** Environment variables, as in `process.env`. */
export type Environment = Readonly<Record<string, string | undefined>>;

/** Where to look for personas. */
export interface DiscoveryOptions {
  /** Defaults to the working directory. */
  readonly cwd?: string;
  /** Gives `HOME` and the config folders. Defaults to `process.env`. */
  readonly env?: Environment;
  /** The project root. Defaults to the nearest git repository, else `cwd`. */
  readonly root?: string;
  /** Defaults to the built-in `FORMATS`. The `folders` of each are searched after the usual ones. */
  readonly formats?: readonly Format[];
}

/** A namesake further down the search order. */
export interface ShadowedPersona {
  readonly source: PersonaOrigin;
  readonly path: string;
  /** Merges it with its parents. Throws a `PersonaError` when it is broken. */
  load(): Persona;
}

/** A persona, and where it was found. */
export interface DiscoveredPersona {
  /** Merged with its parents. */
  readonly persona: Persona;
  readonly source: PersonaOrigin;
  /** The absolute path of the file that declares it. */
  readonly path: string;
  /** What it hides, nearest first. They are looked for when this is first read. */
  readonly shadows: readonly ShadowedPersona[];
  /** True when the search order chose the file, and false when the caller named it. */
  readonly byName: boolean;
}

/** The personas that names lead to, and what is wrong with any file on the way. */
export interface PersonaList {
  readonly personas: readonly DiscoveredPersona[];
  /** The built-in rule sets, which are there to be extended. */
  readonly ruleSets: readonly DiscoveredPersona[];
  readonly diagnostics: readonly Diagnostic[];
}
