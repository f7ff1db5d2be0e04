import { type Diagnostic, type Format, LIMITS, loadPersonas, type Persona } from "@personakit/core";
import { isWithin, realPath } from "@personakit/core/internal";
import type { PersonaFile } from "./layouts.js";
import type { Location } from "./locations.js";
import { nameKey, plainName, possibleKeys, possibleNames, readStart } from "./names.js";

/** Stands for every name, in a file or folder so unreadable that it may declare any. */
export const ANY_NAME = "\0";

/** A name that a file declares. A broken file keeps its name, so that no namesake stands in. */
export interface Declaration {
  readonly key: string;
  readonly path: string;
  /** Not yet merged with its parent. Absent when the file is broken. */
  readonly persona?: Persona;
  /** Why there is no persona. */
  readonly errors?: readonly Diagnostic[];
}

/** What one file declares, and all that is wrong with it. */
export interface FileContents {
  readonly declarations: readonly Declaration[];
  readonly diagnostics: readonly Diagnostic[];
}

/** Loads a file of a location, or with `name` only that persona of it. */
export function readDeclarations(
  file: PersonaFile,
  place: Location,
  formats: readonly Format[] | undefined,
  name?: string,
): FileContents {
  const { path, root = place.root } = file;
  const { personas, diagnostics, broken } = loadPersonas(path, {
    root,
    name,
    formats,
    skipOrdinary: true,
  });
  const [first] = personas;
  if (first && !file.manifest && place.source === "project" && isForeignText(first, file, root)) {
    const message = `This leads outside ${root}, to a file with no \`name\` and no limits. Copy the persona into the project.`;
    return refusal(nameKey(first.name), "persona-outside-root", message, path);
  }
  // A file that a failed save has emptied may have held limits.
  if (!first && !file.manifest && diagnostics.length === 0 && readStart(path)?.trim() === "") {
    const message = "The file is empty. Write a persona in it, or remove it.";
    return refusal(nameKey(file.stem), "empty-file", message, path);
  }
  const errors = diagnostics.filter(({ severity }) => severity === "error");
  const held = errors.length > 0 && !first ? heldNames(file, broken) : broken;
  const declarations: Declaration[] = personas.map((persona) => ({
    key: nameKey(persona.name),
    path,
    persona,
  }));
  for (const key of new Set(held.map(nameKey))) declarations.push({ key, path, errors });
  return { declarations, diagnostics };
}

/** The contents of a file that fails with one error, and keeps its name. */
export function refusal(key: string, code: string, message: string, path: string): FileContents {
  const errors: Diagnostic[] = [{ severity: "error", code, message, file: path }];
  return { declarations: [{ key, path, errors }], diagnostics: errors };
}

/** A clone could otherwise link PERSONA.md to a private file, and have it sent as the prompt. */
function isForeignText(persona: Persona, file: PersonaFile, root: string): boolean {
  const { path, namedByFile } = file;
  // A host's defaults give limits to a file that states none.
  const statesLimits = namedByFile
    ? /^["']?(?:permissions?|tools)["']?:/m.test(readStart(path) ?? "")
    : persona.allow.length + persona.deny.length + persona.remove.length > 0;
  if (statesLimits) return false;
  if (persona.extends !== undefined || isWithin(realPath(root), realPath(path))) return false;
  return plainName(readStart(path) ?? "") === undefined;
}

/** The names that a file which does not load may have meant. */
function heldNames(
  { path, stem, manifest, custom, namedByFile }: PersonaFile,
  guessed: readonly string[],
): string[] {
  const text = readStart(path, manifest ? LIMITS.manifestBytes : LIMITS.personaBytes);
  if (text === undefined) return [manifest ? ANY_NAME : stem];
  if (custom) return [stem, ...guessed, ...(text.match(/[\p{L}\p{M}\p{N}_.-]+/gu) ?? [])];
  if (namedByFile) return [stem];
  if (manifest) return [stem, ...guessed, ...possibleKeys(text), ...possibleNames(text)];
  const name = plainName(text, stem);
  return name === undefined ? [stem, ...guessed, ...possibleNames(text)] : [name];
}
