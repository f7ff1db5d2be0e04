import { resolve } from "node:path";
import { type Diagnostic, PersonaError } from "../diagnostics.js";
import { nodeFileSystem } from "../file-system.js";
import { LIMITS } from "../limits.js";
import type { Persona } from "../persona/persona.js";
import { didYouMean } from "../suggest.js";
import { buildPersona, type Declaration } from "./build-persona.js";
import { chooseFormat } from "./choose-format.js";
import type { Format, FormatFile } from "./format.js";
import { defaultName } from "./markdown.js";
import type { LoadOptions, ParseOptions } from "./options.js";
import { cleanText, readText } from "./read-text.js";

/** Options of `loadPersonas`. */
export interface LoadAllOptions extends LoadOptions {
  /** Loads only the persona of this name, if the file declares it. */
  readonly name?: string;
  /** Gives no persona for a Markdown file, such as a README, that has no persona key. */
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
 * Parses one persona, in the format that takes `path`. With no path, that is Markdown.
 *
 * @throws PersonaError when the text is broken, or holds several personas and `name` picks none.
 */
export function parsePersona(text: string, options: ParseOptions = {}): Persona {
  const files = options.path === undefined ? [] : [resolve(options.path)];
  return parseOne(text, formatFor(options), options, files);
}

/** Reads a file and parses it as `parsePersona` does. */
export function loadPersona(path: string, options: LoadOptions = {}): Persona {
  const parseOptions = { ...options, path };
  const format = formatFor(parseOptions);
  const { text, files } = readSource(path, format, options);
  return parseOne(text, format, parseOptions, files);
}

/** Loads every persona of a file. Bad input is reported, never thrown, and stops no other persona. */
export function loadPersonas(path: string, options: LoadAllOptions = {}): LoadedPersonas {
  const { name: wanted, skipOrdinary = false, fs, root, formats } = options;
  const parseOptions = { path, fs, root, formats };
  const isWanted = (name: string) => wanted === undefined || name === wanted;
  const personas: Persona[] = [];
  const diagnostics: Diagnostic[] = [];
  const broken: string[] = [];
  const report = (error: unknown, names: readonly string[]) => {
    if (!(error instanceof PersonaError)) throw error;
    for (const diagnostic of error.diagnostics) diagnostics.push(diagnostic);
    for (const name of names) if (isWanted(name)) broken.push(name);
  };

  const file: FormatFile = { path, name: defaultName(path), skipOrdinary, fs, diagnostics: [] };
  let format: Format | undefined;
  let source = { text: "", files: [] as string[] };
  let entries: readonly Declaration[] = [];
  try {
    format = formatFor(parseOptions);
    source = readSource(path, format, options);
    entries = readEntries(source.text, format, file);
    for (const warning of file.diagnostics) diagnostics.push(warning);
  } catch (error) {
    report(error, format?.guessNames?.(source.text, file) ?? [file.name]);
  }
  for (const entry of entries.filter(({ name }) => isWanted(name))) {
    try {
      const persona = buildPersona(entry, parseOptions, source.files);
      personas.push(persona);
      for (const warning of persona.diagnostics) diagnostics.push(warning);
    } catch (error) {
      report(error, [entry.name]);
    }
  }
  return { personas, diagnostics, broken };
}

function parseOne(
  text: string,
  format: Format,
  options: ParseOptions,
  files: readonly string[],
): Persona {
  const { name, path, fs } = options;
  const file = { path, name: name ?? defaultName(path), skipOrdinary: false, fs, diagnostics: [] };
  const entries = readEntries(text, format, file);
  const picks = (format.manifest || entries.length > 1) && name !== undefined;
  const [entry, another] = entries.filter((entry) => !picks || entry.name === name);
  if (entry && !another) {
    const diagnostics = [...file.diagnostics, ...(entry.diagnostics ?? [])];
    return buildPersona({ ...entry, diagnostics }, options, files);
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

function formatFor(options: ParseOptions): Format {
  const format = chooseFormat(options.path, options);
  if (format) return format;
  const message = "None of the given formats reads this file. Add its format to `formats`.";
  throw PersonaError.of("unknown-format", message, { file: options.path });
}

function readEntries(raw: string, format: Format, file: FormatFile): readonly Declaration[] {
  try {
    return format.read(cleanText(raw, maxBytes(format), file.path), file);
  } catch (error) {
    if (error instanceof PersonaError) throw error;
    const message = `This is not valid as ${format.name}: ${error instanceof Error ? error.message : error}`;
    throw PersonaError.of("invalid-format", message, { file: file.path });
  }
}

function readSource(path: string, format: Format, { fs = nodeFileSystem }: LoadOptions) {
  return readText(fs, path, maxBytes(format), { file: path });
}

function maxBytes({ manifest }: Format): number {
  return manifest ? LIMITS.manifestBytes : LIMITS.personaBytes;
}
