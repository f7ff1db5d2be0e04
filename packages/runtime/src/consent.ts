import type { Persona } from "@personakit/core";
import { findPersona } from "@personakit/discovery";
import { type PrepareOptions, placeOf, resolvePersona } from "./prepare-persona.js";
import { rememberOverrides, sinceTrusted } from "./trust/persona-trust.js";
import { keepAnswer } from "./trust/setup-trust.js";
import { consentError, findWiderOverrides } from "./wider-overrides.js";

/**
 * The persona that a name or path leads to. A project persona that is found by name, and is wider
 * than the built-in or user persona that it shadows, needs `consent`, unless the user has trusted
 * it. So does such a parent.
 *
 * @throws PersonaError with code `consent-needed` when consent is absent or declined.
 */
export async function consentTo(
  wanted: string | Persona | undefined,
  options: Pick<PrepareOptions, "consent" | "cwd" | "env" | "root" | "programs" | "onWarning"> = {},
): Promise<Persona> {
  const { consent } = options;
  if (typeof wanted === "object" || typeof consent !== "function")
    return resolvePersona(wanted, options);
  const place = placeOf(options);
  const found = findPersona(wanted, place);
  if (!found) return resolvePersona(wanted, options);
  for (const override of findWiderOverrides(found, place, options.programs)) {
    const since = sinceTrusted(override, place, options.programs);
    if (since?.widens === false) continue;
    const answer = await consent(override.diff, override.found, since);
    if (answer === "remember")
      keepAnswer(() => rememberOverrides([override], place), options.onWarning);
    else if (answer !== true) throw consentError(override, found, place.cwd, since);
  }
  // Not loaded again, because the file may have changed since the user saw its diff.
  return found.persona;
}
