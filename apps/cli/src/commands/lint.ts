import { formatDiagnostic } from "@personakit/core";
import { lint as findMistakes } from "@personakit/runtime";
import { EXIT } from "../exit-codes.js";
import type { PersonaOptions } from "../open-persona.js";
import { printError, printJson, printProse } from "../terminal.js";

interface LintOptions extends PersonaOptions {
  readonly strict?: boolean;
  readonly json?: boolean;
}

/** `persona lint`: prints the mistakes in persona files. */
export function lint(paths: readonly string[], { root, strict, json }: LintOptions): void {
  const diagnostics = findMistakes(paths, { root });
  const errors = diagnostics.filter(({ severity }) => severity === "error").length;
  process.exitCode = (strict ? diagnostics.length : errors) > 0 ? EXIT.refused : EXIT.ok;
  if (json) {
    printJson({ diagnostics });
    return;
  }
  for (const each of diagnostics) printProse(`${formatDiagnostic(each)} [${each.code}]`);
  printError(`Errors: ${errors}. Warnings: ${diagnostics.length - errors}.`);
}
