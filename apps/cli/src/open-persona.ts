import { resolve } from "node:path";
import {
  createPolicy,
  findProjectRoot,
  type Persona,
  type Policy,
  parsePersona,
} from "@personakit/core";
import { findPersona } from "@personakit/discovery";
import { reportDiagnostic } from "./report.js";

/** The options of every command that takes a PERSONA. */
export interface PersonaOptions {
  readonly root?: string;
}

/** What `none` and `default` stand for: no prompt and no limits. */
const NO_PERSONA = "---\nname: none\n---\n";

/** Turns the PERSONA argument into a persona, and prints its warnings. */
export function openPersona(
  argument: string,
  options: PersonaOptions,
): { persona: Persona; root: string } {
  const root = resolve(options.root ?? findProjectRoot("."));
  const persona = findPersona(argument, { root })?.persona ?? parsePersona(NO_PERSONA);
  persona.diagnostics.forEach(reportDiagnostic);
  return { persona, root };
}

/** Turns the PERSONA argument into a policy. */
export function openPolicy(argument: string, options: PersonaOptions): Policy {
  const { persona, root } = openPersona(argument, options);
  return createPolicy(persona, { root, onWarning: reportDiagnostic });
}
