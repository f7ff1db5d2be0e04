import type { Persona } from "@personakit/core";
import { findPersona } from "@personakit/discovery";
import { type PrepareOptions, placeOf, resolvePersona } from "./prepare-persona.js";
import { consentError, findWiderOverrides } from "./wider-overrides.js";

/**
 * The persona that a name or path leads to. A project persona that is found by name, and is wider
 * than the built-in or user persona that it shadows, needs `consent`. So does such a parent.
 *
 * @throws PersonaError with code `consent-needed` when consent is absent or declined.
 */
export async function consentTo(
  wanted: string | Persona | undefined,
  options: Pick<PrepareOptions, "consent" | "cwd" | "env" | "root" | "programs"> = {},
): Promise<Persona> {
  const { consent } = options;
  if (typeof wanted === "object" || typeof consent !== "function")
    return resolvePersona(wanted, options);
  const place = placeOf(options);
  const found = findPersona(wanted, place);
  if (!found) return resolvePersona(wanted, options);
  for (const override of findWiderOverrides(found, place, options.programs)) {
    if ((await consent(override.diff, override.found)) !== true)
      throw consentError(override, found, place.cwd);
  }
  // Not loaded again, because the file may have changed since the user saw its diff.
  return found.persona;
}
