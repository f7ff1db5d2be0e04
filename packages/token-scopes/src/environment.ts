import { hasLimits, type Persona } from "@personakit/core";
import type { CheckOptions } from "./check-scopes.js";
import type { Forge } from "./forge.js";
import { FORGES } from "./forges/index.js";
import { parseScope } from "./scope.js";
import { parseHost } from "./target.js";
import { isTokenOf, readVariable, usualVariables } from "./token-variables.js";

type Environment = CheckOptions["env"];

/** The forge that a persona's scopes are about, as given to `checkScopes`. */
export interface TokenRoute extends Pick<CheckOptions, "host" | "allowEnv" | "login"> {
  readonly forge?: Forge | undefined;
}

/** What CI systems and the forges' own programs call their tokens. */
const SPECIAL_NAME =
  /^(?:CI_(?:JOB_TOKEN|JOB_JWT\w*|BUILD_TOKEN|(?:REGISTRY|DEPLOY|DEPENDENCY_PROXY)_PASSWORD)|ACTIONS_(?:RUNTIME|ID_TOKEN_REQUEST)_TOKEN|BITBUCKET_(?:APP_)?PASSWORD|(?:GHES?|GLAB|TEA)_TOKEN)$/i;
/** Tokens with a known prefix. Gitea's have none, and cannot be told from a commit id. */
const TOKEN_TEXT =
  /(?<![A-Za-z\d])(?:gh[pousr]_[\w.-]{30,}|github_pat_\w{30,}|gl(?:pat|oas|dt|rtr?|cbt|ptt|ft|imt|agent|wt|soat|ffct)-[\w.-]{20,}|AT(?:BB|CTT)[\w=-]{24,})/g;
/** A shorter value could be part of another by chance. */
const MIN_TOKEN_LENGTH = 16;
const WITHHELD = "withheld";

/**
 * The environment for a persona's process: the forge tokens that it declares, and no other, with
 * any `host` for the forge's CLI. A withheld variable is `undefined`, so it stays away when spread
 * over `process.env`. A persona with no limits and no scopes keeps `env` as it is.
 */
export function personaEnvironment(
  persona: Persona,
  env: Environment,
  { forge, host, login, allowEnv = [] }: TokenRoute = {},
): Environment {
  if (!hasLimits(persona) && persona.tokenScopes.length === 0) return env;
  const url = forge ? parseHost(host ?? forge.host) : "";
  const usual = forge ? usualVariables(forge, url) : [];
  const read = (name: string) => readVariable(env, name);
  const named = persona.tokenScopes.map((scope) => parseScope(scope).env);
  const saved = named.includes(undefined) ? login?.token() : undefined;
  const wanted = named.map((name) => name ?? (login ? undefined : usual.find(read)));
  const declared = wanted.filter((name): name is string => name !== undefined && !!read(name));
  const result = withhold(env, new Set(declared.map(read)), forge);
  if (!forge) return result;

  // The forge's CLI sends whatever is in its variable, so only a token of that forge goes there.
  const [cliVariable] = usual;
  const sendable = declared.filter(
    (name) => allowEnv.includes(name) || isTokenOf(forge, url, name, read(name) ?? ""),
  );
  const main = sendable.find((name) => usual.includes(name)) ?? sendable[0];
  const token = saved ?? (main && !login?.only ? read(main) : undefined);
  if (!cliVariable || !token) return result;
  if (forge.authorizationVariable)
    result[forge.authorizationVariable] = forge.authorization?.(token);
  // With no host, the token may be a private server's, so the CLI is not sent to the public one.
  return { ...result, [cliVariable]: token, ...(host && forge.cli?.variables(url, token)) };
}

/** Of an environment from `personaEnvironment`, the variables that hold the persona's tokens. */
export function grantedVariables(
  persona: Persona,
  env: Environment,
  { forge }: TokenRoute = {},
): string[] {
  if (persona.tokenScopes.length === 0) return [];
  const named = persona.tokenScopes.flatMap((scope) => parseScope(scope).env ?? []);
  // Every other forge token is gone, so what would be withheld now is the persona's.
  const without = withhold(env, new Set(), forge);
  return [...named, ...Object.keys(env).filter((name) => without[name] !== env[name])];
}

/** `env` without any forge token but the `granted` ones. */
export function withhold(
  env: Environment,
  granted: ReadonlySet<string | undefined>,
  forge?: Forge,
): NodeJS.ProcessEnv {
  const forges = [...Object.values(FORGES), ...(forge ? [forge] : [])];
  const others = Object.entries(env).flatMap(([name, value = ""]) =>
    value.trim() && !granted.has(value.trim()) ? [{ name, value: value.trim() }] : [],
  );
  const named = others.filter(({ name }) => holdsToken(name, forges));
  const secrets = named
    .map(({ value }) => value)
    .filter(({ length }) => length >= MIN_TOKEN_LENGTH);
  const result = { ...env };
  for (const { name, value } of others) {
    // Only the token is cut from a longer value: git fails if a GIT_CONFIG_VALUE_n goes missing.
    const cut = secrets
      .reduce((text, secret) => text.replaceAll(secret, WITHHELD), value)
      .replace(TOKEN_TEXT, (token) => (granted.has(token) ? token : WITHHELD));
    if (cut !== value) result[name] = cut === WITHHELD ? undefined : cut;
  }
  for (const { name } of named) result[name] = undefined;
  return result;
}

/** Whether a name suggests a forge token, even another tool's: `HOMEBREW_GITHUB_API_TOKEN`. */
function holdsToken(name: string, forges: readonly Forge[]): boolean {
  const words = name.toUpperCase().split("_");
  const saysToken = words.includes("TOKEN") || words.includes("PAT");
  return (
    SPECIAL_NAME.test(name) ||
    forges.some(
      ({ tokenVariables, selfHostedVariables = [], tokenPrefixes = [] }) =>
        [...tokenVariables, ...selfHostedVariables].includes(name) ||
        (saysToken && tokenPrefixes.some((prefix) => words.includes(prefix))),
    )
  );
}
