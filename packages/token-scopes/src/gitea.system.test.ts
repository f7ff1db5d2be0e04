import { afterAll, beforeAll, expect, test } from "vitest";
import { api, call, host, mint, PASSWORD, startGitea, stopGitea } from "../test/gitea.js";
import { checkScopes, FORGES } from "./index.js";

const forge = FORGES.gitea;

const check = (token, scopes, repo) =>
  checkScopes([{ persona: "p", scopes }], { forge, host, repo, env: { GITEA_TOKEN: token } });

beforeAll(async () => {
  await startGitea();
  await api("user/repos", { name: "open", auto_init: true });
  const upload = await fetch(`${host}/api/packages/owner/generic/kit/1/file`, {
    method: "PUT",
    headers: { authorization: `Basic ${btoa(`owner:${PASSWORD}`)}` },
    body: "content",
  });
  expect(upload.status).toBe(201);
});

afterAll(stopGitea);

const SCOPES = ["issues", "pulls", "repos", "actions", "packages"].flatMap((resource) => [
  `${resource}:read`,
  `${resource}:write`,
]);
const CATEGORIES = "activitypub admin issue misc notification organization package repository user";
const READS = CATEGORIES.split(" ").map((category) => `read:${category}`);
const TOKENS = [
  [["read:user"], /^$/],
  [["read:issue"], /issues:read/],
  [["write:issue"], /issues/],
  [["read:repository"], /(pulls|repos|actions):read/],
  [["write:repository", "read:issue"], /pulls|repos|actions|issues:read/],
  [["write:package", "write:admin", "read:user"], /packages/],
  [["read:package"], /packages:read/],
  [["all"], /./],
  [READS, /read/],
  [[...READS, "write:issue"], /read|issues/],
  [[...READS, "write:repository"], /read|pulls|repos|actions/],
  [[...READS, "write:package"], /read|packages/],
];

test.each(TOKENS)("a token with %j gets the right answer", async (scopes, granted) => {
  const token = await mint(scopes);
  for (const repo of [undefined, "owner/app"]) {
    const results = await check(token, SCOPES, repo);
    expect(results.map(({ scope, status }) => [scope, status])).toEqual(
      SCOPES.map((scope) => [scope, granted.test(scope) ? "satisfied" : "missing"]),
    );
    expect(JSON.stringify(results)).not.toContain(token);
  }
});

test("the name in the write probes cannot be taken", async () => {
  expect((await call("orgs", { username: "-" })).status).toBe(422);
  expect((await call("orgs", { username: "control" })).status).toBe(201);
});

test.each(["admin", "issue", "notification", "organization", "package", "repository", "user"])(
  "a token that lacks only %s is listed",
  async (lacking) => {
    const writes = READS.filter((read) => !read.endsWith(lacking)).map((read) =>
      read.replace("read", "write"),
    );
    const scope = lacking === "issue" ? "pulls:write" : "issues:write";
    expect(await check(await mint(writes), [scope])).toMatchObject([{ status: "satisfied" }]);
  },
);

test("the answer foretells a real write, and names the scope to add", async () => {
  const write = (token) => call("repos/owner/app/issues", { title: "Real" }, `token ${token}`);
  const [reader, writer] = [await mint(["read:issue"]), await mint(["write:issue"])];
  expect(await check(reader, ["issues:write"])).toMatchObject([
    { status: "missing", reason: expect.stringContaining("write:issue") },
  ]);
  expect((await write(reader)).status).toBe(403);
  expect(await check(writer, ["issues:write"])).toMatchObject([{ status: "satisfied" }]);
  expect((await write(writer)).status).toBe(201);
});

test.each([
  ["write:repository", "repos:read"],
  ["write:issue", "issues:write"],
  ["all", "repos:read"],
  ["all", "issues:write"],
])("public-only %s has %s only on a public repository", async (native, scope) => {
  const token = await mint(["public-only", native]);
  expect(await check(token, [scope], "owner/app")).toMatchObject([{ status: "missing" }]);
  expect(await check(token, [scope], "owner/open")).toMatchObject([{ status: "satisfied" }]);
});

test("a private repository says nothing about a public-only token's packages", async () => {
  const token = await mint(["public-only", "read:repository", "read:package"]);
  expect(await check(token, ["packages:read"], "owner/app")).toMatchObject([{ status: "unknown" }]);
});

test("a token that Gitea does not know never passes", async () => {
  const [{ status }] = await check("0".repeat(40), ["issues:read"]);
  expect(status).not.toBe("satisfied");
});

test("the probes change nothing, even with a token that could", async () => {
  const inRepo = ["", "/issues?state=all", "/issues/comments", "/branches", "/labels", "/hooks"];
  const paths = [
    ...inRepo.map((path) => `repos/owner/app${path}`),
    ...["user", "user/repos", "orgs", "packages/owner", "users/owner/activities/feeds"],
  ];
  const snapshot = () => Promise.all(paths.map((path) => api(path)));
  const tokens = await Promise.all(TOKENS.map(([scopes]) => mint(scopes)));
  const before = await snapshot();
  for (const token of tokens) await check(token, SCOPES, "owner/app");
  expect(await snapshot()).toEqual(before);
  await api("repos/owner/app/labels", { name: "control", color: "#000000" });
  expect(await snapshot()).not.toEqual(before);
});
