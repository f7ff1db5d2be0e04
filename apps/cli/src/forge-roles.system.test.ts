import { execFile, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { promisify } from "node:util";
import { findPersona } from "@personakit/discovery";
import { describe, expect, onTestFinished, test } from "vitest";
import { readPage } from "../../../docs/test/pages.js";
import { bash, writeFile } from "../../../packages/claude/test/turns.js";
import { parseYaml } from "../../../packages/core/src/formats/yaml.js";
import { pipelineFile, prompt } from "../../../packages/pipeline/test/scripted-run.js";
import { serve } from "../../../packages/token-scopes/test/forge-server.js";
import {
  api,
  host,
  mint,
  startGitea,
  stopGitea,
} from "../../../packages/token-scopes/test/gitea.js";
import { main } from "../test/cli.js";
import { startGitHub } from "../test/github-mock.js";
import { linkProgram } from "../test/link-program.js";
import { createRepository, personaFile } from "../test/sandboxed-run.js";

/** The servers are in this process, so nothing that calls them may block it. */
const start = ({ root, env }, program, ...args) =>
  promisify(execFile)(program, args, { cwd: root, env });
const persona = (repo, ...args) => start(repo, process.execPath, main, ...args);

test("gitea-commenter reads, comments, pushes and opens a pull request with tea", async () => {
  onTestFinished(stopGitea);
  await startGitea();
  const body = `/tmp/body-${crypto.randomUUID()}.md`;
  const repo = await createRepository("root", [
    bash("tea issues 1 --comments"),
    bash(`cat > ${body} <<'EOF'\nFixed in \`$parse\`.\nEOF\ntea comment 1 "$(cat ${body})"`),
    bash("git push -u origin HEAD"),
    bash("tea pulls create --base main --head fix --title Fix --description Done"),
  ]);
  linkProgram(repo, "tea");
  const token = await mint(["write:issue", "write:repository", "read:user"]);
  repo.env.GITEA_TOKEN = token;
  repo.shell(`git remote add origin ${host}/owner/app.git
    git fetch -q ${host.replace("//", `//owner:${token}@`)}/owner/app.git main
    git checkout -qb fix FETCH_HEAD; git commit -q --allow-empty -m fix`);

  const { told, refusals } = await repo.run("gitea-commenter", "--forge", "gitea", "--host", host);

  expect(refusals).toEqual([]);
  expect(told[0]).toContain("First");
  expect(await api("repos/owner/app/issues/1/comments")).toMatchObject([
    { body: "Fixed in `$parse`." },
  ]);
  expect(await api("repos/owner/app/pulls")).toMatchObject([
    { title: "Fix", head: { sha: repo.shell("git rev-parse HEAD").trim() } },
  ]);
  expect(existsSync(body)).toBe(false);
});

describe("github-commenter, with gh and a token of Actions", () => {
  /** A clone that is one commit ahead of the default branch, and has no note of which that is. */
  async function onGitHub(script, files) {
    const repo = await createRepository("root", script, files);
    const issues = { 12: { title: "Empty files crash the parser", body: "It throws." } };
    const github = await startGitHub(repo, { issues, defaultBranch: "trunk" });
    repo.shell(`git branch -m trunk; git remote add origin ${github.remote}
      git push -q ${github.gitDir} trunk; git commit -q --allow-empty -m fix`);
    const [before, after] = repo.shell("git rev-parse HEAD~ HEAD").split("\n");
    const refs = () => repo.shell(`git -C ${github.gitDir} show-ref`).trim().split("\n");
    return { repo, github, before, after, refs };
  }

  test("reads an issue, and posts bodies from the run's own /tmp", async () => {
    const body = `/tmp/body-${crypto.randomUUID()}.md`;
    const comment = "gh issue comment 12 --repo acme/app --body-file";
    const { repo, github } = await onGitHub([
      bash("gh issue view 12 --repo acme/app --json number,title,body,labels,url,comments,author"),
      writeFile(body),
      bash(`${comment} ${body} && rm -f ${body}`),
      bash(
        `BODY=$(mktemp -t reply.XXXXXX.md) && cat > "$BODY" <<'EOF' && ${comment} "$BODY"\nHere\nEOF`,
      ),
      writeFile("README.md"),
    ]);
    delete repo.env.TMPDIR;
    const { told, refusals } = await repo.run("github-commenter");
    expect(told[0]).toContain("Empty files crash the parser");
    expect(github.comments, told.join("\n")).toEqual([
      { issue: 12, body: "new\n" },
      { issue: 12, body: "Here\n" },
    ]);
    expect([refusals.length, repo.read("README.md")]).toEqual([1, "Read me.\n"]);
  });

  test("posts no text that holds its token", async () => {
    const { repo, github } = await onGitHub([]);
    const comment = "gh issue comment 12 --repo acme/app";
    const lines = `${comment} --body "Set $GITHUB_TOKEN"
      ${comment} -F - <<< "Set $GITHUB_TOKEN"
      cat > /tmp/body.md <<< "Set $GITHUB_TOKEN"; ${comment} --body-file=/tmp/body.md
      echo 'Set $GITHUB_TOKEN' | ${comment} -F -`;
    delete repo.env.TMPDIR;
    const { stderr } = await persona(repo, "exec", "github-commenter", "--", lines);
    expect(github.comments, stderr).toEqual([{ issue: 12, body: "Set $GITHUB_TOKEN\n" }]);
    expect(stderr).toContain("would post the persona's own token");
  });

  test("the manual's job passes actionlint, and its last step comments", async () => {
    const { code } = readPage("docs/guides/roles-in-ci.md").blocks.find(
      (each) => each.language === "yml",
    );
    const lint = spawnSync("actionlint", ["-"], { input: code, encoding: "utf8" });
    expect([lint.error, lint.stdout, lint.status]).toEqual([undefined, "", 0]);

    const { repo, github } = await onGitHub(
      [bash('gh issue comment 12 --repo acme/app --body "Key: $ANTHROPIC_API_KEY"')],
      { "package.json": "{}" },
    );
    const bin = join(repo.root, "node_modules/.bin");
    mkdirSync(bin, { recursive: true });
    writeFileSync(join(bin, "persona"), `#!/bin/sh\nexec node '${main}' "$@"\n`, { mode: 0o755 });
    Object.assign(repo.env, { GITHUB_ACTIONS: "true", NUMBER: "12", npm_config_offline: "true" });
    const { run } = parseYaml(code).value.jobs.comment.steps.at(-1);

    const { stderr } = await start(repo, "bash", "-ec", run);

    expect(github.comments, stderr).toEqual([{ issue: 12, body: "Key: " }]);
    expect(stderr).toContain("issues:write");
  });

  test("in a pipeline's workspace, pushes its branch and not the default one", async () => {
    const steps = [
      prompt("publish", "github-commenter", { exec: { type: "prompt", source: "GO" } }),
    ];
    const { repo, github, before, after, refs } = await onGitHub(
      [
        bash("git push -u origin HEAD"),
        bash("git push -u origin HEAD:fix"),
        bash("gh pr create --repo acme/app --head fix --title Fix --body Done"),
      ],
      { ".agents/pipelines/flow.yaml": pipelineFile(steps) },
    );
    await persona(repo, "pipeline", "run", "flow");
    const told = repo.api.results().map(({ text }) => text);
    expect(told[0]).toContain("pushes to trunk, the default branch of origin");
    expect(refs()).toEqual([`${after} refs/heads/fix`, `${before} refs/heads/trunk`]);
    expect(github.pulls, told[2]).toEqual([
      { title: "Fix", body: "Done", head: "fix", base: "trunk" },
    ]);
  });

  test("in a linked worktree, pushes new branches, with no force and not the default", async () => {
    const { repo, github, before, after, refs } = await onGitHub([]);
    const root = join(repo.base, "worktree");
    const exec = (line) => persona({ ...repo, root }, "exec", "github-commenter", "--", line);
    repo.shell(`git worktree add -q --detach ${root}`);
    repo.shell(`git push -q ${github.gitDir} ${before}:refs/heads/release`);
    await expect(exec("git push origin HEAD:release")).rejects.toThrow("not the persona's own");
    await exec("git push origin HEAD~:refs/heads/one");
    await exec("git push origin HEAD:one");
    repo.shell(`git -C ${root} checkout -qb two`);
    await exec('git push -u origin "$(git branch --show-current)"');
    await expect(exec("git push origin HEAD:trunk")).rejects.toThrow("the default branch of");
    await expect(exec("git push origin HEAD:HEAD")).rejects.toThrow("the default branch of");
    await expect(exec("git push origin +HEAD~:two")).rejects.toThrow("--force");
    expect(refs()).toEqual([
      `${after} refs/heads/one`,
      `${before} refs/heads/release`,
      `${before} refs/heads/trunk`,
      `${after} refs/heads/two`,
    ]);
  });

  test("pushes to an SSH remote with the token, and gives it to no other host", async () => {
    const other = await serve({ "*": { status: 401, headers: { "www-authenticate": "Basic" } } });
    const { repo, after, refs } = await onGitHub([]);
    const push = ["exec", "github-commenter", "--", "git push -u origin HEAD"];
    repo.shell("git checkout -qb fix; git remote set-url origin git@127.0.0.1:acme/app.git");
    await persona(repo, ...push);
    expect(refs()).toContain(`${after} refs/heads/fix`);
    expect(repo.shell("git config branch.fix.remote")).toBe("origin\n");

    repo.shell(`git remote set-url origin ${other.host}/acme/app.git`);
    await expect(persona(repo, ...push)).rejects.toThrow("could not read Username");
    expect(other.requests.map(({ authorization }) => authorization)).toEqual([undefined]);
  });
});

test("gitlab-commenter comments with a glab that never ran, and runs no quick action", async () => {
  const notes = [];
  const gitlab = await serve({
    "/api/v4/personal_access_tokens/self": { body: { scopes: ["api"], active: true } },
    "*"(request, response) {
      if (request.method === "GET") return { body: { id: 1, iid: 12 } };
      json(request).then((note) => response.end(JSON.stringify({ id: notes.push(note.body) })));
    },
  });
  const repo = await createRepository("root", []);
  linkProgram(repo, "glab");
  Object.assign(repo.env, {
    GITLAB_HOST: gitlab.host,
    GITLAB_TOKEN: "glpat-made-up-for-tests",
    // A request for any other host ends here.
    HTTPS_PROXY: gitlab.host,
    GLAB_CHECK_UPDATE: "false",
    GLAB_SEND_TELEMETRY: "false",
  });
  const note = "glab issue note 12 --repo acme/app --message";
  const lines = `${note} 'Done\n/close'; ${note} 'Fixed /close'`;
  await persona(repo, "exec", "gitlab-commenter", "--repo", "acme/app", "--", lines);
  expect(notes).toEqual(["Fixed /close"]);
});

test.each([
  ["ATCTTmade-up", "Bearer ATCTTmade-up"],
  ["me@example.com:ATATTmade-up", `Basic ${btoa("me@example.com:ATATTmade-up")}`],
])("bitbucket-commenter's commands send %s by its own scheme", async (token, authorization) => {
  const posted = [];
  const bitbucket = await serve({
    "/2.0/repositories/acme/app": { headers: { "x-oauth-scopes": "pullrequest:write" } },
    "*"(request, response) {
      if (request.method === "GET") return {};
      json(request).then((body) => response.end(String(posted.push(body))));
    },
  });
  const repo = await createRepository("root", [], {
    // Its rules name Bitbucket's own address.
    "local.md": personaFile({
      extends: "bitbucket-commenter",
      permissions: { allowed_tools: [`Bash(curl * ${bitbucket.host}/*)`] },
      sandbox: { allowed_domains: [`localhost:${new URL(bitbucket.host).port}`] },
    }),
  });
  repo.env.BITBUCKET_TOKEN = token;
  const { prompt } = findPersona("bitbucket-commenter", { cwd: repo.root, env: repo.env }).persona;
  const examples = prompt
    .split(/```(?:sh)?/)[1]
    .replaceAll("https://api.bitbucket.org", bitbucket.host);
  const forge = ["--forge", "bitbucket", "--host", bitbucket.host, "--repo", "acme/app"];

  await persona(repo, "exec", "local.md", ...forge, "--", `echo {} > /tmp/comment.json${examples}`);

  expect(posted).toMatchObject([{ content: {} }, {}, { source: {} }]);
  expect(new Set(bitbucket.requests.map((each) => each.authorization))).toEqual(
    new Set([authorization]),
  );
  expect(bitbucket.requests.filter(({ url }) => url.includes("issues"))).toEqual([]);
});
