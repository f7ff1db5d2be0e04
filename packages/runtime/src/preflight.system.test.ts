import { execFileSync } from "node:child_process";
import { parsePersona } from "@personakit/core";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { makeProject } from "../../core/test/project.js";
import { classic, serve, TOKEN } from "../../token-scopes/test/forge-server.js";
import { launchPersona, preflight, preparePersona } from "./index.js";

const persona = (...scopes) =>
  parsePersona(`---\nname: p\ntoken_scopes: ${JSON.stringify(scopes)}\n---\n`);
const reader = persona("issues:read");
const adapters = [{ contract: 1, name: "host", compile: () => ({ limits: [] }) }];

// Public hosts are among the answers, so requests are recorded and never sent.
const fetch = vi.fn(async () => new Response("{}", { headers: { "x-oauth-scopes": "repo" } }));
beforeEach(() => void vi.stubGlobal("fetch", fetch.mockClear()));
afterEach(() => vi.unstubAllGlobals());
const asked = () => [...new Set(fetch.mock.calls.map(([url]) => new URL(url).host))];

function clone(remote, { env, config = "", ...options } = {}) {
  const cwd = makeProject();
  execFileSync("git", ["init", "-q", cwd]);
  if (remote) execFileSync("git", ["-C", cwd, "remote", "add", "origin", remote]);
  const HOME = makeProject({ files: { ".config/personakit/config.toml": config } });
  const tokens = { GH_TOKEN: "a", GITLAB_TOKEN: "b", GITEA_TOKEN: "c" };
  return { cwd, env: { PATH: process.env.PATH, HOME, ...tokens, ...env }, ...options };
}

const config = '[forge]\ntype = "gitea"\nhost = "tea.example"';

test.each([
  ["git@github.com:o/r.git", {}, "api.github.com", "o/r"],
  ["https://gitlab.com/g/s/r.git", { env: { GH_HOST: "ghe.example" } }, "gitlab.com", "g/s/r"],
  ["https://gitlab.com/o/r", { env: { GITLAB_HOST: "lab.example" } }, "lab.example", undefined],
  ["ssh://git@tea.example:2222/o/r.git", { config }, "tea.example", "o/r"],
  ["https://other.example/o/r", { config }, "tea.example", undefined],
  ["https://github.com/o/r", { config }, "api.github.com", "o/r"],
  ["https://github.com/o/r", { config, host: "tea.example", repo: "a/b" }, "tea.example", "a/b"],
  ["https://tea.example/git/o/r", { config, host: "tea.example/git" }, "tea.example", "o/r"],
  [undefined, { forge: "GitHub" }, "api.github.com", undefined],
])("the remote %s with %j leads to %s", async (remote, options, host, repo) => {
  const { choice } = await preflight([reader], clone(remote, options));
  expect([asked(), choice.repo]).toEqual([[host], repo]);
});

test.each([
  ["git@git.example:o/r.git", {}, "--forge TYPE --host URL"],
  ["https://github.com.example/o/r", { forge: "github" }, "--host URL"],
  ["https://git.example/o/r", { config: '[forge]\ntype = "gitlab"' }, "--host URL"],
  [undefined, {}, "--forge TYPE"],
])("the remote %s with %j sends nothing and asks for %s", async (remote, options, flag) => {
  expect(await preflight([reader], clone(remote, options))).toMatchObject({
    passed: false,
    results: [{ status: "unknown", reason: expect.stringContaining(flag) }],
  });
  expect(asked()).toEqual([]);
});

test("a misspelt host key does not send the token to the public host", async () => {
  const options = clone(undefined, { config: config.replace("host", "url") });
  await expect(preflight([reader], options)).rejects.toMatchObject({ code: "invalid-config" });
});

test("a clone from Codeberg uses its token, and never a private server's", async () => {
  const remote = "https://codeberg.org/o/r";
  const env = { GITEA_HOST: "tea.example", FORGEJO_TOKEN: "d" };
  await preflight([reader], clone(remote, { env }));
  expect(asked()).toEqual([]);
  await preflight([reader], clone(remote, { env: { ...env, CODEBERG_TOKEN: "e" } }));
  const sent = new Set(fetch.mock.calls.map(([, { headers }]) => headers.authorization));
  expect([asked(), [...sent]]).toEqual([["codeberg.org"], ["token e"]]);
});

test("no scopes, no request", async () => {
  expect((await preflight([persona()], clone("https://github.com/o/r"))).passed).toBe(true);
  expect(asked()).toEqual([]);
});

test("a launch reuses an earlier preflight only for the scopes that it covers", async () => {
  const options = { ...clone("https://github.com/o/r"), adapters };
  const checked = await preflight([reader], options);
  fetch.mockClear();
  const { launch } = await launchPersona(reader, { ...options, checked });
  expect([asked(), launch.env.GH_TOKEN, launch.env.GITLAB_TOKEN]).toEqual([[], "a", undefined]);
  const refused = launchPersona(persona("packages:write"), { ...options, checked });
  await expect(refused).rejects.toMatchObject({ code: "scope-missing" });
});

test.each([
  [classic("repo"), "satisfied", [true, true]],
  [classic("gist"), "missing", [false, false]],
  [{ "*": { status: 503 } }, "unknown", [false, true]],
])("a named host that answers %j is %s", async (routes, status, verdicts) => {
  vi.unstubAllGlobals();
  const { host } = await serve(routes);
  const options = clone(undefined, { forge: "github", host, env: { MY_TOKEN: TOKEN } });
  const checks = [false, true].map((acceptUnknown) =>
    preflight([persona("pulls:write@MY_TOKEN")], { ...options, acceptUnknown }),
  );
  expect(await Promise.all(checks)).toMatchObject(
    verdicts.map((passed) => ({ passed, results: [{ status }] })),
  );
});

test("an Actions token starts a commenter with one warning, unless scopes are strict", async () => {
  vi.unstubAllGlobals();
  const { host } = await serve({
    "/api/v3/user": { status: 403 },
    "/api/v3/repos/o/r": { body: { private: false } },
    "*": { body: [] },
  });
  const options = clone(undefined, { forge: "github", host, repo: "o/r" });
  const commenter = persona("repos:read", "issues:write", "pulls:write");
  const checked = await preflight([commenter], options);
  expect(checked).toMatchObject({
    passed: true,
    results: [{ status: "satisfied" }, { status: "unknown" }, { status: "unknown" }],
    diagnostics: [{ message: expect.stringContaining("confirm issues:write, pulls:write for p") }],
  });
  const strict = { ...options, adapters, checked, strictScopes: true, acceptUnknown: true };
  await expect(launchPersona(commenter, strict)).rejects.toMatchObject({ code: "scope-unknown" });
});

test("the CLI and git get the host that was checked, and no host that was not", async () => {
  const launched = async (options) => {
    const place = clone("https://git.example/o/r", options);
    return (await launchPersona(reader, { ...place, adapters, acceptUnknown: true })).launch;
  };
  const env = { GH_HOST: "other.example" };
  expect(await launched({ forge: "github", host: "git.example", env })).toMatchObject({
    env: {
      GH_HOST: "git.example",
      GH_ENTERPRISE_TOKEN: "a",
    },
    gitLogin: { url: "https://git.example" },
  });
  const unchecked = await launched({ forge: "gitea" });
  expect([unchecked.env.GITEA_INSTANCE_URL, unchecked.gitLogin]).toEqual([undefined, undefined]);
});

const hex = "d".repeat(40);
test.each([
  [{ GITEA_ACTIONS: "true", GITHUB_TOKEN: hex }, "gitea", hex],
  [{ GITEA_ACTIONS: "true", GITHUB_TOKEN: hex, GITEA_HOST: "tea.example" }, "gitea", hex],
  [{ GITEA_ACTIONS: "true", GITHUB_TOKEN: hex, GITEA_TOKEN: "own" }, "gitea", "own"],
  [{ GITEA_ACTIONS: "true", GITHUB_TOKEN: TOKEN }, "gitea", undefined],
  [{ GITEA_ACTIONS: "true", FORGEJO_ACTIONS: "true", FORGEJO_TOKEN: "job" }, "forgejo", "job"],
])("an Actions job with %j is on %s, and its token is %s", async (job, name, token) => {
  const server = { GITHUB_SERVER_URL: "https://tea.example", GITHUB_REPOSITORY: "o/r" };
  const options = clone(undefined, { env: { GITEA_TOKEN: "", ...server, ...job } });
  const checked = await preflight([reader], options);
  expect(checked.choice).toMatchObject({ forge: { name }, repo: "o/r" });
  const sent = new Set(fetch.mock.calls.map(([, { headers }]) => headers.authorization));
  expect([...sent]).toEqual(token ? [`token ${token}`] : []);
  const { env } = preparePersona(reader, { ...options, checked });
  expect([env.GITEA_TOKEN || undefined, env.GITHUB_TOKEN]).toEqual([token, undefined]);
});
