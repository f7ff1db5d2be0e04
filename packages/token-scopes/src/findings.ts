import type { Finding } from "./forge.js";

/** The token was shown to cover the scope. */
export const satisfied = (reason: string): Finding => ({ status: "satisfied", reason });
/** The token was shown not to cover the scope. */
export const missing = (reason: string): Finding => ({ status: "missing", reason });
/** The forge did not show whether the token covers the scope. */
export const unknown = (reason: string): Finding => ({ status: "unknown", reason });
/** The token reaches the repository, and the forge has no way to show this permission. */
export const unconfirmed = (reason: string): Finding => ({ ...unknown(reason), unconfirmed: true });

/** Native scopes that are all needed, each as a list of alternatives with the narrowest first. */
export type NativeScopes = readonly (readonly [string, ...string[]])[];

/** The narrowest scopes that meet a need, as text. */
export function nameScopes(needed: NativeScopes): string {
  return needed.map(([narrowest]) => narrowest).join(" and ");
}

/** Judges a token whose scopes the forge has listed. `where` completes "Add SCOPE …". */
export function judgeListed(held: readonly string[], needed: NativeScopes, where: string): Finding {
  const matches = needed.map((choices) => choices.find((name) => held.includes(name)));
  const lacking = nameScopes(needed.filter((_, index) => matches[index] === undefined));
  return lacking
    ? missing(`The token lacks ${lacking}. Add ${lacking} ${where}.`)
    : satisfied(`The token has ${[...new Set(matches)].join(" and ")}.`);
}

/** Reads a list of scopes separated by commas or spaces. */
export function splitScopes(list: string): string[] {
  return list.split(/[\s,]+/).filter(Boolean);
}
