import type { ForgeCli } from "../forge.js";

type Ask = Parameters<ForgeCli["savedToken"]>[1];

/** gh counts each of these subdomains as its parent, and would give out the parent's token. */
const GH_SUBDOMAIN = /\.(?:github\.com|github\.localhost|[^.]+\.ghe\.com)$/;
const GITLAB_OAUTH_TOKEN = /^[\da-f]{64}$/;

/** GitHub's CLI. */
export const gh: ForgeCli = {
  name: "gh",
  variables: (host) => ({ GH_HOST: ghHost(new URL(host)) }),
  async savedToken(url, ask) {
    const host = ghHost(url);
    return GH_SUBDOMAIN.test(host) ? "" : ask(["auth", "token", "--hostname", host]);
  },
};

/** GitLab's CLI. */
export const glab: ForgeCli = {
  name: "glab",
  variables: (host, token) => ({
    GITLAB_HOST: host.replace(/\/api\/v4$/, ""),
    GITLAB_API_HOST: undefined,
    // glab ignores the scheme in GITLAB_HOST.
    ...(host.startsWith("http:") && { API_PROTOCOL: "http" }),
    // Otherwise it sends the token in a header where GitLab takes only access tokens.
    ...(GITLAB_OAUTH_TOKEN.test(token) && { GLAB_IS_OAUTH2: "true" }),
  }),
  async savedToken({ host }, ask) {
    // Unlike `config get`, the credential helper renews an OAuth token that has expired.
    const token = await askHelper(ask, ["auth", "git-credential"], host);
    // For a host that it does not know, glab answers with the token that is set for no host.
    const general = token && (await ask(["config", "get", "token", "--host", "unknown.invalid"]));
    return token === general ? "" : token;
  },
};

/** Gitea's CLI, which also serves Forgejo. */
export const tea: ForgeCli = {
  name: "tea",
  variables: (host, token) => ({
    GITEA_INSTANCE_URL: host.replace(/\/api\/v1$/, ""),
    GITEA_TOKEN: token,
  }),
  savedToken: ({ host }, ask) => askHelper(ask, ["login", "helper"], host),
};

function ghHost({ host }: URL): string {
  return host.replace(/^api\.(?=github\.com$|[^.]+\.ghe\.com$)/, "");
}

/** Asks a command that speaks git's credential protocol. */
async function askHelper(ask: Ask, command: string[], host: string): Promise<string> {
  const reply = await ask([...command, "get"], `protocol=https\nhost=${host}\n\n`);
  return /^password=(.*)$/m.exec(reply)?.[1] ?? "";
}
