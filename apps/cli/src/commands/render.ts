import { createPolicy } from "@personakit/core";
import { loadContext, renderPrompt, toolContext } from "@personakit/templating";
import { openPersona, type PersonaOptions } from "../open-persona.js";
import { reportDiagnostic } from "../report.js";
import { printableLines, printError, printJson, write } from "../terminal.js";

interface RenderOptions extends PersonaOptions {
  readonly context?: string;
  readonly json?: boolean;
}

/** `persona render`: prints the system prompt. */
export function render(argument: string, options: RenderOptions): void {
  const given = options.context === undefined ? {} : loadContext(options.context);
  const { persona, root } = openPersona(argument, options);
  const context = { ...toolContext(createPolicy(persona, { root })), ...given };
  const { prompt, diagnostics } = renderPrompt(persona, { context, root });
  diagnostics.forEach(reportDiagnostic);
  if (persona.promptMode && !options.json) printError("This follows the host's own prompt.");
  if (options.json) printJson({ prompt, diagnostics: [...persona.diagnostics, ...diagnostics] });
  else write(`${printableLines(prompt)}\n`);
}
