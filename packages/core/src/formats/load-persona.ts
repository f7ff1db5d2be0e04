import { resolve } from "node:path";
import { type Diagnostic, PersonaError } from "../diagnostics.js";
import { nodeFileSystem } from "../file-system.js";
import { LIMITS } from "../limits.js";
import type { Persona } from "../persona/persona.js";
import { buildPersona } from "./build-persona.js";
import { didYouMean } from "./did-you-mean.js";
import { type Entry, guessManifestNames, readManifest } from "./manifest.js";
import { guessMarkdownNames, readMarkdown } from "./markdown.js";
import type { LoadOptions, ParseOptions } from "./options.js";
import { cleanText, readText } from "./read-text.js";

/** Options of `loadPersonas`. */
export interface LoadAllOptions extends LoadOptions {
  /** Loads only the persona of this name, if the file declares it. */
  readonly name?: string;
  /** Gives no persona for a Markdown file, such as a README, in which nothing says "persona". */
  readonly skipOrdinary?: boolean;
}

/** What one file declares. */
export interface LoadedPersonas {
  readonly personas: readonly Persona[];
  /** Every error and warning, those of `personas` included. */
  readonly diagnostics: readonly Diagnostic[];
  /** The names that failed to load. No namesake from elsewhere should stand in for them. */
  readonly broken: readonly string[];
}

/**
 * Parses a Markdown persona, or one persona of a Wave manifest or Working Mind pack.
 *
 * @throws PersonaError when the text is broken, or holds several personas and `name` picks none.
 */
export function parsePersona(text: string, options: ParseOptions = {}): Persona {
  return parseOne(text, options, options.path === undefined ? [] : [resolve(options.path)]);
}

/** Reads a file and parses it as `parsePersona` does. */
export function loadPersona(path: string, options: LoadOptions = {}): Persona {
  const { text, files } = readSource(path, options);
  return parseOne(text, { ...options, path }, files);
}

/** Loads every persona of a file. Bad input is reported, never thrown, and stops no other persona. */
export function loadPersonas(path: string, options: LoadAllOptions = {}): LoadedPersonas {
  const { name: wanted, skipOrdinary, fs, root } = options;
  const parseOptions = { path, fs, root };
  const isWanted = (name: string) => wanted === undefined || name === wanted;
  const personas: Persona[] = [];
  const diagnostics: Diagnostic[] = [];
  const broken: string[] = [];
  const report = (error: unknown, names: readonly string[]) => {
    if (!(error instanceof PersonaError)) throw error;
    for (const diagnostic of error.diagnostics) diagnostics.push(diagnostic);
    for (const name of names) if (isWanted(name)) broken.push(name);
  };

  let source = { text: "", files: [] as string[] };
  let entries: Entry[] = [];
  try {
    source = readSource(path, options);
    const warnings: Diagnostic[] = [];
    entries = findEntries(source.text, parseOptions, warnings, skipOrdinary);
    for (const warning of warnings) diagnostics.push(warning);
  } catch (error) {
    const { text } = source;
    report(error, isManifest(path) ? guessManifestNames(text) : guessMarkdownNames(text, path));
  }
  for (const { name, declare } of entries.filter(({ name }) => isWanted(name))) {
    try {
      const persona = buildPersona(declare(), parseOptions, source.files);
      personas.push(persona);
      for (const warning of persona.diagnostics) diagnostics.push(warning);
    } catch (error) {
      report(error, [name]);
    }
  }
  return { personas, diagnostics, broken };
}

function parseOne(text: string, options: ParseOptions, files: readonly string[]): Persona {
  const { name, path } = options;
  const warnings: Diagnostic[] = [];
  const entries = findEntries(text, options, warnings);
  const picks = isManifest(path) && name !== undefined;
  const [entry, another] = entries.filter((entry) => !picks || entry.name === name);
  if (entry && !another) {
    const declaration = entry.declare();
    const diagnostics = [...warnings, ...(declaration.diagnostics ?? [])];
    return buildPersona({ ...declaration, diagnostics }, options, files);
  }
  const place = { file: path };
  if (entries.length === 0) {
    const message = "The file declares no persona. Add one under `personas:`.";
    throw PersonaError.of("unknown-persona", message, place);
  }
  const choice = didYouMean(
    name,
    entries.map((entry) => entry.name),
  );
  throw picks
    ? PersonaError.of(
        "unknown-persona",
        `There is no persona ${JSON.stringify(name)}. ${choice}`,
        place,
      )
    : PersonaError.of("ambiguous-persona", `The file declares several personas. ${choice}`, place);
}

function findEntries(
  raw: string,
  options: ParseOptions,
  warnings: Diagnostic[],
  skipOrdinary = false,
): Entry[] {
  const { path } = options;
  const text = cleanText(raw, maxBytes(path), path);
  if (path !== undefined && isManifest(path)) return readManifest(text, path, warnings);
  const found = readMarkdown(text, options, skipOrdinary);
  return found.map((declaration) => ({ name: declaration.name, declare: () => declaration }));
}

function readSource(path: string, { fs = nodeFileSystem }: LoadOptions) {
  return readText(fs, path, maxBytes(path), { file: path });
}

function isManifest(path = ""): boolean {
  return /\.(?:ya?ml|json)$/i.test(path);
}

function maxBytes(path: string | undefined): number {
  return isManifest(path) ? LIMITS.manifestBytes : LIMITS.personaBytes;
}
