import { dirname, resolve } from "node:path";
import { loadPersona, PersonaError } from "@personakit/core";
import { splitReference } from "@personakit/core/internal";
import { follow } from "./search/paths.js";
import { Scope } from "./search/scope.js";
import type { DiscoveredPersona, DiscoveryOptions } from "./types.js";
import { loadUserConfig } from "./user-config.js";

const PATH = /\/|\.(?:md|ya?ml|jsonc?|toml)(?:#[^/]+)?$/i;

/** The names that mean "no persona". */
export const NO_PERSONA = /^(?:none|default)$/i;

/** Whether an argument is written as a path. Anything else is a name. */
export function isPath(nameOrPath: string): boolean {
  return PATH.test(nameOrPath);
}

/**
 * Loads one persona by name, path or `FILE#NAME`, or else the user's `default_persona`. Returns
 * `undefined` for `none` and `default`, unless a file declares that name: its limits then hold.
 *
 * @throws PersonaError when the name is unknown, or the persona or a parent is broken.
 */
export function findPersona(
  nameOrPath?: string,
  options: DiscoveryOptions = {},
): DiscoveredPersona | undefined {
  const scope = new Scope(options);
  if (nameOrPath !== undefined) {
    return isPath(nameOrPath) ? byPath(nameOrPath, scope) : byName(nameOrPath, scope);
  }
  const { defaultPersona, defaultPersonaFile: file = "" } = loadUserConfig(options);
  if (NO_PERSONA.test(defaultPersona)) return undefined;
  if (isPath(defaultPersona)) return byPath(resolve(dirname(file), defaultPersona), scope);
  return byName(defaultPersona, scope, file);
}

function byName(name: string, scope: Scope, file?: string): DiscoveredPersona | undefined {
  const catalog = scope.catalog();
  const candidate = name === "" ? undefined : catalog.winner(name);
  if (candidate) return catalog.open(candidate);
  if (NO_PERSONA.test(name)) return undefined;
  // A file of that name is not opened: it could be any text, which would load with no limits.
  const fix = follow(resolve(scope.cwd, name))?.isFile()
    ? `For the file, write ./${name}.`
    : catalog.suggest(name);
  const message = `There is no persona ${JSON.stringify(name)}. ${fix}`;
  throw PersonaError.of("unknown-persona", message, { file });
}

function byPath(argument: string, scope: Scope): DiscoveredPersona {
  const { path: written, name } = splitReference(argument);
  const path = resolve(scope.cwd, written);
  // Messages spell the path as the caller did, where that leads to the same file.
  const spelt = resolve(written) === path ? written : path;
  const options = { name, root: scope.promptRootOf(path), formats: scope.formats };
  return scope.withParents(loadPersona(spelt, options), path);
}
