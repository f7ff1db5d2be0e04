import { formatDiagnostic, lintPersonas } from "@personakit/core";
import { selectPersonas } from "@personakit/discovery";
import { lintScopes } from "@personakit/runtime";
import { renderPrompt } from "@personakit/templating";
import { EXIT } from "../exit-codes.js";
import type { PersonaOptions } from "../open-persona.js";
import { printError, printJson, printProse } from "../terminal.js";

interface LintOptions extends PersonaOptions {
  readonly strict?: boolean;
  readonly json?: boolean;
}

/** `persona lint`: prints the mistakes in persona files. */
export function lint(paths: readonly string[], { root, strict, json }: LintOptions): void {
  const found = selectPersonas(paths, { root });
  const diagnostics = [
    ...lintPersonas(found),
    ...found.personas.flatMap(lintScopes),
    ...found.personas.flatMap((persona) => renderPrompt(persona, { root: found.root }).diagnostics),
  ];
  const errors = diagnostics.filter(({ severity }) => severity === "error").length;
  process.exitCode = (strict ? diagnostics.length : errors) > 0 ? EXIT.refused : EXIT.ok;
  if (json) {
    printJson({ diagnostics });
    return;
  }
  for (const each of diagnostics) printProse(`${formatDiagnostic(each)} [${each.code}]`);
  printError(`Errors: ${errors}. Warnings: ${diagnostics.length - errors}.`);
}
