import type { Diagnostic } from "@personakit/core";
import { parentNames, realPath } from "@personakit/core/internal";
import { nameKey } from "./search/names.js";
import type { Scope } from "./search/scope.js";
import type { DiscoveredPersona } from "./types.js";

/** The folder that holds a path's `.mew/personas` or the like. */
const levelOf = (path: string): string | undefined => /^(.*)\/\.\w+\/personas\//.exec(path)?.[1];

/** Warns of each file that a persona of the same name hides at its own level, unless it extends it. */
export function unusedTwins(found: DiscoveredPersona, scope: Scope): Diagnostic[] {
  const { persona, path, shadows } = found;
  const level = levelOf(path);
  const twins = shadows.filter(
    (twin) => levelOf(twin.path) === level && realPath(twin.path) !== realPath(path),
  );
  if (level === undefined || twins.length === 0) return [];
  const declared = scope.catalog().winner(persona.name)?.declaration.persona ?? persona;
  if (parentNames(declared).map(nameKey).includes(nameKey(persona.name))) return [];
  return twins.map((twin) => ({
    severity: "warning",
    code: "shadowed-file",
    message: `This is never used, since the name ${persona.name} leads to ${path}. Remove or rename one of them.`,
    file: twin.path,
  }));
}
