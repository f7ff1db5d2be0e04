import type { Persona } from "@personakit/core";
import { findPersona } from "@personakit/discovery";
import { type PrepareOptions, placeOf, resolvePersona } from "./prepare-persona.js";
import { consentError, takeoversBy } from "./takeovers.js";

/**
 * The persona that a name or path leads to. A project persona that is found by name, and is wider
 * than the built-in or user persona that it shadows, needs `consent`. So does such a parent.
 *
 * @throws PersonaError with code `consent-needed` when consent is absent or declined.
 */
export async function consentTo(
  wanted: string | Persona | undefined,
  options: Pick<PrepareOptions, "consent" | "cwd" | "env" | "root"> = {},
): Promise<Persona> {
  const { consent } = options;
  if (typeof wanted === "object" || typeof consent !== "function")
    return resolvePersona(wanted, options);
  const place = placeOf(options);
  const found = findPersona(wanted, place);
  if (!found) return resolvePersona(wanted, options);
  for (const takeover of takeoversBy(found, place)) {
    if ((await consent(takeover.diff, takeover.found)) !== true)
      throw consentError(takeover, found, place.cwd);
  }
  // What was shown is what runs, even if the file changed while the question was open.
  return found.persona;
}
