import { type Diagnostic, type Persona, PersonaError } from "@personakit/core";
import { checkScopes, parseScope, type ScopeResult } from "@personakit/token-scopes";
import { addLogin } from "./add-login.js";
import { chooseForge, type ForgeChoice } from "./choose-forge.js";
import { type PrepareOptions, placeOf } from "./prepare-persona.js";

/** Options of `preflight`. */
export interface PreflightOptions extends PrepareOptions {
  /** Lets a scope pass although its lookup failed. A missing one never passes. */
  readonly acceptUnknown?: boolean | undefined;
  /** Refuses every unknown scope, also one that the forge has no way to confirm. */
  readonly strictScopes?: boolean | undefined;
  /** An earlier preflight. Scopes that it covers are not looked up again. */
  readonly checked?: Preflight | undefined;
}

/** What the forge said about some personas' scopes. */
export interface Preflight {
  readonly passed: boolean;
  readonly results: readonly ScopeResult[];
  /** An error for each scope that does not pass, and warnings for the unknown ones that do. */
  readonly diagnostics: readonly Diagnostic[];
  /** Where they were checked, and any saved login. Absent when there was nothing to check. */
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
  let choice = options.checked?.choice ?? chooseForge(options, root, env);
  let results = wanted.flatMap(({ persona, scope }) => {
    const earlier = options.checked?.results.find((each) => each.scope === scope);
    return earlier ? { ...earlier, persona } : [];
  });
  if (results.length < wanted.length) {
    const found = await addLogin(choice, personas, options);
    results =
      found.doubt === undefined
        ? await checkScopes(needs, { ...found, env })
        : wanted.map((need) => ({ ...need, ...withoutForge(need.scope, found.doubt, env) }));
    choice = found;
  }
  const diagnostics = diagnose(results, options);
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

function diagnose(results: readonly ScopeResult[], options: PreflightOptions): Diagnostic[] {
  const { strictScopes, acceptUnknown } = options;
  const unconfirmed = new Map<string, string[]>();
  const diagnostics: Diagnostic[] = [];
  for (const result of results) {
    const { persona, scope, status, reason } = result;
    if (status === "satisfied") continue;
    if (result.unconfirmed && !strictScopes) {
      unconfirmed.set(persona, [...(unconfirmed.get(persona) ?? []), scope]);
      continue;
    }
    const mayPass = status === "unknown" && !strictScopes;
    const cure = mayPass && !acceptUnknown ? " To go on anyway, pass --accept-unknown." : "";
    const why = result.unconfirmed ? " --strict-scopes refuses that." : "";
    diagnostics.push({
      severity: mayPass && acceptUnknown ? "warning" : "error",
      code: `scope-${status}`,
      message: `${persona} needs ${scope}, which is ${status}. ${reason}${cure}${why}`,
    });
  }
  for (const [persona, scopes] of unconfirmed) {
    const message = `Could not confirm ${scopes.join(", ")} for ${persona}: the token reaches the repository, but the forge does not show its permissions.`;
    diagnostics.push({ severity: "warning", code: "scope-unknown", message });
  }
  return diagnostics;
}
