import * as v from "valibot";
import {
  judgeListed,
  missing,
  type NativeScopes,
  nameScopes,
  satisfied,
  splitScopes,
  unconfirmed,
  unknown,
} from "../findings.js";
import type { Forge, Lookup, Reply } from "../forge.js";
import { isRejection, LookupFailure } from "../lookup.js";
import type { Permission, Resource, Scope } from "../scope.js";

const Repository = v.object({ full_name: v.string() });
const Refusal = v.object({
  error: v.object({ detail: v.object({ granted: v.array(v.string()) }) }),
});

const PULLS: NativeScopes = [["pullrequest:write"]];
const ISSUES: NativeScopes = [["issue:write"]];
const PUSH = ["repository:write", "pullrequest:write"] as const;

/** OAuth and access tokens. `repository:admin` gives no access to a repository's contents. */
const OAUTH: Partial<Record<Resource, Record<Permission, NativeScopes>>> = {
  issues: { read: [["issue", "issue:write", "repository", ...PUSH]], write: ISSUES, admin: ISSUES },
  pulls: { read: [["pullrequest", "pullrequest:write"]], write: PULLS, admin: PULLS },
  repos: {
    read: [["repository", ...PUSH, "pullrequest", "project"]],
    write: [PUSH],
    admin: [PUSH, ["repository:admin"]],
  },
  actions: {
    read: [["pipeline", "pipeline:write"]],
    write: [["pipeline:write"]],
    admin: [["pipeline:write"], ["pipeline:variable"]],
  },
};

const API_TOKEN_NOUNS = {
  issues: "issue",
  pulls: "pullrequest",
  repos: "repository",
  actions: "pipeline",
  packages: "package",
};

/** Bitbucket Cloud. A value of the form `EMAIL:TOKEN` is sent as Basic credentials. */
export const bitbucket: Forge = {
  name: "bitbucket",
  host: "https://bitbucket.org",
  tokenVariables: ["BITBUCKET_TOKEN", "BITBUCKET_ACCESS_TOKEN", "BITBUCKET_API_TOKEN"],
  tokenPrefixes: ["BITBUCKET"],
  tokenFormat: /^ATCTT[\w=-]+$/,
  apiUrl: (host) => `${host === "https://bitbucket.org" ? "https://api.bitbucket.org" : host}/2.0`,
  authorization(token) {
    // An access token is a bearer token, also when it is written as git takes it, after a user name.
    const bare = token.replace(/^[^:]*:(?=ATCTT)/, "");
    return bare.includes(":") ? `Basic ${Buffer.from(bare).toString("base64")}` : `Bearer ${bare}`;
  },
  authorizationVariable: "BITBUCKET_TOKEN_AUTH",
  gitUser: (token) => (/:(?!ATCTT)/.test(token) ? "x-bitbucket-api-token-auth" : "x-token-auth"),
  async judge(scope, lookup) {
    // Bitbucket lists the token's scopes even when it refuses the request.
    const { status, headers, body } = await lookUp(lookup);
    const held = v.is(Refusal, body)
      ? body.error.detail.granted
      : splitScopes(headers.get("x-oauth-scopes") ?? "");
    const isApiToken = held.some((name) => name.endsWith(":bitbucket"));
    const oauth = isApiToken ? undefined : OAUTH[scope.resource]?.[scope.permission];
    const needed = oauth ?? apiTokenScopes(scope);
    const where = oauth
      ? "on a new token, under Access tokens in the repository's or workspace's settings"
      : "on a new API token at https://id.atlassian.com/manage-profile/security/api-tokens";
    if (held.length === 0 || (!isApiToken && !oauth)) {
      const reaches = lookup.repo && status === 200 && v.is(Repository, body);
      if (reaches && scope.resource === "repos" && scope.permission === "read") {
        return satisfied(`The token read ${lookup.repo}.`);
      }
      return (reaches ? unconfirmed : unknown)(
        `Bitbucket listed no scopes that settle this (${status}). It needs ${nameScopes(needed)} ${where}.`,
      );
    }
    const listed = judgeListed(held, needed, where);
    if (listed.status === "missing" && scope.resource === "issues") {
      return missing(
        "Bitbucket has removed its issue tracker. Take this scope out of the persona.",
      );
    }
    // An access token is bound to one repository, project or workspace, whatever its scopes.
    const isOutOfReach = lookup.repo && status !== 200 && !v.is(Refusal, body);
    return isOutOfReach && listed.status === "satisfied"
      ? unknown(
          `${listed.reason} But it could not see ${lookup.repo} (${status}). Check the name, and what the token was made for.`,
        )
      : listed;
  },
};

/** Bitbucket also answers 401 to a valid token that is sent the wrong way or to the wrong place. */
async function lookUp({ get, repo, tokenStartsWith }: Lookup): Promise<Reply> {
  try {
    return await get(repo ? `/repositories/${repo}` : "/user");
  } catch (error) {
    if (!isRejection(error)) throw error;
    if (tokenStartsWith("ATATT")) {
      const reason = "Bitbucket rejected an API token alone (401). Write it as EMAIL:TOKEN.";
      throw new LookupFailure(unknown(reason));
    }
    if (repo || !tokenStartsWith("ATCTT")) throw error;
    const reason = "An access token has no user to look up (401). Pass --repo OWNER/NAME.";
    throw new LookupFailure(unknown(reason));
  }
}

/** An API token's write scope does not include read, so each level needs the lower ones too. */
function apiTokenScopes({ resource, permission }: Scope): NativeScopes {
  const levels = permission === "read" ? ["read"] : ["read", "write"];
  if (permission === "admin" && (resource === "repos" || resource === "actions"))
    levels.push("admin");
  return levels.map((level) => [`${level}:${API_TOKEN_NOUNS[resource]}:bitbucket`]);
}
