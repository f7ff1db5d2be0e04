/** An error in our own words, which quotes no token, address or reply. */
export class LoginError extends Error {}

/** The code of an OAuth error, such as `invalid_grant`. Its description can quote a secret. */
export function oauthCode(error: unknown): string | undefined {
  const { name, code } = error as { name?: unknown; code?: unknown };
  return name === "OAuthError" && /^[a-z_]{1,40}$/.test(String(code)) ? String(code) : undefined;
}
