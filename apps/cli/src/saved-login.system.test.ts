import { execFile } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { expect, test, vi } from "vitest";
import { bash } from "../../../packages/claude/test/turns.js";
import { pipelineFile, prompt } from "../../../packages/pipeline/test/scripted-run.js";
import { serve } from "../../../packages/token-scopes/test/forge-server.js";
import { main } from "../test/cli.js";
import { startGitHub } from "../test/github-mock.js";
import { linkProgram } from "../test/link-program.js";
import { onlyLog } from "../test/log.js";
import { createRepository, personaFile } from "../test/sandboxed-run.js";

const permissions = { allowed_tools: ["Read", "Bash"] };
const FILES = {
  "scoped.md": personaFile({ name: "scoped", permissions, token_scopes: ["issues:read"] }),
  ".agents/pipelines/flow.yaml": pipelineFile([prompt("reply", "github-commenter")]),
  "plain.md": personaFile({ name: "plain", permissions }),
};

/** The servers are in this process, so nothing that calls them may block it. */
function persona({ root, env }, ...args) {
  const started = promisify(execFile)(process.execPath, [main, ...args], { cwd: root, env });
  started.child.stdin.end();
  return started.catch((failure) => failure);
}

/** A clone from an Enterprise Server, of which nothing but gh's login knows. */
async function loggedInWithGh(script) {
  const repo = await createRepository("root", script, FILES);
  const github = await startGitHub(repo, { issues: { 12: { title: "It crashes" } } });
  const { host } = new URL(github.origin);
  const token = repo.env.GITHUB_TOKEN;
  delete repo.env.GITHUB_TOKEN;
  delete repo.env.GITHUB_SERVER_URL;
  save(repo, "gh/config.yml", 'version: "1"\n');
  save(repo, "gh/hosts.yml", JSON.stringify({ [host]: { user: "me", oauth_token: token } }));
  repo.shell(`git remote add origin ${github.remote}`);
  return { repo, github, token };
}

function save({ env }, name, text) {
  const file = join(env.HOME, ".config", name);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, text, { mode: 0o600 });
}

test.each([
  ["run", "github-commenter", "-p", "GO"],
  ["pipeline", "run", "flow"],
])("gh's login alone lets a role comment in persona %s", async (...words) => {
  const { repo, github } = await loggedInWithGh([
    bash("gh issue comment 12 --repo acme/app --body Seen"),
  ]);
  const { stderr } = await persona(repo, ...words);
  expect(github.comments, stderr).toEqual([{ issue: 12, body: "Seen" }]);
});

test("only a persona with a scope gets the token, and a variable comes first", async () => {
  const { repo, github, token } = await loggedInWithGh([]);
  const line = `gh auth token --hostname ${new URL(github.origin).host}`;
  expect((await persona(repo, "exec", "scoped.md", "--", line)).stdout).toBe(`${token}\n`);
  expect(await persona(repo, "exec", "plain.md", "--", line)).toMatchObject({
    code: 1,
    stdout: "",
  });

  repo.env.GH_ENTERPRISE_TOKEN = "ghp_wrong";
  const named = await persona(
    repo,
    "scopes",
    "scoped.md",
    "--forge=github",
    "--host",
    github.origin,
  );
  expect(named).toMatchObject({ code: 1, stdout: expect.stringContaining("GH_ENTERPRISE_TOKEN") });
});

test.each(["mcp", "tools"])(
  "persona %s gives a server the login only for a scope",
  async (command) => {
    const { repo, token } = await loggedInWithGh([]);
    const server = { command: "sh", args: ["-c", "env > seen.tmp; mv seen.tmp seen"] };
    repo.write("servers.json", JSON.stringify({ mcpServers: { server } }));
    const seenUnder = async (file) => {
      repo.shell("rm -f seen");
      const words = [main, command, file, "--config", "servers.json"];
      const child = execFile(process.execPath, words, { cwd: repo.root, env: repo.env });
      const ended = once(child, "exit");
      const params = {
        protocolVersion: "2025-06-18",
        capabilities: {},
        clientInfo: { name: "test", version: "1" },
      };
      child.stdin.on("error", () => {});
      for (const [id, method] of ["initialize", "tools/list"].entries())
        child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", id, method, params })}\n`);
      await vi.waitUntil(() => repo.exists("seen"), 30_000).finally(() => child.stdin.end());
      await ended;
      return repo.read("seen");
    };
    const files = { "with.md": ["issues:read"], "without.md": [] };
    for (const [file, token_scopes] of Object.entries(files))
      repo.write(file, personaFile({ permissions: { deny: ["Bash"] }, token_scopes }));
    expect(await seenUnder("with.md")).toContain(`GH_ENTERPRISE_TOKEN=${token}`);
    expect(await seenUnder("without.md")).not.toContain(token);
  },
);

const SAVED = "onlytheclihasthisone";
test.each([
  {
    cli: "tea",
    variable: "GITEA_TOKEN",
    file: "tea/config.yml",
    settings: (url) => ({
      logins: [{ name: "own", url, user: "me", token: SAVED, default: true }],
    }),
  },
  {
    cli: "glab",
    variable: "GITLAB_TOKEN",
    file: "glab-cli/config.yml",
    settings: (url) => ({
      token: "for-no-host",
      telemetry: false,
      hosts: { [new URL(url).host]: { user: "me", token: SAVED, api_protocol: "http" } },
    }),
  },
])(
  "$cli's login goes only to its host, and is never logged",
  async ({ cli, variable, file, settings }) => {
    const repo = await createRepository("root", [], FILES);
    linkProgram(repo, cli);
    const own = await serve({ "*": { body: { scopes: ["read:issue", "api"] } } });
    const other = await serve({});
    save(repo, file, JSON.stringify(settings(own.host)));
    repo.env[variable] = "for-another-host";

    repo.shell(`git remote add origin ${own.host}/o/r`);
    const line = `printenv ${variable} # ${SAVED}`;
    expect((await persona(repo, "exec", "scoped.md", "--", line)).stdout).toBe(`${SAVED}\n`);
    expect(own.requests).toMatchObject([{ authorization: expect.stringContaining(SAVED) }]);
    expect(onlyLog(repo.env.HOME)).not.toContain(SAVED);

    repo.shell(`git remote set-url origin ${other.host}/o/r`);
    expect([(await persona(repo, "scopes", "scoped.md")).code, other.requests]).toEqual([1, []]);
  },
);
