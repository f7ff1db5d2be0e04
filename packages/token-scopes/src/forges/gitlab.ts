import * as v from "valibot";
import { judgeListed, missing, type NativeScopes, nameScopes, unknown } from "../findings.js";
import type { Forge } from "../forge.js";
import type { Scope } from "../scope.js";

const Token = v.object({ scopes: v.array(v.string()), active: v.optional(v.boolean()) });

/** GitLab's personal, group and project access tokens. */
export const gitlab: Forge = {
  name: "gitlab",
  host: "https://gitlab.com",
  tokenVariables: ["GITLAB_TOKEN", "GITLAB_ACCESS_TOKEN", "GL_TOKEN"],
  tokenPrefixes: ["GITLAB", "GL"],
  tokenFormat: /^glpat-[\w.-]+$/,
  apiUrl: (host) => `${host.replace(/\/api\/v4$/, "")}/api/v4`,
  async judge(scope, { get, host, tokenStartsWith }) {
    const needed = nativeScopes(scope);
    const where = `on a new token at ${host}/-/user_settings/personal_access_tokens`;
    const cure = `It needs ${nameScopes(needed)} ${where}.`;
    // The route below refuses every job token, valid or not, so it is not asked about one.
    if (tokenStartsWith("glcbt-")) return unknown(`A CI job token has no scopes to list. ${cure}`);
    const { status, body } = await get("/personal_access_tokens/self");
    if (status !== 200 || !v.is(Token, body)) {
      return unknown(`GitLab did not list the token's scopes (${status}). ${cure}`);
    }
    if (body.active === false) return missing(`The token is expired or revoked. ${cure}`);
    if (body.scopes.length === 0 || body.scopes.includes("granular")) {
      return unknown(`The permissions of a fine-grained GitLab token are not judged. ${cure}`);
    }
    return judgeListed(body.scopes, needed, where);
  },
};

function nativeScopes({ resource, permission }: Scope): NativeScopes {
  if (resource === "repos" && permission === "read") {
    return [["read_repository", "write_repository", "read_api", "api"]];
  }
  if (resource === "repos" && permission === "write") return [["write_repository", "api"]];
  return permission === "read" ? [["read_api", "api"]] : [["api"]];
}
