import { describe, expect, test } from "vitest";
import { ask, classic, serve, TOKEN } from "../test/forge-server.js";
import { checkScopes, FORGES } from "./index.js";

const { github } = FORGES;

describe.each(Object.values(FORGES))("$name", (forge) => {
  test.each([
    [{ status: 401 }, "missing", "rejected the token (401)"],
    [{ status: 403 }, "unknown", "needs"],
    [{ status: 404 }, "unknown", "404"],
    [{ status: 403, headers: { "x-ratelimit-remaining": "0" } }, "unknown", "rate limit"],
    [
      { status: 403, body: { message: "You have exceeded a secondary rate limit" } },
      "unknown",
      "rate limit",
    ],
    [{ status: 429, headers: { "retry-after": "30" } }, "unknown", "(429). Try again in 30 s"],
    [{ status: 503 }, "unknown", "503"],
    [{ body: "x".repeat(2_000_000) }, "unknown", "larger than 1 MB"],
  ])("failure %# does not pass", async (reply, status, reason) => {
    const result = await ask(forge, { "*": reply }, "pulls:write");
    expect(result).toMatchObject({ status, reason: expect.stringContaining(reason) });
    const writes = result.requests.filter(({ method }) => method !== "GET");
    expect(writes.filter(({ url }) => !url.startsWith("/api/v1/repos/-/-/"))).toEqual([]);
  });

  test.each([
    ["headers", () => {}],
    ["body", (_, response) => void response.write("{")],
  ])("times out waiting for the %s", async (_, stall) => {
    const result = await ask(forge, { "*": stall }, "pulls:read", { timeoutMs: 50 });
    expect(result).toMatchObject({
      status: "unknown",
      reason: expect.stringContaining("timed out"),
    });
  });

  test("a dropped connection is unknown", async () => {
    const result = await ask(
      forge,
      { "*": (request) => void request.socket.destroy() },
      "pulls:read",
    );
    expect(result).toMatchObject({ status: "unknown", reason: expect.stringContaining("reached") });
  });

  test("a web page that answers everything shows nothing", async () => {
    const page = (_, response) => void response.end("<html>");
    expect((await ask(forge, { "*": page }, "pulls:read", { repo: "o/r" })).status).toBe("unknown");
  });

  test.each([301, 302, 307])("does not follow a %i", async (status) => {
    const other = await serve({ "*": {} });
    const result = await ask(
      forge,
      { "*": { status, headers: { location: other.host } } },
      "pulls:read",
    );
    expect(result).toMatchObject({
      status: "unknown",
      reason: expect.stringContaining("redirect"),
    });
    expect(other.requests).toEqual([]);
  });

  test.each([200, 401, 403, 429, 503])("does not repeat a token echoed in a %i", async (status) => {
    const headers = { "x-oauth-scopes": TOKEN, "retry-after": TOKEN };
    const echo = { status, headers, body: { message: TOKEN, scopes: [TOKEN] } };
    expect((await ask(forge, { "*": echo }, "pulls:read")).reason).not.toContain("made-up");
  });

  test.each([undefined, " ", "made\nup", "made\u00e9up"])(
    "the token %j is missing, and is not sent",
    async (value) => {
      const [variable] = forge.tokenVariables;
      const result = await ask(forge, {}, "pulls:read", { env: { [variable]: value } });
      expect(result).toMatchObject({ status: "missing", requests: [] });
      expect(result.reason).toContain(variable);
      expect(result.reason).not.toContain("made");
    },
  );
});

describe("@VARIABLE", () => {
  const route = (name, options) =>
    ask(github, classic("repo"), `issues:read@${name}`, {
      env: { GH_TOKEN: "usual", [name]: "unmarked\r\n" },
      ...options,
    });

  test.each(["GITHUB_TOKEN", "GH_BOT_TOKEN", "GITHUB_PAT", "GH_TOKEN_RO"])(
    "sends %s itself",
    async (name) => {
      expect(await route(name)).toMatchObject({
        status: "satisfied",
        requests: [{ authorization: "Bearer unmarked" }],
      });
    },
  );

  test.each([
    "AWS_SECRET_ACCESS_KEY",
    "GITLAB_TOKEN",
    "GH_GITLAB_TOKEN",
    "GITHUB_NPM_TOKEN",
    "GITHUB_SOMEVENDOR_TOKEN",
    "GITHUB_WEBHOOK_SECRET",
    "GH_APP_PRIVATE_KEY",
    "GHOST_TOKEN",
    "GITHUB_PATH",
    "BOT_TOKEN",
  ])("sends %s only with consent", async (name) => {
    const reason = expect.stringContaining(`--allow-env ${name}`);
    expect(await route(name)).toMatchObject({ status: "unknown", reason, requests: [] });
    expect((await route(name, { allowEnv: [name] })).status).toBe("satisfied");
  });

  const hex = "a".repeat(40);
  test.each([
    ["github", "MY_TOKEN", TOKEN, true],
    ["github", "ALICE", "github_pat_made_up", true],
    ["github", "BOT_GITHUB_TOKEN", "unmarked", true],
    ["github", "MY_TOKEN", "glpat-made-up", false],
    ["github", "MY_TOKEN", hex, false],
    ["gitlab", "MY_TOKEN", "glpat-made-up", true],
    ["gitea", "MY_TOKEN", hex, true],
    ["gitea", "GITEA_ALICE_TOKEN", hex, true],
    ["gitea", "MY_TOKEN", TOKEN, false],
    ["gitea", "API_TOKEN", hex, false],
    ["gitea", "SOMEVENDOR_TOKEN", hex, false],
    ["gitea", "GITHUB_TOKEN", hex, false],
    ["gitea", "GITEA_RUNNER_TOKEN", hex, false],
    ["gitea", "GITEA_SOMEVENDOR_TOKEN", "unmarked", false],
    ["codeberg", "GITEA_TOKEN", hex, false],
  ])("on %s, %s=%s is sent: %s", async (forge, name, value, isSent) => {
    const env = { [name]: value };
    const { requests } = await ask(FORGES[forge], {}, `issues:read@${name}`, { env });
    expect(requests.length > 0).toBe(isSent);
  });

  test.each(["GH_BOT_TOKEN", "constructor"])("an unset %s does not fall back", async (name) => {
    expect(await ask(github, classic("repo"), `issues:read@${name}`)).toMatchObject({
      status: "missing",
      requests: [],
    });
  });

  test("an Enterprise token is first for its own server, and is never sent to the public one", async () => {
    const env = { GH_TOKEN: "usual", GH_ENTERPRISE_TOKEN: "ghp_ours" };
    const { requests } = await ask(github, classic("repo"), "issues:read", { env });
    expect(requests).toMatchObject([{ authorization: "Bearer ghp_ours" }]);

    const home = await serve(classic("repo"));
    const needs = [{ persona: "p", scopes: ["issues:read@GH_ENTERPRISE_TOKEN"] }];
    const results = await checkScopes(needs, { forge: { ...github, host: home.host }, env });
    expect(results).toMatchObject([{ status: "unknown" }]);
    expect(home.requests).toEqual([]);
  });
});

test("looks each distinct token up once, all at the same time, and reports every problem", async () => {
  const waiting = [];
  const { host, requests } = await serve({
    "/api/v3/user": ({ headers }, response) => {
      response.setHeader(
        "x-oauth-scopes",
        headers.authorization === "Bearer first" ? "repo" : "gist",
      );
      if (waiting.push(response) === 2) for (const held of waiting) held.end("{}");
    },
  });
  const results = await checkScopes(
    [
      { persona: "a", scopes: ["issues:read", "packages:read"] },
      { persona: "b", scopes: ["pulls:write@GH_CI_TOKEN", "pulls:write@GH_BOT_TOKEN"] },
    ],
    {
      forge: github,
      host,
      env: { GH_TOKEN: "first", GH_CI_TOKEN: "first", GH_BOT_TOKEN: "second" },
    },
  );
  expect(results.map(({ persona, scope, status }) => `${persona} ${scope} ${status}`)).toEqual([
    "a issues:read satisfied",
    "a packages:read missing",
    "b pulls:write@GH_CI_TOKEN satisfied",
    "b pulls:write@GH_BOT_TOKEN missing",
  ]);
  expect(requests).toHaveLength(2);
});

test("bad scopes are reported together, before any request", async () => {
  const { host, requests } = await serve({});
  const needs = [{ persona: "a", scopes: ["issues:read", "isues:read", "pulls:wrte"] }];
  await expect(
    checkScopes(needs, { forge: github, host, env: { GH_TOKEN: TOKEN } }),
  ).rejects.toThrow(/"issues"\?\n.*"write"\?/);
  expect(requests).toEqual([]);
});

test.each([
  { host: "http://forge.invalid" },
  { host: "http://127.0.0.1.invalid" },
  { host: "ftp://localhost" },
  { host: "https://me:hidden@forge.invalid" },
  { host: "https://forge.invalid?token=hidden" },
  { host: "" },
  { repo: "o" },
  { repo: "o/.." },
  { repo: "o/r?hidden" },
])("refuses %j", async (place) => {
  const error = await checkScopes([], { forge: github, env: {}, ...place }).catch(
    (thrown) => thrown,
  );
  expect(error.code).toBe(`invalid-${Object.keys(place)[0]}`);
  expect(error.message).not.toContain("hidden");
});

test("a user's forge works, and can leak a token neither by quoting nor by throwing", async () => {
  const forge = {
    name: "acme",
    host: "https://forge.invalid",
    tokenVariables: ["ACME_TOKEN"],
    apiUrl: (host) => `${host}/api`,
    async judge({ permission }, { get }) {
      const { body } = await get("/me");
      if (permission === "write") throw new Error(body.seen);
      return { status: "satisfied", reason: body.seen };
    },
  };
  const routes = {
    "/api/me": ({ headers }) => ({ body: { seen: `\u001b${headers.authorization}` } }),
  };
  expect(await ask(forge, routes, "issues:read")).toMatchObject({
    status: "satisfied",
    reason: "ACME_TOKEN:  Bearer [token]",
  });
  expect(await ask(forge, routes, "issues:write")).toMatchObject({
    status: "unknown",
    reason: expect.stringContaining("Bearer [token]"),
  });
});
