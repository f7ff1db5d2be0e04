import { PersonaError } from "@personakit/core";
import { didYouMean } from "@personakit/core/internal";

const RESOURCES = ["issues", "pulls", "repos", "actions", "packages"] as const;
const PERMISSIONS = ["read", "write", "admin"] as const;
const MAX_LENGTH = 256;
const PASTED_TOKEN = /\b(gh[pousr]_\w{30}|github_pat_\w{30}|glpat-|ATATT|ATCTT|[\da-f]{40})/;

/** The part of a forge that a scope gives access to. */
export type Resource = (typeof RESOURCES)[number];
/** `admin` includes `write`, which includes `read`. */
export type Permission = (typeof PERMISSIONS)[number];

/** A need for access to a forge. */
export interface Scope {
  readonly resource: Resource;
  readonly permission: Permission;
  /** The variable that holds the token, if it is not the forge's usual one. */
  readonly env?: string;
}

/** Parses `resource:permission[@VARIABLE]`. Throws a `PersonaError` that suggests a fix. */
export function parseScope(text: string): Scope {
  if (text.length > MAX_LENGTH) {
    throw invalid(`A token scope is longer than ${MAX_LENGTH} characters. Write one per entry.`);
  }
  if (PASTED_TOKEN.test(text)) {
    throw invalid("A token scope seems to hold a token. After @, write the name of its variable.");
  }
  const subject = `The token scope ${JSON.stringify(text)}`;
  const [, resource, permission, env] = (/^([^:@]*):([^:@]*)(?:@(.*))?$/s.exec(text) ?? []).map(
    (part: string | undefined) => part?.trim(),
  );
  if (resource === undefined || permission === undefined) {
    throw invalid(`${subject} is not resource:permission[@VARIABLE], as in "issues:read".`);
  }
  if (find(PERMISSIONS, resource) && find(RESOURCES, permission)) {
    throw invalid(`${subject} is back to front. Did you mean "${permission}:${resource}"?`);
  }
  const choose = <T extends string>(kind: string, names: readonly T[], word: string): T => {
    const name = find(names, word);
    if (!name) throw invalid(`${subject} has an unknown ${kind}. ${didYouMean(word, names)}`);
    return name;
  };
  const scope = {
    resource: choose("resource", RESOURCES, resource),
    permission: choose("permission", PERMISSIONS, permission),
  };
  if (env === undefined) return scope;
  if (!/^[A-Za-z_]\w*$/.test(env)) {
    throw invalid(`${subject} needs a variable's name after @, as in "@GH_BOT_TOKEN".`);
  }
  return { ...scope, env };
}

function find<T extends string>(names: readonly T[], word: string): T | undefined {
  return names.find((name) => name === word.toLowerCase());
}

function invalid(message: string): PersonaError {
  return PersonaError.of("invalid-scope", message);
}
