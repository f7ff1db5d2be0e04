import { type Persona, PersonaError } from "@personakit/core";
import { FORGES, findLogin, parseScope } from "@personakit/token-scopes";
import { chooseForge, type ForgeChoice } from "./choose-forge.js";
import { type PrepareOptions, placeOf } from "./prepare-persona.js";

/**
 * Adds the login that the forge's CLI has saved, if a persona needs the usual token and none is
 * set. A login for the very host of the git remote also settles which forge runs there.
 */
export async function addLogin(
  choice: ForgeChoice,
  personas: readonly Persona[],
  options: PrepareOptions,
): Promise<ForgeChoice> {
  const scopes = personas.flatMap(({ tokenScopes }) => tokenScopes);
  if (choice.login || scopes.every((scope) => parseScope(scope).env)) return choice;
  const { root, env } = placeOf(options);
  if (choice.doubt === undefined) {
    return { ...choice, login: await findLogin({ ...choice, root, env }) };
  }
  const { remote, allowEnv } = choice;
  if (!remote) return choice;
  const host = remote.origin;
  try {
    for (const forge of choice.forge
      ? [choice.forge]
      : [FORGES.github, FORGES.gitlab, FORGES.gitea]) {
      const login = await findLogin({ forge, host, root, env, only: true });
      if (login) return { forge, host, allowEnv, login, repo: options.repo ?? remote.repo };
    }
  } catch (error) {
    // A remote on plain http is no place for a token, and leaves the doubt as it was.
    if (!(error instanceof PersonaError)) throw error;
  }
  return choice;
}

/** The forge and saved login that a preflight would use, to pass as `checked`. It checks no scope. */
export async function withSavedLogin(
  persona: Persona,
  options: PrepareOptions = {},
): Promise<PrepareOptions["checked"]> {
  if (persona.tokenScopes.length === 0) return undefined;
  const { root, env } = placeOf(options);
  return { choice: await addLogin(chooseForge(options, root, env), [persona], options) };
}
