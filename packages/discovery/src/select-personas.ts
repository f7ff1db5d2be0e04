import { resolve } from "node:path";
import {
  type Diagnostic,
  type FoundPersonas,
  loadPersonaFiles,
  type Persona,
  PersonaError,
} from "@personakit/core";
import { findPersona, isPath } from "./find-persona.js";
import { listPersonas } from "./list-personas.js";
import { follow } from "./search/paths.js";
import { Scope } from "./search/scope.js";
import type { DiscoveryOptions } from "./types.js";

/**
 * Loads personas to lint or test, merged with their parents: these names, files and folders, or
 * with none, all of the project's and the user's. A broken one is reported.
 *
 * @throws PersonaError when a name or a path does not exist.
 */
export function selectPersonas(
  selection: readonly string[],
  options: DiscoveryOptions = {},
): FoundPersonas {
  const scope = new Scope(options);
  const { root, cwd } = scope;
  if (selection.length === 0) {
    const { personas, diagnostics } = listPersonas(options);
    const own = personas.filter(({ source }) => source !== "built-in");
    return { root, personas: own.map(({ persona }) => persona), diagnostics };
  }

  const isFile = (each: string) => isPath(each) || follow(resolve(cwd, each)) !== undefined;
  const paths = selection
    .filter(isFile)
    .map((path) => (cwd === resolve() ? path : resolve(cwd, path)));
  const files = paths.length > 0 ? loadPersonaFiles(paths, { root }) : undefined;
  const personas: Persona[] = [];
  const diagnostics: Diagnostic[] = [...(files?.diagnostics ?? [])];
  const attempt = (load: () => void) => {
    try {
      load();
    } catch (error) {
      if (!(error instanceof PersonaError) || error.code === "unknown-persona") throw error;
      diagnostics.push(...error.diagnostics);
    }
  };
  for (const persona of files?.personas ?? []) {
    attempt(() => personas.push(scope.adopt(persona, resolve(persona.path ?? "")).persona));
  }
  for (const name of new Set(selection.filter((each) => !isFile(each)))) {
    attempt(() => {
      const persona = findPersona(name, options)?.persona;
      if (!persona) return;
      personas.push(persona);
      diagnostics.push(...persona.diagnostics);
    });
  }
  return { root, personas, diagnostics };
}
