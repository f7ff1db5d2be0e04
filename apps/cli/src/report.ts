import { type Diagnostic, formatDiagnostic, PersonaError } from "@personakit/core";
import { printError } from "./terminal.js";

/** Prints a warning or an error on standard error. */
export function reportDiagnostic(diagnostic: Diagnostic): void {
  printError(formatDiagnostic(diagnostic));
}

/** Prints whatever stopped a command, without a stack trace. */
export function reportError(error: unknown): void {
  if (error instanceof PersonaError) error.diagnostics.forEach(reportDiagnostic);
  else printError(`error: ${error instanceof Error ? error.message : String(error)}`);
}
