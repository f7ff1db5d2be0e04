import { describe, expect, test } from "vitest";
import { ask, classic, TOKEN } from "../../test/forge-server.js";
import { FORGES } from "./index.js";

const { github, gitlab, forgejo, bitbucket } = FORGES;
const kindOf = ({ status, unconfirmed }) => (unconfirmed ? "unconfirmed" : status);
const answer = (status, text) => ({ status, reason: expect.stringContaining(text) });

test.each([
  [github, "https://github.com", "https://api.github.com"],
  [github, "https://acme.ghe.com", "https://api.acme.ghe.com"],
  [github, "https://git.invalid", "https://git.invalid/api/v3"],
  [github, "https://git.invalid/api/v3", "https://git.invalid/api/v3"],
  [gitlab, "https://git.invalid/lab", "https://git.invalid/lab/api/v4"],
  [bitbucket, "https://bitbucket.org", "https://api.bitbucket.org/2.0"],
])("API URL %#", (forge, host, api) => {
  expect(forge.apiUrl(host)).toBe(api);
});

describe("GitHub", () => {
  const repo = "o/r";
  const repository = (isPrivate) => ({
    "/api/v3/repos/o/r": { body: { private: isPrivate, permissions: { admin: true, push: true } } },
  });

  test.each([
    ["gist, repo", "issues:admin", "satisfied", "has repo"],
    ["repo", "actions:write", "satisfied", "has repo"],
    ["repo", "actions:admin", "missing", "Add workflow at http"],
    ["workflow", "actions:write", "missing", "Add repo"],
    ["repo:status, admin:org", "repos:read", "missing", "Add repo"],
    ["", "pulls:write", "missing", "Add repo"],
    ["public_repo", "pulls:write", "unknown", "--repo"],
    ["repo", "packages:read", "missing", "Add read:packages"],
    ["write:packages", "packages:read", "satisfied", "write:packages"],
    ["read:packages", "packages:write", "missing", "Add write:packages"],
    ["write:packages", "packages:admin", "missing", "Add delete:packages"],
  ])("classic %j for %s is %s", async (held, scope, status, text) => {
    expect(await ask(github, classic(held), scope)).toMatchObject(answer(status, text));
  });

  test.each([
    ["public_repo", false, "pulls:write", "satisfied"],
    ["public_repo", true, "pulls:write", "missing"],
    ["public_repo", false, "repos:admin", "missing"],
    ["gist", false, "issues:read", "satisfied"],
    ["gist", false, "issues:write", "missing"],
  ])("classic %j, private %s, for %s is %s", async (held, isPrivate, scope, status) => {
    const routes = { ...classic(held), ...repository(isPrivate) };
    expect((await ask(github, routes, scope, { repo })).status).toBe(status);
  });

  test("a token whose scopes are not listed is never said to lack a classic one", async () => {
    expect(await ask(github, { "*": {} }, "issues:read")).toMatchObject(
      answer("unknown", "--repo"),
    );
    const env = { GH_TOKEN: "ghu_made-up" };
    expect((await ask(github, classic(""), "issues:read", { env })).status).toBe("unknown");
  });

  test.each([
    ["pulls:write", /needs pull-requests: write, .* or in the workflow's permissions/],
    ["repos:admin", /contents: write and administration: write, .* workflow's token cannot/],
  ])("the cure for %s names only permissions that a workflow has", async (scope, cure) => {
    expect((await ask(github, { "*": {} }, scope)).reason).toMatch(cure);
  });

  test("a primary rate limit says when it ends", async () => {
    const headers = { "x-ratelimit-remaining": "0", "x-ratelimit-reset": "1800000000" };
    expect(await ask(github, { "*": { status: 403, headers } }, "repos:read")).toMatchObject(
      answer("unknown", "Try again after 2027-01-15T08:00:00Z."),
    );
  });

  describe.each([
    ["fine-grained", {}, "personal access token"],
    [
      "Actions",
      { status: 403, body: { message: "Resource not accessible by integration" } },
      "integration",
    ],
  ])("%s token", (_, user, kind) => {
    const refused = { status: 403, body: { message: `Resource not accessible by ${kind}` } };
    const either = { "x-accepted-github-permissions": "issues=read; pull_requests=read" };
    test.each([
      [true, "issues:read", "issues", { body: [] }, "satisfied"],
      [true, "pulls:read", "pulls", { body: [] }, "satisfied"],
      [true, "repos:read", "commits", { body: [] }, "satisfied"],
      [true, "actions:read", "actions/runs", {}, "satisfied"],
      [false, "issues:read", "issues", { headers: either, body: [] }, "satisfied"],
      [true, "pulls:write", "pulls", { body: [] }, "unconfirmed"],
      [true, "pulls:write", "pulls", { status: 503 }, "unknown"],
      [undefined, "pulls:write", "pulls", { body: [] }, "unknown"],
      [true, "pulls:write", "pulls", refused, "missing"],
      [true, "pulls:read", "pulls", { status: 403 }, "unknown"],
      [true, "pulls:read", "pulls", { status: 404 }, "unknown"],
      [true, "repos:read", "commits", { status: 409 }, "unconfirmed"],
      [
        true,
        "issues:read",
        "issues",
        { headers: either, body: [{ pull_request: {} }] },
        "unconfirmed",
      ],
      [true, "issues:read", "issues", { headers: either, body: [{ number: 1 }] }, "satisfied"],
      [true, "packages:read", "packages", {}, "unconfirmed"],
    ])("private %s, %s, %s answers %j: %s", async (isPrivate, scope, path, reply, status) => {
      const routes = {
        "/api/v3/user": user,
        ...repository(isPrivate),
        [`/api/v3/repos/o/r/${path}`]: reply,
      };
      const result = await ask(github, routes, scope, { repo, env: { GH_TOKEN: "made-up" } });
      expect(kindOf(result)).toBe(status);
    });
  });
});

test.each([
  [{ scopes: ["api"] }, "issues:read", "satisfied", "has api"],
  [{ scopes: ["api"] }, "repos:admin", "satisfied", "has api"],
  [{ scopes: ["read_api"] }, "pulls:write", "missing", "Add api on a new token at http"],
  [{ scopes: ["write_repository"] }, "repos:read", "satisfied", "write_repository"],
  [{ scopes: ["write_repository"] }, "repos:admin", "missing", "Add api"],
  [{ scopes: ["read_repository"] }, "repos:write", "missing", "Add write_repository"],
  [{ scopes: ["read_registry"] }, "packages:read", "missing", "Add read_api"],
  [{ scopes: ["api"], active: false }, "issues:read", "missing", "expired"],
  [{ scopes: ["granular"] }, "issues:read", "unknown", "fine-grained"],
])("GitLab %j for %s is %s", async (body, scope, status, text) => {
  const routes = { "/api/v4/personal_access_tokens/self": { body } };
  expect(await ask(gitlab, routes, scope)).toMatchObject(answer(status, text));
});

test.each([
  [{ body: { scope: ["openid", "api"] } }, "satisfied"],
  [{ body: { scope: ["read_api"] } }, "missing"],
  [{ status: 401 }, "unknown"],
])("a GitLab OAuth token whose info is %j is %s", async (info, kind) => {
  const routes = { "/oauth/token/info": info, "*": { status: 400 } };
  expect(kindOf(await ask(gitlab, routes, "issues:write"))).toBe(kind);
});

const granular = { status: 403, body: { error: "insufficient_granular_scope" } };
test.each([
  ["issues:read", { body: [] }, "satisfied"],
  ["issues:write", { body: [] }, "unconfirmed"],
  ["issues:read", granular, "missing"],
  ["issues:write", { status: 404 }, "unknown"],
])("a fine-grained GitLab token for %s, answered with %j, is %s", async (scope, reply, kind) => {
  for (const self of [granular, { body: { scopes: ["granular"] } }]) {
    const routes = { "/api/v4/projects/g%2Fs%2Fr/issues": reply, "*": self };
    expect(kindOf(await ask(gitlab, routes, scope, { repo: "g/s/r" }))).toBe(kind);
  }
});

test.each([
  ["repos:read", "o/r", "unconfirmed"],
  ["repos:read", "o/other", "unknown"],
  ["issues:read", "o/r", "missing"],
])("a GitLab job token of o/r for %s on %s is %s", async (scope, repo, kind) => {
  const routes = { "/api/v4/job": { body: { web_url: "https://lab.invalid/o/r/-/jobs/8" } } };
  const env = { GITLAB_TOKEN: "glcbt-made-up" };
  expect(kindOf(await ask(gitlab, routes, scope, { repo, env }))).toBe(kind);
});

test.each([
  ["issues:read", "o/r", "satisfied"],
  ["issues:write", "o/r", "unconfirmed"],
  ["issues:write", "o/other", "unknown"],
])("a Gitea Actions token of o/r for %s on %s is %s", async (scope, repo, kind) => {
  const routes = { "/api/v1/user": { body: { id: -2 } }, "/api/v1/repos/o/r/issues": { body: [] } };
  expect(kindOf(await ask(FORGES.gitea, routes, scope, { repo }))).toBe(kind);
});

describe("Forgejo, which does not list scopes", () => {
  const lacks = (scope) => ({
    status: 403,
    body: { message: `token does not have at least one of required scope(s): [${scope}]` },
  });
  const routes = {
    "/api/v1/user": lacks("read:user"),
    "/api/v1/repos/issues/search": lacks("read:issue"),
    "/api/v1/repos/-/-/issues": lacks("write:issue"),
    "/api/v1/repos/search": { body: { ok: true, data: [] } },
  };
  test.each([
    ["pulls:read", "satisfied", "read:repository"],
    ["pulls:write", "unknown", "write:repository"],
    ["issues:write", "missing", "write:issue"],
  ])("%s is %s", async (scope, status, text) => {
    expect(await ask(forgejo, routes, scope)).toMatchObject(answer(status, text));
  });
});

test.each([
  [1, "satisfied"],
  [-2, "unknown"],
])("a Gitea probe that passes for the user %i is %s", async (id, status) => {
  const routes = {
    "/api/v1/user": { body: { id } },
    "*": { status: 404, body: { message: "user redirect does not exist [name: -]" } },
  };
  expect((await ask(FORGES.gitea, routes, "issues:write")).status).toBe(status);
});

describe("Bitbucket", () => {
  test.each([
    ["pullrequest:write", "repos:write", "satisfied", "pullrequest:write"],
    ["repository:write", "pulls:read", "missing", "Add pullrequest on"],
    ["repository:admin", "repos:read", "missing", "Add repository on"],
    ["repository:admin, repository:write", "repos:admin", "satisfied", "repository:admin"],
    ["repository", "issues:write", "missing", "removed its issue tracker"],
    ["pipeline", "actions:write", "missing", "Add pipeline:write"],
    ["repository", "packages:read", "unknown", "read:package:bitbucket"],
    ["read:issue:bitbucket", "issues:read", "satisfied", "read:issue:bitbucket"],
    ["write:pullrequest:bitbucket", "pulls:write", "missing", "Add read:pullrequest:bitbucket"],
  ])("%j for %s is %s", async (held, scope, status, text) => {
    const routes = { "/2.0/user": { headers: { "x-oauth-scopes": held } } };
    expect(await ask(bitbucket, routes, scope)).toMatchObject(answer(status, text));
  });

  const listing = (status) => ({ status, headers: { "x-oauth-scopes": "repository" } });
  test.each([
    ["ATCTTmade-up", undefined, listing(403), "satisfied", "has repository"],
    ["ATCTTmade-up", undefined, { status: 401 }, "unknown", "--repo"],
    ["ATCTTmade-up", "o/r", { body: { full_name: "o/r" } }, "satisfied", "read o/r"],
    ["ATCTTmade-up", "o/r", listing(200), "satisfied", "has repository"],
    ["ATCTTmade-up", "o/r", listing(403), "unknown", "could not see o/r"],
    ["ATCTTmade-up", "o/r", listing(404), "unknown", "could not see o/r"],
    ["ATCTTmade-up", "o/r", { status: 401 }, "missing", "Replace it"],
    ["ATATTmade-up", "o/r", { status: 401 }, "unknown", "EMAIL:TOKEN"],
    ["ATATTmade-up", "o/r", { status: 429 }, "unknown", "rate limit"],
    ["me@example.com:ATATTmade-up", "o/r", { status: 401 }, "missing", "Replace it"],
  ])("%s on %s, answered with %j, is %s", async (token, repo, reply, status, text) => {
    const options = { repo, env: { BITBUCKET_TOKEN: token } };
    expect(await ask(bitbucket, { "*": reply }, "repos:read", options)).toMatchObject(
      answer(status, text),
    );
  });

  test.each(["", "x-token-auth:"])("sends the access token %sATCTT… as a bearer", async (user) => {
    const env = { BITBUCKET_TOKEN: `${user}ATCTTmade-up` };
    const { requests } = await ask(bitbucket, {}, "repos:read", { repo: "o/r", env });
    expect(requests).toMatchObject([{ authorization: "Bearer ATCTTmade-up" }]);
  });

  test("reads the scopes in a refusal, and sends EMAIL:TOKEN as Basic credentials", async () => {
    const body = { error: { detail: { granted: ["pipeline"], required: ["repository"] } } };
    const value = `me@example.com:${TOKEN}`;
    const options = { repo: "o/r", env: { BITBUCKET_TOKEN: value } };
    expect(
      await ask(
        bitbucket,
        { "/2.0/repositories/o/r": { status: 403, body } },
        "actions:read",
        options,
      ),
    ).toMatchObject({
      status: "satisfied",
      requests: [{ authorization: `Basic ${btoa(value)}` }],
    });
  });
});
