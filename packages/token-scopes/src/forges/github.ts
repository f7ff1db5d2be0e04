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
import type { Finding, Forge, Lookup } from "../forge.js";
import { messageOf } from "../lookup.js";
import type { Scope } from "../scope.js";
import { gh } from "./clis.js";

const Repository = v.object({ private: v.boolean() });

/** Each resource's permission as a workflow spells it, and a listing that needs it. */
const FINE_GRAINED = {
  issues: { name: "issues", path: "issues?state=all&per_page=1" },
  pulls: { name: "pull-requests", path: "pulls?per_page=1" },
  repos: { name: "contents", path: "commits?per_page=1" },
  actions: { name: "actions", path: "actions/runs?per_page=1" },
  packages: { name: "packages", path: undefined },
};

const CLOUD = /^https:\/\/(?:api\.)?(github\.com|[\w-]+\.ghe\.com)$/;

/** GitHub, Enterprise Cloud and Enterprise Server. */
export const github: Forge = {
  name: "github",
  host: "https://github.com",
  tokenVariables: ["GH_TOKEN", "GITHUB_TOKEN"],
  selfHostedVariables: ["GH_ENTERPRISE_TOKEN", "GITHUB_ENTERPRISE_TOKEN"],
  cloudHosts: CLOUD,
  tokenPrefixes: ["GH", "GITHUB"],
  tokenFormat: /^(?:gh[pous]|github_pat)_[\w.-]+$/,
  cli: gh,
  apiUrl(host) {
    const cloud = CLOUD.exec(host);
    return cloud ? `https://api.${cloud[1]}` : `${host.replace(/\/api\/v3$/, "")}/api/v3`;
  },
  async judge(scope, lookup) {
    const user = await lookup.get("/user");
    // An Actions or app installation token has no user, and gets a 403.
    if (user.status !== 200 && user.status !== 403) {
      return unknown(`GitHub's API was not found (${user.status}). Check --host.`);
    }
    const held = splitScopes(user.headers.get("x-oauth-scopes") ?? "");
    // An app's user token has an empty list too, so only a classic token's means "no scopes".
    const isClassic =
      held.length > 0 ||
      (user.headers.has("x-oauth-scopes") && ["ghp_", "gho_"].some(lookup.tokenStartsWith));
    if (!isClassic) return probe(scope, lookup);
    return user.status === 200
      ? judgeClassic(held, scope, lookup)
      : unknown("GitHub refused the lookup (403). Check the account and any IP allow list.");
  },
};

function classicScopes({ resource, permission }: Scope): NativeScopes {
  if (resource === "packages") {
    if (permission === "read") return [["read:packages", "write:packages"]];
    return permission === "write"
      ? [["write:packages"]]
      : [["write:packages"], ["delete:packages"]];
  }
  return resource === "actions" && permission === "admin" ? [["repo"], ["workflow"]] : [["repo"]];
}

async function judgeClassic(held: string[], scope: Scope, lookup: Lookup): Promise<Finding> {
  const where = `at ${lookup.host}/settings/tokens`;
  const listed = judgeListed(held, classicScopes(scope), where);
  const { resource, permission } = scope;
  if (listed.status === "satisfied" || resource === "packages" || permission === "admin")
    return listed;
  // GitHub documents `repo` alone for changing workflow runs.
  if (resource === "actions" && permission === "write") return listed;

  const hasPublic = held.includes("public_repo");
  if (!lookup.repo) {
    return hasPublic
      ? unknown(
          `public_repo covers only public repositories. Name one with --repo, or add repo ${where}.`,
        )
      : listed;
  }
  if (!hasPublic && permission !== "read") return listed;
  const { status, body } = await lookup.get(`/repos/${lookup.repo}`);
  if (status === 200 && v.is(Repository, body)) {
    const why = hasPublic
      ? "The token has public_repo"
      : "A classic token reads public data with no scope";
    return body.private ? listed : satisfied(`${why}, and ${lookup.repo} is public.`);
  }
  return status === 404
    ? missing(`The token cannot see ${lookup.repo}. Check the name, or add repo ${where}.`)
    : unknown(
        `GitHub did not say whether ${lookup.repo} is public (${status}). Add repo ${where}.`,
      );
}

/** Fine-grained and Actions tokens. A reply's `permissions` is the user's role, so it is ignored. */
async function probe(scope: Scope, { get, host, repo }: Lookup): Promise<Finding> {
  const { name, path } = FINE_GRAINED[scope.resource];
  const level = scope.permission === "read" ? "read" : "write";
  const settings = `${host}/settings/personal-access-tokens`;
  const rest =
    scope.permission === "admin" && scope.resource === "repos"
      ? ` and administration: write, set at ${settings}. A workflow's token cannot have that`
      : `, set at ${settings} or in the workflow's permissions`;
  const cure = path
    ? `It needs ${name}: ${level}${rest}.`
    : `It needs packages: ${level} in the workflow's permissions, or use a classic token with ${nameScopes(classicScopes(scope))} from ${host}/settings/tokens.`;
  const unlisted = (why: string) =>
    `GitHub does not list this token's permissions, and ${why}. ${cure}`;

  if (!repo) return unknown(unlisted("there is no --repo OWNER/NAME to probe"));
  const [about, listing] = await Promise.all([
    get(`/repos/${repo}`),
    path ? get(`/repos/${repo}/${path}`) : undefined,
  ]);
  if (listing?.status === 403 && messageOf(listing).startsWith("Resource not accessible by")) {
    return missing(`The token may not read the ${name} of ${repo}. ${cure}`);
  }
  if (about.status !== 200 || !v.is(Repository, about.body)) {
    return unknown(unlisted(`it did not show ${repo} to the token (${about.status})`));
  }
  if (!listing) return unconfirmed(unlisted("no request shows its access to packages"));
  // 409 is a repository with no commits, and 410 one whose issues are turned off.
  if (listing.status === 409 || listing.status === 410) {
    return unconfirmed(unlisted(`${repo} has no ${name} to read`));
  }
  if (listing.status !== 200 || listing.body === undefined) {
    return unknown(unlisted(`the probe of ${repo} failed (${listing.status})`));
  }
  if (level === "write") return unconfirmed(unlisted("reading cannot show that it may write"));
  // The issue listing holds pull requests too, so only a real issue shows this permission.
  const isAmbiguous =
    about.body.private &&
    listing.headers.get("x-accepted-github-permissions")?.includes(";") &&
    !(
      scope.resource === "issues" &&
      Array.isArray(listing.body) &&
      listing.body.some((item) => !item.pull_request)
    );
  if (isAmbiguous) return unconfirmed(unlisted("another permission also opens the probe"));
  return satisfied(`The token read the ${name} of ${repo}.`);
}
