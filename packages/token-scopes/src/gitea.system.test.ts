import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { checkScopes, FORGES } from "./index.js";

const forge = FORGES.gitea;
const folder = mkdtempSync(join(tmpdir(), "personakit-gitea-"));
const options = { cwd: folder, env: { PATH: process.env.PATH, HOME: folder } };
const base = ["--work-path", folder, "--config", join(folder, "app.ini")];
const PASSWORD = "a-test-password";
let host = "";
let server = null;

const settings = (port) => `I_AM_BEING_UNSAFE_RUNNING_AS_ROOT = true
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = ${port}
OFFLINE_MODE = true
DISABLE_SSH = true
[database]
DB_TYPE = sqlite3
PATH = ${join(folder, "gitea.db")}
[security]
INSTALL_LOCK = true
[cron.update_checker]
ENABLED = false
`;

function gitea(...args) {
  try {
    execFileSync("gitea", [...base, ...args], { ...options, stdio: "pipe" });
  } catch (error) {
    if (error.code !== "ENOENT") throw error;
    throw new Error(
      "This test needs gitea on PATH. Run `micromamba create -y -p DIR -c conda-forge gitea` and add DIR/bin.",
    );
  }
}

/** Calls the API, by default with the owner's password. A body makes it a POST. */
function call(path, body, authorization = `Basic ${btoa(`owner:${PASSWORD}`)}`) {
  return fetch(`${host}/api/v1/${path}`, {
    method: body ? "POST" : "GET",
    headers: { authorization, "content-type": "application/json" },
    body: JSON.stringify(body),
  });
}

async function api(path, body) {
  const reply = await call(path, body);
  expect(reply.ok, `${path}: ${reply.status}`).toBe(true);
  return reply.json();
}

const mint = async (scopes) =>
  (await api("users/owner/tokens", { name: crypto.randomUUID(), scopes })).sha1;

const check = (token, scopes, repo) =>
  checkScopes([{ persona: "p", scopes }], { forge, host, repo, env: { GITEA_TOKEN: token } });

beforeAll(async () => {
  const spare = createServer().listen(0, "127.0.0.1");
  await once(spare, "listening");
  const { port } = spare.address();
  await once(spare.close(), "close");
  host = `http://127.0.0.1:${port}`;
  mkdirSync(join(folder, "data"));
  writeFileSync(join(folder, "app.ini"), settings(port));
  gitea("migrate");
  const user = `--username owner --password ${PASSWORD} --email owner@example.invalid`;
  gitea(...`admin user create ${user} --must-change-password=false`.split(" "));
  server = spawn("gitea", [...base, "web"], { ...options, stdio: "ignore" });
  await vi.waitFor(() => api("version"), { timeout: 45_000, interval: 200 });
  await api("user/repos", { name: "app", private: true, auto_init: true });
  await api("repos/owner/app/issues", { title: "First" });
  await api("user/repos", { name: "open", auto_init: true });
  const upload = await fetch(`${host}/api/packages/owner/generic/kit/1/file`, {
    method: "PUT",
    headers: { authorization: `Basic ${btoa(`owner:${PASSWORD}`)}` },
    body: "content",
  });
  expect(upload.status).toBe(201);
});

afterAll(async () => {
  if (server?.kill("SIGKILL")) await once(server, "exit");
  rmSync(folder, { recursive: true, force: true });
});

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
