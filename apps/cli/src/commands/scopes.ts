import { type PreflightOptions, preflight } from "@personakit/runtime";
import { EXIT } from "../exit-codes.js";
import { openPersona, type PersonaOptions } from "../open-persona.js";
import { printError, printJson, printProse } from "../terminal.js";

/** The flags that `scopes` and `run` share. */
export type ScopeFlags = Pick<
  PreflightOptions,
  "forge" | "host" | "repo" | "allowEnv" | "acceptUnknown" | "strictScopes"
>;

const STYLES = { satisfied: "green", unknown: "yellow", missing: "red" } as const;

/** `persona scopes`: prints whether the tokens at hand cover the personas' scopes. */
export async function scopes(
  names: readonly string[],
  options: PersonaOptions & ScopeFlags & { readonly json?: boolean },
): Promise<void> {
  const personas = names.map((name) => openPersona(name, options).persona);
  const { passed, results } = await preflight(personas, options);
  process.exitCode = passed ? EXIT.ok : EXIT.refused;
  if (options.json) return printJson({ results });
  if (results.length === 0) printError("No token scopes are declared.");
  for (const { persona, scope, status, reason } of results) {
    printProse(`${persona}  ${scope}  ${reason}`, {
      text: status.padEnd(11),
      style: STYLES[status],
    });
  }
}
