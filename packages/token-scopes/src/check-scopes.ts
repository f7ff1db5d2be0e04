import { type Diagnostic, PersonaError } from "@personakit/core";
import { missing, unknown } from "./findings.js";
import type { Finding, Forge, Lookup } from "./forge.js";
import { createLookup, LookupFailure } from "./lookup.js";
import { parseScope, type Scope } from "./scope.js";
import { parseHost, parseRepo } from "./target.js";
import { isTokenOf, readVariable, usualVariables } from "./token-variables.js";

/** The scopes that one persona declares. */
export interface ScopeNeeds {
  readonly persona: string;
  readonly scopes: readonly string[];
}

/** A token that stands in for the forge's usual variables, such as one from `findLogin`. */
export interface Login {
  /** Names it in reasons. */
  readonly source: string;
  /** No other token may go to the host. */
  readonly only?: boolean;
  /** A function, so that the token is never printed or serialised with its holder. */
  token(): string;
}

/** Where to check. Take `host` and `allowEnv` from the user, never from a repository's files. */
export interface CheckOptions {
  readonly forge: Forge;
  /** A base URL: https, or http on loopback. The default is the forge's public instance. */
  readonly host?: string;
  /** `OWNER/NAME`, to probe tokens whose scopes the forge does not list. */
  readonly repo?: string;
  readonly env: Readonly<Record<string, string | undefined>>;
  /** Other variables that an `@VARIABLE` may send to the forge. */
  readonly allowEnv?: readonly string[];
  readonly login?: Login | undefined;
  /** For each request, its body included. The default is 10 seconds. */
  readonly timeoutMs?: number;
}

/** The answer for one scope of one persona. */
export interface ScopeResult extends Finding {
  readonly persona: string;
  /** The scope, as the persona wrote it. */
  readonly scope: string;
}

/**
 * Asks the forge whether the tokens in `env` cover each scope, and answers in the order given.
 * A bad scope, host or repository rejects with a `PersonaError` before anything is sent.
 */
export async function checkScopes(
  needs: readonly ScopeNeeds[],
  { forge, env, login, allowEnv = [], timeoutMs = 10_000, ...place }: CheckOptions,
): Promise<ScopeResult[]> {
  const host = parseHost(place.host ?? forge.host);
  const repo = place.repo === undefined ? undefined : parseRepo(place.repo);
  const usual = usualVariables(forge, host);
  const lookups = new Map<string, Lookup>();
  const read = (name: string) => readVariable(env, name);

  async function check(scope: Scope): Promise<Finding> {
    if (login && !scope.env) return lookUp(scope, login.source, login.token());
    const candidates = scope.env ? [scope.env] : usual;
    const variable = candidates.find(read);
    const token = variable && read(variable);
    if (!token) {
      const orLogIn = forge.cli && !scope.env ? `, or log in there with ${forge.cli.name}` : "";
      return missing(
        `No token is set. Put one for ${host} in ${candidates.join(" or ")}${orLogIn}.`,
      );
    }
    if (login?.only) {
      return unknown(`${variable} goes only to a host that you name. Pass --host ${host}.`);
    }
    if (!allowEnv.includes(variable) && !isTokenOf(forge, host, variable, token)) {
      return unknown(
        `${variable} does not look like a ${forge.name} token, so it was not sent to ${host}. If it is one, pass --allow-env ${variable}.`,
      );
    }
    return lookUp(scope, variable, token);
  }

  async function lookUp(scope: Scope, source: string, token: string): Promise<Finding> {
    if (!/^[!-~]+$/.test(token)) {
      return missing(
        `${source} holds a space, a line break or another character that no token has. Set it to the token alone.`,
      );
    }
    const lookup = lookups.get(token) ?? createLookup(token, { forge, host, repo, timeoutMs });
    lookups.set(token, lookup);
    const { status, reason, unconfirmed } = await judge(forge, scope, lookup);
    return {
      status,
      reason: `${source}: ${conceal(reason, token)}`,
      ...(unconfirmed && status === "unknown" && { unconfirmed }),
    };
  }

  return Promise.all(
    parseNeeds(needs).map(async ({ parsed, ...need }) => ({ ...need, ...(await check(parsed)) })),
  );
}

function parseNeeds(needs: readonly ScopeNeeds[]) {
  const problems: Diagnostic[] = [];
  const all = needs.flatMap(({ persona, scopes }) =>
    scopes.flatMap((scope) => {
      try {
        return { persona, scope, parsed: parseScope(scope) };
      } catch (error) {
        if (!(error instanceof PersonaError)) throw error;
        for (const found of error.diagnostics) {
          problems.push({ ...found, message: `${JSON.stringify(persona)}: ${found.message}` });
        }
        return [];
      }
    }),
  );
  if (problems.length > 0) throw new PersonaError(problems);
  return all;
}

async function judge(forge: Forge, scope: Scope, lookup: Lookup): Promise<Finding> {
  try {
    return await forge.judge(scope, lookup);
  } catch (error) {
    if (error instanceof LookupFailure) return error.finding;
    return unknown(`The check for ${forge.name} failed: ${String(error)}`);
  }
}

/** Removes the token from a reason, since a custom `Forge` may quote a reply that holds it. */
function conceal(reason: string, token: string): string {
  return reason.replaceAll(token, "[token]").replace(/\p{Cc}/gu, " ");
}
