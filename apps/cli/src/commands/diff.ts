import { diffAccess, PersonaError } from "@personakit/core";
import { EXIT } from "../exit-codes.js";
import { openPersona, type PersonaOptions } from "../open-persona.js";
import { showDiff } from "../show-diff.js";
import { printJson } from "../terminal.js";

/** The flags of `persona diff`. */
export interface DiffOptions extends PersonaOptions {
  readonly base?: string;
  readonly markdown?: boolean;
  readonly failOnWiden?: boolean;
  readonly json?: boolean;
}

/** `persona diff`: what the second persona gains and loses against the first, or all against a commit. */
export async function diff(
  first: string | undefined,
  second: string | undefined,
  options: DiffOptions,
): Promise<void> {
  const { base, markdown } = options;
  if (base !== undefined && first === undefined)
    return (await import("./diff-base.js")).diffWithBase(base, options);
  if (base !== undefined || markdown || first === undefined || second === undefined) {
    const message =
      'Give either two personas, or --base REF, which --markdown needs. See "persona diff --help".';
    throw PersonaError.of("bad-usage", message);
  }
  const { persona: from, root } = openPersona(first, options);
  const result = diffAccess(from, openPersona(second, options).persona, { root });
  if (options.json) printJson(result);
  else showDiff(result);
  if (options.failOnWiden && result.widens) process.exitCode = EXIT.refused;
}
