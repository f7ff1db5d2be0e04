import { createPolicy, type Persona, type Policy } from "@personakit/core";
import { NO_PERSONA, resolveRoot } from "@personakit/core/internal";
import { findPersona } from "@personakit/discovery";
import { reportDiagnostic } from "./report.js";

/** The options of every command that takes a PERSONA. */
export interface PersonaOptions {
  readonly root?: string;
}

/** Turns the PERSONA argument into a persona, and prints its warnings. */
export function openPersona(
  argument: string,
  options: PersonaOptions,
): { persona: Persona; root: string } {
  const root = resolveRoot(options);
  const persona = findPersona(argument, { root })?.persona ?? NO_PERSONA;
  persona.diagnostics.forEach(reportDiagnostic);
  return { persona, root };
}

/** Turns the PERSONA argument into a policy. */
export function openPolicy(argument: string, options: PersonaOptions): Policy {
  const { persona, root } = openPersona(argument, options);
  return createPolicy(persona, { root, onWarning: reportDiagnostic });
}
