import { resolve } from "node:path";
import { LIMITS, nodeFileSystem, PersonaError } from "@personakit/core";
import { cleanText, type Located, readText, resolveLinks } from "@personakit/core/internal";

/** Reads a pipeline, manifest, prompt or schema, and removes a BOM and carriage returns. */
export function readSource(path: string, place: Located["place"] = {}): string {
  const { text } = readText(nodeFileSystem, path, LIMITS.manifestBytes, place);
  return cleanText(text, LIMITS.manifestBytes, path);
}

/** Reads a file that a pipeline names. It must really lie inside the project. */
export function readProjectFile(root: string, name: string, place: Located["place"]): string {
  let inside: boolean;
  try {
    const folder = resolveLinks(nodeFileSystem, root).replace(/\/?$/, "/");
    inside = resolveLinks(nodeFileSystem, resolve(root, name)).startsWith(folder);
  } catch (error) {
    throw PersonaError.of("unreadable-file", `Cannot read ${name}: ${String(error)}`, place);
  }
  if (inside) return readSource(resolve(root, name), place);
  const message = `${JSON.stringify(name)} leads outside ${root}. Move the file inside.`;
  throw PersonaError.of("outside-project", message, place);
}
