import * as v from "valibot";
import { judgeListed, missing, satisfied, splitScopes, unknown } from "../findings.js";
import type { Forge, Lookup, Reply } from "../forge.js";
import { messageOf } from "../lookup.js";

const Token = v.object({ scopes: v.array(v.string()) });

/** Pull requests and Actions are under the repository routes. */
const CATEGORIES = {
  issues: "issue",
  pulls: "repository",
  repos: "repository",
  actions: "repository",
  packages: "package",
} as const;

/** One read for each category that a token may lack, the likeliest first. */
const LISTING_PATHS = [
  "/token",
  "/user",
  "/notifications/new",
  "/admin/cron",
  "/user/orgs?limit=1",
  "/packages/-",
  "/repos/issues/search?limit=1",
  "/repos/search?limit=1",
];

/** Gitea. Forgejo and Codeberg share its API and its scopes. */
export const gitea: Forge = {
  name: "gitea",
  host: "https://gitea.com",
  tokenVariables: ["GITEA_TOKEN"],
  tokenPrefixes: ["GITEA"],
  apiUrl: (host) => `${host.replace(/\/api\/v1$/, "")}/api/v1`,
  authorization: (token) => `token ${token}`,
  async judge({ resource, permission }, lookup) {
    const category = CATEGORIES[resource];
    const native = `${permission === "read" ? "read" : "write"}:${category}`;
    const where = `on a new token at ${lookup.host}/user/settings/applications`;
    const held = await listScopes(lookup);
    if ((!held || held.includes("public-only")) && (await isBarred(lookup))) {
      return missing(
        `The token is public-only, and ${lookup.repo} is not public. Put ${native} for all repositories ${where}.`,
      );
    }
    if (held) {
      const listed = judgeListed(held, [[native, `write:${category}`, "all"]], where);
      if (listed.status !== "satisfied" || !held.includes("public-only")) return listed;
      if (await isPublic(lookup)) return listed;
      return unknown(
        `The token is public-only. Name a public repository with --repo, or put ${native} for all repositories ${where}.`,
      );
    }

    const path = probePath(category, lookup);
    const reply = path === undefined ? undefined : await lookup.get(path);
    if (reply && lacksScope(reply))
      return missing(`The token lacks ${native}. Add ${native} ${where}.`);
    // The scope is checked before the route runs, even where the data is public.
    if (reply?.status === 200 && reply.body !== undefined && permission === "read") {
      return satisfied(`The token passed a request that needs ${native}.`);
    }
    const why = reply
      ? `a read (${reply.status}) does not show this one`
      : "there is no --repo OWNER/NAME to probe";
    return unknown(
      `The server does not list the token's scopes, and ${why}. It needs ${native} ${where}.`,
    );
  },
};

/** A server without `/token` may still name the token's scopes when it refuses a request. */
async function listScopes({ get }: Lookup): Promise<string[] | undefined> {
  for (const path of LISTING_PATHS) {
    const reply = await get(path);
    if (reply.status === 200 && v.is(Token, reply.body)) return reply.body.scopes;
    const named = lacksScope(reply) && /token scope=(\S+)/.exec(messageOf(reply))?.[1];
    if (named) return splitScopes(named);
  }
  return undefined;
}

function lacksScope(reply: Reply): boolean {
  return reply.status === 403 && messageOf(reply).includes("required scope");
}

function probePath(category: string, { repo }: Lookup): string | undefined {
  if (category === "package") return repo && `/packages/${repo.split("/")[0]}?limit=1`;
  return category === "issue" ? "/repos/issues/search?limit=1" : "/repos/search?limit=1";
}

async function isBarred({ get, repo }: Lookup): Promise<boolean> {
  if (!repo) return false;
  const reply = await get(`/repos/${repo}`);
  return reply.status === 403 && messageOf(reply).includes("limited to public");
}

async function isPublic({ get, repo }: Lookup): Promise<boolean> {
  if (!repo) return false;
  return v.is(v.object({ private: v.literal(false) }), (await get(`/repos/${repo}`)).body);
}
