import { basename, resolve } from "node:path";
import {
  type Diagnostic,
  type FoundPersonas,
  loadPersonaFiles,
  loadPersonas,
  type Persona,
  PersonaError,
} from "@personakit/core";
import { realPath } from "@personakit/core/internal";
import { findPersona, isPath } from "./find-persona.js";
import { listPersonas } from "./list-personas.js";
import { markdownFiles } from "./search/layouts.js";
import { readStart } from "./search/names.js";
import { follow } from "./search/paths.js";
import { Scope } from "./search/scope.js";
import type { DiscoveryOptions } from "./types.js";
import { unusedTwins } from "./unused-twins.js";

const NO_PERSONAS: Diagnostic = {
  severity: "error",
  code: "no-personas",
  message:
    "No persona was found, so nothing was checked. Name a persona, its file, or a folder that holds one.",
};

/**
 * Loads personas to lint or test, merged with their parents: these names, files and folders, or
 * with none, the project's, the user's and those that lie loose in the working folder. A broken
 * one is reported as an error, and so is finding none.
 *
 * @throws PersonaError when a name or a path does not exist.
 */
export function selectPersonas(
  selection: readonly string[],
  options: DiscoveryOptions = {},
): FoundPersonas {
  const scope = new Scope(options);
  const { root, cwd, formats } = scope;
  const personas: Persona[] = [];
  const diagnostics: Diagnostic[] = [];
  const attempt = (load: () => void) => {
    try {
      load();
    } catch (error) {
      if (!(error instanceof PersonaError) || error.code === "unknown-persona") throw error;
      diagnostics.push(...error.diagnostics);
    }
  };
  const add = (files: Omit<FoundPersonas, "root">) => {
    for (const diagnostic of files.diagnostics) diagnostics.push(diagnostic);
    for (const persona of files.personas) {
      attempt(() => personas.push(scope.withParents(persona, resolve(persona.path ?? "")).persona));
    }
  };

  if (selection.length === 0) {
    const listed = listPersonas(options);
    for (const diagnostic of listed.diagnostics) diagnostics.push(diagnostic);
    const own = listed.personas.filter(({ source }) => source !== "built-in");
    for (const found of own) {
      personas.push(found.persona);
      diagnostics.push(...unusedTwins(found, scope));
    }
    const seen = [...own.map(({ path }) => path), ...diagnostics.map(({ file }) => file)];
    for (const path of looseFiles(cwd, seen))
      add(loadPersonas(path, { root, formats, skipOrdinary: true }));
  }

  const { names, paths } = sortArguments(selection, scope);
  const spelt = paths.map((path) => (cwd === resolve() ? path : resolve(cwd, path)));
  if (spelt.length > 0) add(loadPersonaFiles(spelt, { root, formats }));
  for (const name of names) {
    attempt(() => {
      const found = findPersona(name, options);
      if (!found) return;
      personas.push(found.persona);
      diagnostics.push(...found.persona.diagnostics, ...unusedTwins(found, scope));
    });
  }
  if (personas.length + diagnostics.length === 0) diagnostics.push(NO_PERSONAS);
  return { root, personas, diagnostics };
}

/** A bare word may also be a folder, such as `docs`. One's own persona of that name comes first. */
function sortArguments(selection: readonly string[], scope: Scope) {
  const catalog = scope.catalog();
  const names: string[] = [];
  const paths: string[] = [];
  for (const each of new Set(selection)) {
    if (isPath(each)) {
      paths.push(each);
      continue;
    }
    const onDisk = follow(resolve(scope.cwd, each));
    const source = onDisk && catalog.winner(each)?.index.source;
    if (!onDisk || source) names.push(each);
    if (onDisk && (!source || (source === "built-in" && onDisk.isDirectory()))) paths.push(each);
  }
  return { names, paths };
}

/** The Markdown files of a folder that have frontmatter, other than those already seen. */
function looseFiles(folder: string, seen: readonly (string | undefined)[]): string[] {
  const files = markdownFiles(folder)
    .map(({ path }) => path)
    .filter(
      (path) => basename(path) !== "SKILL.md" && readStart(path)?.trimStart().startsWith("---"),
    );
  const known = new Set(files.length > 0 ? seen.map((path) => path && realPath(path)) : []);
  return files.filter((path) => !known.has(realPath(path)));
}
