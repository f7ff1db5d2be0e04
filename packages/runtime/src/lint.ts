import { type Diagnostic, lintPersonas } from "@personakit/core";
import { type DiscoveryOptions, selectPersonas } from "@personakit/discovery";
import { renderPrompt } from "@personakit/templating";
import { lintScopes } from "./preflight.js";

/**
 * Finds the mistakes in the rules, token scopes and templates of these names, files and folders.
 * With none, it checks the project's own personas.
 */
export function lint(wanted: readonly string[] = [], options: DiscoveryOptions = {}): Diagnostic[] {
  const found = selectPersonas(wanted, options);
  return [
    ...lintPersonas(found),
    ...found.personas.flatMap(lintScopes),
    ...found.personas.flatMap((persona) => renderPrompt(persona, { root: found.root }).diagnostics),
  ];
}
