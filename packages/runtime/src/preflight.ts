import { type Diagnostic, type Persona, PersonaError } from "@personakit/core";
import { checkScopes, parseScope, type ScopeResult } from "@personakit/token-scopes";
import { chooseForge, type ForgeChoice } from "./choose-forge.js";
import { type PrepareOptions, placeOf } from "./prepare-persona.js";

/** Options of `preflight`. */
export interface PreflightOptions extends PrepareOptions {
  /** Lets a scope pass that can be shown neither way. A missing one never passes. */
  readonly acceptUnknown?: boolean | undefined;
  /** An earlier preflight. Scopes that it covers are not looked up again. */
  readonly checked?: Preflight | undefined;
}

/** What the forge said about some personas' scopes. */
export interface Preflight {
  readonly passed: boolean;
  readonly results: readonly ScopeResult[];
  /** An error for each scope that does not pass, and a warning for each accepted unknown. */
  readonly diagnostics: readonly Diagnostic[];
  /** Where they were checked. Absent when there was nothing to check. */
  readonly choice?: ForgeChoice | undefined;
}

/** The malformed scopes of a persona. */
export function lintScopes({ tokenScopes, path }: Persona): Diagnostic[] {
  return tokenScopes.flatMap((scope) => {
    try {
      parseScope(scope);
      return [];
    } catch (error) {
      if (!(error instanceof PersonaError)) throw error;
      return error.diagnostics.map((each) => ({ ...each, file: path }));
    }
  });
}

/**
 * Checks all the personas' token scopes at once. With no scopes, it reads and sends nothing.
 *
 * @throws PersonaError when a scope, the forge's name, its host or the user's config is malformed.
 */
export async function preflight(
  personas: readonly Persona[],
  options: PreflightOptions = {},
): Promise<Preflight> {
  const malformed = personas.flatMap(lintScopes);
  if (malformed.length > 0) throw new PersonaError(malformed);
  const needs = personas.map(({ name, tokenScopes }) => ({ persona: name, scopes: tokenScopes }));
  const wanted = needs.flatMap(({ persona, scopes }) =>
    scopes.map((scope) => ({ persona, scope })),
  );
  if (wanted.length === 0) return { passed: true, results: [], diagnostics: [] };

  const { root, env } = placeOf(options);
  const choice = options.checked?.choice ?? chooseForge(options, root, env);
  let results = wanted.flatMap(({ persona, scope }) => {
    const earlier = options.checked?.results.find((each) => each.scope === scope);
    return earlier ? { ...earlier, persona } : [];
  });
  if (results.length < wanted.length) {
    results =
      choice.doubt === undefined
        ? await checkScopes(needs, { ...choice, env })
        : wanted.map((need) => ({ ...need, ...withoutForge(need.scope, choice.doubt, env) }));
  }
  const diagnostics = results.flatMap((result) => diagnose(result, options.acceptUnknown));
  const passed = diagnostics.every(({ severity }) => severity !== "error");
  return { passed, results, diagnostics, choice };
}

/** An unset `@VARIABLE` is missing on any forge. */
function withoutForge(scope: string, doubt: string, env: NodeJS.ProcessEnv) {
  const variable = parseScope(scope).env;
  return variable && !(Object.hasOwn(env, variable) && env[variable]?.trim())
    ? ({ status: "missing", reason: `No token is set. Put one in ${variable}.` } as const)
    : ({ status: "unknown", reason: doubt } as const);
}

function diagnose(result: ScopeResult, acceptUnknown = false): Diagnostic[] {
  const { persona, scope, status, reason } = result;
  if (status === "satisfied") return [];
  const accepted = status === "unknown" && acceptUnknown;
  const cure = status === "unknown" && !accepted ? " To go on anyway, pass --accept-unknown." : "";
  const message = `${persona} needs ${scope}, which is ${status}. ${reason}${cure}`;
  return [{ severity: accepted ? "warning" : "error", code: `scope-${status}`, message }];
}
