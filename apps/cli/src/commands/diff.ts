import { diffAccess } from "@personakit/core";
import { EXIT } from "../exit-codes.js";
import { openPersona, type PersonaOptions } from "../open-persona.js";
import { showDiff } from "../show-diff.js";
import { printJson } from "../terminal.js";

interface DiffOptions extends PersonaOptions {
  readonly failOnWiden?: boolean;
  readonly json?: boolean;
}

/** `persona diff`: what the second persona gains and loses against the first. */
export function diff(first: string, second: string, options: DiffOptions): void {
  const { persona: from, root } = openPersona(first, options);
  const result = diffAccess(from, openPersona(second, options).persona, { root });
  if (options.json) printJson(result);
  else showDiff(result);
  if (options.failOnWiden && result.widens) process.exitCode = EXIT.refused;
}
