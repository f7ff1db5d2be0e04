import { type AccessDiff, type Persona, PersonaError } from "@personakit/core";
import { findPersona } from "@personakit/discovery";
import { type PrepareOptions, placeOf, resolvePersona } from "./prepare-persona.js";
import { rememberOverrides, sinceTrusted } from "./trust/persona-trust.js";
import { keepAnswer } from "./trust/setup-trust.js";
import {
  asOverride,
  consentError,
  findWiderOverrides,
  listWider,
  type WiderOverride,
} from "./wider-overrides.js";

type ConsentOptions = Pick<
  PrepareOptions,
  "consent" | "cwd" | "env" | "root" | "programs" | "onWarning"
>;

/**
 * The persona that a name or path leads to. A project persona that is found by name, and is wider
 * than the built-in or user persona that it shadows, needs `consent`, unless the user has trusted
 * it. So does such a parent.
 *
 * @throws PersonaError with code `consent-needed` when consent is absent or declined.
 */
export async function consentTo(
  wanted: string | Persona | undefined,
  options: ConsentOptions = {},
): Promise<Persona> {
  const { consent } = options;
  if (typeof wanted === "object" || typeof consent !== "function")
    return resolvePersona(wanted, options);
  const place = placeOf(options);
  const found = findPersona(wanted, place);
  if (!found) return resolvePersona(wanted, options);
  for (const override of findWiderOverrides(found, place, options.programs))
    await agree(override, options, (since) => consentError(override, found, place.cwd, since));
  // Not loaded again, because the file may have changed since the user saw its diff.
  return found.persona;
}

/**
 * The same consent for access that a project's file asks for, such as a pipeline's step. `wanted`
 * needs it if it is wider than `usual`. An answer is remembered under its name.
 *
 * @throws PersonaError with code `consent-needed` when consent is absent or declined.
 */
export async function consentToWider(
  usual: Persona,
  wanted: Persona & { readonly path: string },
  options: ConsentOptions = {},
): Promise<void> {
  if (options.consent === true) return;
  const { programs } = options;
  const override = asOverride({ usual, wanted }, { root: placeOf(options).root, programs });
  if (!override) return;
  const { name, path } = wanted;
  await agree(override, options, (since) => {
    const lines = [
      `This project's ${name} asks for more than ${since ? "when you trusted it" : `a plain ${usual.name} gets`}:`,
      ...listWider(since ?? override.diff),
      "To allow it, run persona trust, or pass --trust-project (in code, consent: true).",
    ];
    return PersonaError.of("consent-needed", lines.join("\n"), { file: path });
  });
}

async function agree(
  override: WiderOverride,
  options: ConsentOptions,
  refusal: (since: AccessDiff | undefined) => PersonaError,
): Promise<void> {
  const { consent } = options;
  const place = placeOf(options);
  const since = sinceTrusted(override, place, options.programs);
  if (since?.widens === false) return;
  const answer =
    typeof consent === "function" && (await consent(override.diff, override.found, since));
  if (answer === "remember")
    keepAnswer(() => rememberOverrides([override], place), options.onWarning);
  else if (answer !== true) throw refusal(since);
}
