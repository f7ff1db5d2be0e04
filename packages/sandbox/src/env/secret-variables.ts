import type { Launch } from "@personakit/core";
import { compileWildcard, soundsSecret } from "@personakit/core/internal";
import type { Env } from "../shims/context.js";

const SECRET_TEXT =
  /-----BEGIN [A-Z ]*PRIVATE KEY|(?<![\w/.-])(?:sk-[\w-]{20,}|[sr]k_(?:live|test)_\w{10,}|A[KS]IA[A-Z\d]{16}|xox[a-z]-[\w-]{10,}|npm_[A-Za-z\d]{30,}|AIza[\w-]{30,}|hf_[A-Za-z]{30,}|pypi-[\w-]{30,}|eyJ[\w-]{10,}\.eyJ)|\bauthorization: |(?:passw(?:or)?d|secret|token|api_?key)=[^\s&;$]|hooks\.slack\.com\/|discord\.com\/api\/webhooks/i;
const LOGIN_IN_URL = /(?<=\b[a-z][\w+.-]{0,20}:\/\/)[^\s/@:]*:[^\s/@]+@/gi;
/** A shorter value could be part of another by chance. */
const MIN_SECRET_LENGTH = 12;

/** Removes any `user:password@` from the URLs in a text. */
export function withoutLogins(text: string): string {
  return text.replace(LOGIN_IN_URL, "");
}

/** Tells which variables reach a launch's commands although they look secret. */
export function passedVariables({ policy, grantedVariables }: Launch): (name: string) => boolean {
  const patterns = (policy.persona.sandbox?.env?.pass ?? []).map(compileWildcard);
  return (name) => !!grantedVariables?.includes(name) || patterns.some((matches) => matches(name));
}

/** An environment without the variables that look secret, by name or by value, unless they `pass`. */
export function withholdSecrets(
  env: Env,
  passes: (name: string) => boolean,
): { env: Record<string, string>; withheld: string[] } {
  const entries = Object.entries(env).filter(
    (entry): entry is [string, string] => entry[1] !== undefined,
  );
  const passed = new Set(entries.filter(([name]) => passes(name)).map(([, value]) => value));
  const named = new Map(
    entries.filter(([name, value]) => !passes(name) && soundsSecret(name, value)),
  );
  const secrets = [...named.values()].filter(
    (value) => value.length >= MIN_SECRET_LENGTH && !value.startsWith("/") && !passed.has(value),
  );
  const kept: Record<string, string> = {};
  const withheld: string[] = [];
  for (const [name, value] of entries) {
    const holdsSecret =
      named.has(name) ||
      SECRET_TEXT.test(value) ||
      secrets.some((secret) => value.includes(secret));
    if (passes(name)) kept[name] = value;
    // Without its login, the user's proxy would cut the network off.
    else if (!holdsSecret) kept[name] = /_proxy$/i.test(name) ? value : withoutLogins(value);
    // Git fails if one of these goes missing.
    else if (name.startsWith("GIT_CONFIG_VALUE_")) kept[name] = "";
    else withheld.push(name);
  }
  return { env: kept, withheld };
}
