import * as v from "valibot";
import { judgeListed, missing, satisfied, splitScopes, unconfirmed, unknown } from "../findings.js";
import type { Forge, Lookup, Reply } from "../forge.js";
import { messageOf } from "../lookup.js";
import { tea } from "./clis.js";

const Token = v.object({ scopes: v.array(v.string()) });
const Repository = v.object({ full_name: v.string() });
const Account = v.object({ id: v.pipe(v.number(), v.minValue(1)) });

/** Pull requests and Actions are under the repository routes. */
const CATEGORIES = {
  issues: "issue",
  pulls: "repository",
  repos: "repository",
  actions: "repository",
  packages: "package",
} as const;

/** Requests that test a read scope. Gitea checks the scope first, even for public data. */
const READ_PROBES = {
  issue: "/repos/issues/search?limit=1",
  repository: "/repos/search?limit=1",
  package: "/packages/-",
};

/** What a token with no scopes, such as an Actions job's, can be seen to read in a repository. */
const LISTINGS = {
  issues: "issues?limit=1",
  pulls: "pulls?limit=1",
  repos: "branches?limit=1",
  actions: "actions/tasks?limit=1",
  packages: undefined,
};

/** No account can be named `-`, and the scope is checked before the account is looked up. */
const WRITE_PROBES = {
  issue: ["POST", "/repos/-/-/issues"],
  repository: ["POST", "/repos/-/-/markdown"],
  package: ["DELETE", "/packages/-/generic/-/-"],
} as const;

/** Requests whose refusal lists the token's scopes, with the likeliest to be refused first. */
const LISTING_PATHS = [
  "/token",
  "/user",
  "/notifications/new",
  "/admin/cron",
  "/user/orgs?limit=1",
  ...Object.values(READ_PROBES),
];

/** Gitea. Forgejo and Codeberg share its API and its scopes. */
export const gitea: Forge = {
  name: "gitea",
  host: "https://gitea.com",
  tokenVariables: ["GITEA_TOKEN"],
  tokenPrefixes: ["GITEA"],
  tokenFormat: /^[\da-f]{40}$/,
  cli: tea,
  apiUrl: (host) => `${host.replace(/\/api\/v1$/, "")}/api/v1`,
  authorization: (token) => `token ${token}`,
  async judge({ resource, permission }, lookup) {
    const category = CATEGORIES[resource];
    const native = `${permission === "read" ? "read" : "write"}:${category}`;
    const where = `on a new token at ${lookup.host}/user/settings/applications`;
    const held = await listScopes(lookup);
    const listed = held && judgeListed(held, [[native, `write:${category}`, "all"]], where);
    if (listed && (listed.status !== "satisfied" || !held.includes("public-only"))) return listed;

    const { repo } = lookup;
    // A package belongs to an account, whatever the repository's visibility.
    const path = `/repos/${repo}${category === "issue" ? "/issues?limit=1" : ""}`;
    const inRepo = repo && category !== "package" ? await lookup.get(path) : undefined;
    const widen = `${native} for all repositories ${where}`;
    if (inRepo?.status === 403 && messageOf(inRepo).includes("limited to public")) {
      return missing(`The token is public-only, and ${repo} is not public. Put ${widen}.`);
    }
    if (listed) {
      if (inRepo?.status === 200) return listed;
      const name = category === "package" ? "Put" : "Name a public repository with --repo, or put";
      return unknown(`The token is public-only. ${name} ${widen}.`);
    }

    const reply = await (permission === "read"
      ? lookup.get(READ_PROBES[category])
      : lookup.probe(WRITE_PROBES[category][0], WRITE_PROBES[category][1]));
    if (lacksScope(reply)) return missing(`The token lacks ${native}. Add ${native} ${where}.`);
    if (reachedRoute(reply, permission === "read") && (await hasScopes(lookup))) {
      return satisfied(`The token passed a request that needs ${native}.`);
    }
    const unlisted = `The server does not list the token's scopes, and a probe (${reply.status}) does not show this one. It needs ${native} ${where}.`;
    if (!repo) return unknown(unlisted);
    const listing = LISTINGS[resource];
    const read = listing ? await lookup.get(`/repos/${repo}/${listing}`) : undefined;
    const canRead = read?.status === 200 && read.body !== undefined;
    if (canRead && permission === "read") {
      return satisfied(`The token read the ${resource} of ${repo}.`);
    }
    if (read?.status === 403) return unknown(unlisted);
    const reaches = canRead || v.is(Repository, (await lookup.get(`/repos/${repo}`)).body);
    return reaches ? unconfirmed(unlisted) : unknown(unlisted);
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

/** Whether a probe passed the scope check. A 404 counts only if it is Gitea's, not a proxy's. */
function reachedRoute({ status, body }: Reply, isRead: boolean): boolean {
  if (body === undefined) return false;
  if (status === 404) return JSON.stringify(body).includes("does not exist [name: -]");
  return isRead && status === 200;
}

/** An Actions token, whose user has a negative id, skips the scope check and so passes any probe. */
async function hasScopes({ get }: Lookup): Promise<boolean> {
  const reply = await get("/user");
  return lacksScope(reply) || (reply.status === 200 && v.is(Account, reply.body));
}
