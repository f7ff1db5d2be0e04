import type { Launch } from "@personakit/core";
import type { Env } from "../shims/context.js";

/**
 * The variables that make git log in to the persona's forge with its token, since the sandbox
 * hides the user's own logins. No other host is given the token.
 */
export function gitLoginVariables({ gitLogin, policy }: Launch, env: Env): Env {
  if (!gitLogin || !env[gitLogin.variable]) return {};
  const { url, user, variable } = gitLogin;
  const { origin, hostname } = new URL(url);
  const { readable = [], env: { pass = [] } = {} } = policy.persona.sandbox ?? {};
  const hasSsh = pass.includes("SSH_AUTH_SOCK") || readable.some((path) => path.includes(".ssh"));
  const sshAddresses = hasSsh ? [] : [`git@${hostname}:`, `ssh://git@${hostname}/`];
  // A token may be written as EMAIL:TOKEN.
  const helper = `!f() { [ "$1" != get ] || printf 'username=%s\\npassword=%s\\n' ${user} "\${${variable}#*:}"; }; f`;
  const settings = [
    // This drops the user's helpers, which would be told to save the token.
    [`credential.${origin}.helper`, ""],
    [`credential.${origin}.helper`, helper],
    ...sshAddresses.map((address) => [`url.${url}/.insteadOf`, address]),
  ];
  const first = Number(env.GIT_CONFIG_COUNT) || 0;
  return Object.fromEntries([
    ["GIT_CONFIG_COUNT", String(first + settings.length)],
    ...settings.flatMap(([key, value], at) => [
      [`GIT_CONFIG_KEY_${first + at}`, key],
      [`GIT_CONFIG_VALUE_${first + at}`, value],
    ]),
  ]);
}
