import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { main, project } from "../../test/cli.js";

const persona = (name, ...scopes) =>
  `---\nname: ${name}\ntoken_scopes: ${JSON.stringify(scopes)}\n---\n`;
const ADAPTER = `import { writeFileSync } from "node:fs";
export default {
  contract: 1,
  name: "probe",
  compile: () => ({ limits: [] }),
  async *run({ env }) {
    writeFileSync("started.json", JSON.stringify(env));
    yield { type: "done", status: "completed", reply: "ran" };
  },
};`;
const TOKENS = { GITEA_TOKEN: "reader", GITEA_BOT_TOKEN: "writer", GH_TOKEN: "other" };
const HELD = { "token reader": "read:issue", "token writer": "write:issue" };

/** A project, and a loopback server that lists a token's scopes the way Gitea does. */
async function setUp() {
  const server = createServer(({ headers }, response) => {
    const held = HELD[headers.authorization];
    const message = `token does not have at least one of required scope(s), required=[read:user], token scope=${held}`;
    response.writeHead(held ? 403 : 503).end(JSON.stringify({ message }));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => server.close());
  const { root } = project({
    "adapter.mjs": ADAPTER,
    "greedy.md": persona("greedy", "issues:read", "issues:write", "pulls:read"),
    "bot.md": persona("bot", "issues:write@GITEA_BOT_TOKEN"),
    "typo.md": persona("typo", "isues:read"),
  });
  const forge = ["--forge", "gitea", "--host", `http://127.0.0.1:${server.address().port}`];
  async function cli(args, env = {}) {
    const child = spawn(process.execPath, [main, ...args, ...forge], {
      cwd: root,
      env: { HOME: join(root, "home"), ...TOKENS, ...env },
    });
    const [stdout, stderr, [status]] = await Promise.all([
      text(child.stdout),
      text(child.stderr),
      once(child, "exit"),
    ]);
    return { stdout, stderr, status };
  }
  const run = (args, env) => cli(["run", ...args, "-p", "Go", "--adapter", "./adapter.mjs"], env);
  return { cli, run, marker: join(root, "started.json") };
}

test("scopes answers for every scope of every persona", async () => {
  const { cli } = await setUp();
  const { stdout, status } = await cli(["scopes", "greedy.md", "bot.md", "--json"]);
  const row = (persona, scope, status) => ({ persona, scope, status, reason: expect.any(String) });
  expect(JSON.parse(stdout)).toEqual({
    results: [
      row("greedy", "issues:read", "satisfied"),
      row("greedy", "issues:write", "missing"),
      row("greedy", "pulls:read", "missing"),
      row("bot", "issues:write@GITEA_BOT_TOKEN", "satisfied"),
    ],
  });
  expect(status).toBe(1);
  expect(await cli(["scopes", "bot.md"])).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^satisfied +bot/),
  });
  expect((await cli(["scopes", "typo.md"])).status).toBe(2);
});

test("run starts nothing when a scope is missing, and reports them all", async () => {
  const { run, marker } = await setUp();
  const { status, stderr } = await run(["greedy.md", "--accept-unknown"]);
  expect(status).toBe(1);
  expect(stderr).toMatch(/write:issue.*read:repository/s);
  expect(existsSync(marker)).toBe(false);
});

test("run starts on an unknown scope only when told to", async () => {
  const { run, marker } = await setUp();
  const env = { GITEA_BOT_TOKEN: "unlucky" };
  expect((await run(["bot.md"], env)).status).toBe(1);
  expect(existsSync(marker)).toBe(false);
  expect(await run(["bot.md", "--accept-unknown"], env)).toMatchObject({
    status: 0,
    stderr: expect.stringContaining("503"),
  });
  expect(existsSync(marker)).toBe(true);
});

test("run hands over the declared token and no other", async () => {
  const { run, marker } = await setUp();
  expect((await run(["bot.md"])).stdout).toBe("ran\n");
  const env = JSON.parse(readFileSync(marker, "utf8"));
  expect(Object.keys(TOKENS).map((name) => env[name])).toEqual(["writer", "writer", undefined]);
});

test("lint finds a malformed scope", () => {
  const { status, stdout } = project({ "typo.md": persona("typo", "isues:read") }).run([
    "lint",
    "typo.md",
  ]);
  expect(stdout).toMatch(/typo\.md.*"issues".*invalid-scope/);
  expect(status).toBe(1);
});
