import * as v from "valibot";
import {
  judgeListed,
  missing,
  type NativeScopes,
  nameScopes,
  satisfied,
  unconfirmed,
  unknown,
} from "../findings.js";
import type { Finding, Forge, Lookup } from "../forge.js";
import { isRejection } from "../lookup.js";
import type { Scope } from "../scope.js";
import { glab } from "./clis.js";

const Token = v.object({ scopes: v.array(v.string()), active: v.optional(v.boolean()) });
const OAuthToken = v.object({ scope: v.array(v.string()) });
const Job = v.object({ web_url: v.string() });
const LacksPermission = v.object({ error: v.literal("insufficient_granular_scope") });

const LISTINGS = {
  issues: "issues",
  pulls: "merge_requests",
  repos: "repository/branches",
  actions: "pipelines",
  packages: "packages",
};

/** GitLab's access tokens, OAuth tokens and CI job tokens. */
export const gitlab: Forge = {
  name: "gitlab",
  host: "https://gitlab.com",
  tokenVariables: ["GITLAB_TOKEN", "GITLAB_ACCESS_TOKEN", "GL_TOKEN"],
  tokenPrefixes: ["GITLAB", "GL"],
  tokenFormat: /^glpat-[\w.-]+$/,
  cli: glab,
  apiUrl: (host) => `${host.replace(/\/api\/v4$/, "")}/api/v4`,
  // An OAuth token needs this name, and the other kinds take any.
  gitUser: () => "oauth2",
  async judge(scope, lookup) {
    const needed = nativeScopes(scope);
    const where = `on a new token at ${lookup.host}/-/user_settings/personal_access_tokens`;
    const cure = `It needs ${nameScopes(needed)} ${where}.`;
    // The route below refuses every job token, valid or not, so it is not asked about one.
    if (lookup.tokenStartsWith("glcbt-")) return judgeJobToken(scope, lookup, cure);
    const { status, body } = await lookup.get("/personal_access_tokens/self");
    if (status === 200 && v.is(Token, body)) {
      if (body.active === false) return missing(`The token is expired or revoked. ${cure}`);
      const isFineGrained = body.scopes.length === 0 || body.scopes.includes("granular");
      return isFineGrained ? probe(scope, lookup) : judgeListed(body.scopes, needed, where);
    }
    if (v.is(LacksPermission, body)) return probe(scope, lookup);
    const held = await oauthScopes(lookup);
    return held
      ? judgeListed(held, needed, `to the OAuth application, or ${where}`)
      : unknown(`GitLab did not list the token's scopes (${status}). ${cure}`);
  },
};

/** This route lies beside the API, and answers 401 to a valid token of any other kind. */
async function oauthScopes({ get }: Lookup): Promise<string[] | undefined> {
  try {
    const { status, body } = await get("/../../oauth/token/info");
    return status === 200 && v.is(OAuthToken, body) ? body.scope : undefined;
  } catch (error) {
    if (isRejection(error)) return undefined;
    throw error;
  }
}

async function probe({ resource, permission }: Scope, { get, repo }: Lookup): Promise<Finding> {
  const unlisted = (why: string) =>
    `GitLab does not list a fine-grained token's permissions as scopes, and ${why}.`;
  if (!repo) return unknown(unlisted("there is no --repo OWNER/NAME to probe"));
  const path = LISTINGS[resource];
  const { status, body } = await get(`/projects/${encodeURIComponent(repo)}/${path}?per_page=1`);
  if (permission === "read" && v.is(LacksPermission, body)) {
    return missing(`The token may not read the ${path} of ${repo}. Add that to a new token.`);
  }
  if (status !== 200 || !Array.isArray(body)) {
    return unknown(unlisted(`reading the ${path} of ${repo} failed (${status})`));
  }
  return permission === "read"
    ? satisfied(`The token read the ${path} of ${repo}.`)
    : unconfirmed(unlisted("reading cannot show that it may write"));
}

async function judgeJobToken(scope: Scope, { get, repo }: Lookup, cure: string): Promise<Finding> {
  const { resource, permission } = scope;
  if (resource === "issues" || (resource === "pulls" && permission !== "read")) {
    return missing(`A CI job token cannot use issues or change merge requests. ${cure}`);
  }
  const { body } = await get("/job");
  const isOwnProject = repo && v.is(Job, body) && body.web_url.includes(`/${repo}/-/jobs/`);
  return (isOwnProject ? unconfirmed : unknown)(`A CI job token has no scopes to list. ${cure}`);
}

function nativeScopes({ resource, permission }: Scope): NativeScopes {
  if (resource === "repos" && permission === "read") {
    return [["read_repository", "write_repository", "read_api", "api"]];
  }
  if (resource === "repos" && permission === "write") return [["write_repository", "api"]];
  return permission === "read" ? [["read_api", "api"]] : [["api"]];
}
