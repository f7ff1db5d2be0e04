import { type Diagnostic, formatDiagnostic, PersonaError } from "@personakit/core";
import { EXIT } from "./exit-codes.js";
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

/** The status for whatever stopped a command. A token that falls short is a refusal, not bad usage. */
export function statusOf(error: unknown): number {
  const isRefusal = error instanceof PersonaError && /^scope-(?:missing|unknown)$/.test(error.code);
  return isRefusal ? EXIT.refused : EXIT.badInput;
}
