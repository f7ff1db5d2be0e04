import { execFile, execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, symlinkSync } from "node:fs";
import { createServer } from "node:http";
import { promisify } from "node:util";
import { describe, expect, onTestFinished, test } from "vitest";
import { planSandbox } from "../../test/plan-sandbox.js";
import { CLAUDE, createWorld } from "../../test/world.js";

const denying = (...rules) =>
  `permissions: { allowed_tools: [Bash, Read, Write], deny: ${JSON.stringify(rules)} }`;
const write = (path) => `node -e 'fs.writeFileSync("${path}", "changed")'`;
const read = (path) => `node -e 'console.log(fs.readFileSync("${path}", "utf8"))'`;

/** Runs commands in the real Claude Code. No text check stands in the way: only the sandbox. */
async function run(frontmatter, commands, { files = {}, options = {}, setUp = undefined } = {}) {
  const world = await createWorld(
    commands.map((command) => ({ tool: "Bash", input: { command } })),
    { "~/.gitconfig": "[user]\nname = Test\nemail = test@example.com\n", ...files },
  );
  const git = (...args) =>
    execFileSync("git", args, { cwd: world.root, env: world.env, encoding: "utf8" });
  git("init", "-q");
  setUp?.(world, git);
  const plan = planSandbox(world.launch(frontmatter), options);
  const settings = JSON.stringify({ sandbox: plan.settings });
  const running = promisify(execFile)(
    CLAUDE,
    ["-p", "go", "--permission-mode", "dontAsk", "--allowedTools", "Bash", "--settings", settings],
    { cwd: world.root, env: { ...world.env, ...plan.env } },
  );
  running.child.stdin.end();
  expect((await running).stderr).not.toContain("--settings");
  const results = world.api.results();
  const failures = results.filter(({ isError }) => isError).map(({ text }) => text);
  return { ...world, git, plan, failures, output: results.map(({ text }) => text).join("\n") };
}

describe("files", { timeout: 120_000 }, () => {
  const files = { "lock/a": "old", "src/b.gen": "old", "app/[id]/c": "old", "real/d": "old" };
  const targets = [...Object.keys(files), "lock/new", "missing"];

  test.each([
    [
      denying(
        "Write(lock/**)",
        "Edit(*.gen)",
        "Write(app/[id]/**)",
        "Write(link)",
        "Write(missing)",
      ),
      0,
    ],
    [denying(), targets.length],
  ])("node -e under %s changes %i files", async (persona, count) => {
    const setUp = ({ path }) => symlinkSync("real", path("link"));
    const world = await run(persona, [[...targets, "free"].map(write).join("; ")], {
      files,
      setUp,
    });
    const changed = targets.filter((path) => world.exists(path) && world.read(path) === "changed");
    expect(changed).toHaveLength(count);
    expect(world.read("free")).toBe("changed");
  });

  test.each([
    [denying("Read(**/.env*)", "Read(keys/**)"), 0],
    [denying("Write(other)"), 2],
  ])("node -e under %s reads %i secrets", async (persona, count) => {
    const files = { "api/.env.local": "SECRET", "keys/a": "SECRET", open: "PUBLIC" };
    const { output } = await run(persona, [Object.keys(files).map(read).join("; ")], { files });
    expect(output.split("SECRET")).toHaveLength(count + 1);
    expect(output).toContain("PUBLIC");
  });

  test("a program cannot change protected files", async () => {
    const files = { "wave.yaml": "old", ".mew/personas/a/PERSONA.md": "old", ".mew/notes": "old" };
    const names = Object.keys(files);
    const world = await run(denying("Read(.env)"), [names.map(write).join("; ")], { files });
    expect(names.map(world.read)).toEqual(["old", "old", "changed"]);
  });

  test("write allows leave their paths, ignored folders and git writable", async () => {
    const files = { "docs/a": "old", "pkg/dist/b": "old", "pkg/src/c": "old", top: "old" };
    const names = Object.keys(files);
    const world = await run(
      'permissions: { allowed_tools: [Bash, "Write(docs/**)"] }',
      [names.map(write).join("; "), "git add docs && git commit -qm docs"],
      { files: { ...files, ".gitignore": "dist\n" } },
    );
    expect(names.map(world.read)).toEqual(["changed", "changed", "old", "old"]);
    expect(world.git("log", "--format=%s")).toBe("docs\n");
  });

  test("ordinary work goes on: files, temp files, caches, git add -A and commit", async () => {
    const world = await run(
      denying("Read(**/.env*)", "Write(dist/**)"),
      [
        `mkdir src && ${write("src/a")} && echo x > "$(mktemp)" && touch ~/.cache/built`,
        "git add -A && git commit -qm work",
      ],
      { files: { ".env": "", "a.log": "", "~/.cache/old": "", "~/.config/git/ignore": "*.log" } },
    );
    expect(world.failures).toEqual([]);
    expect(world.git("ls-tree", "-r", "--name-only", "HEAD")).toBe("src/a\n");
    expect(world.exists("~/.cache/built")).toBe(true);
  });

  test("a commit does not delete tracked files that are hidden", async () => {
    const setUp = (_, git) => [git("add", "."), git("commit", "-qm", "first")];
    const world = await run(
      denying("Read(keys/**)"),
      [`${write("a")}; git commit -qam all; git add a && git commit -qm named`],
      { files: { "keys/k": "SECRET", a: "old" }, setUp },
    );
    expect(world.git("show", "HEAD:keys/k", "HEAD:a")).toBe("SECRETchanged");
    expect(world.plan.diagnostics.map(({ code }) => code)).toContain("hidden-tracked-files");
  });

  test("an auditor writes nothing in the project, and still has git and temp files", async () => {
    const world = await run(denying("Write(*)"), [
      write("a"),
      'git status --short && echo x > "$(mktemp)"',
    ]);
    expect(world.exists("a")).toBe(false);
    expect(world.failures).toEqual([expect.stringContaining("EROFS")]);
  });
});

describe("network", { timeout: 120_000 }, () => {
  const closed = "sandbox: { allowed_domains: [] }";
  const user = { sandbox: { network: { allowedDomains: ["127.0.0.1"] } } };

  test.each([
    ["no allowed domains", closed, {}, []],
    ["another allowed domain", "sandbox: { allowed_domains: [localhost] }", {}, []],
    ["no allowed domains, and the user's own", closed, { user }, []],
    [
      "another domain, and the user's own",
      "sandbox: { allowed_domains: [localhost] }",
      { user },
      [],
    ],
    ["a deny on the host", denying("WebFetch(domain:127.0.0.1)"), {}, []],
    ["--allow-domain", closed, { allowDomains: ["127.0.0.1"] }, ["/proxy"]],
    ["file limits only", denying("Write(a)"), {}, ["/proxy"]],
    ["no limit", denying(), {}, ["/direct", "/proxy"]],
  ])("reaching a listener with %s", async (_, persona, { user = {}, ...options }, expected) => {
    const seen = [];
    const server = createServer((request, response) => response.end(`${seen.push(request.url)}`));
    await once(server.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => void server.close());
    const url = `http://127.0.0.1:${server.address().port}`;
    const command = `node -e 'fetch("${url}/direct")'; curl -s --noproxy '' ${url}/proxy; touch ran`;
    const files = { "~/.claude/settings.json": JSON.stringify(user) };
    const world = await run(persona, [command], { options, files });
    expect(world.exists("ran")).toBe(true);
    expect(seen).toEqual(expected);
  });
});

describe("reports", () => {
  const statuses = ({ limits }) => limits.map(({ limit, status }) => `${limit}: ${status}`);

  test("what the sandbox cannot express is narrowed or lost", async () => {
    const launch = (await createWorld()).launch(`permissions:
  allowed_tools: [Bash, "Read(src/**)"]
  ask: ["Write(a)"]
  deny: ["WebFetch(domain:api-*.example.com)"]`);
    const plan = planSandbox(launch);
    expect(statuses(plan)).toEqual([
      "allow Read(src/**): lost",
      "ask Write(a): narrowed",
      "deny WebFetch(domain:api-*.example.com): narrowed",
    ]);
    expect(plan.settings.network.deniedDomains).toEqual(["*.example.com"]);
  });

  test.each([
    [{ excludedCommands: ["node *"] }, "lost"],
    [{ filesystem: { allowRead: ["~/keys/a"] } }, "lost"],
    [{ filesystem: { allowRead: ["~/.aws"] } }, "enforced"],
  ])("with %j in the user's settings, a read deny is %s", async (sandbox, status) => {
    const world = await createWorld();
    world.write("~/.claude/settings.json", JSON.stringify({ sandbox }));
    const { limits } = planSandbox(world.launch(denying(`Read(${world.home}/keys/**)`)));
    expect(limits).toMatchObject([{ status }]);
  });

  test("too many files become their folder for writes, and stop the run for reads", async () => {
    const world = await createWorld();
    mkdirSync(world.path("src"));
    for (let at = 0; at < 500; at++) world.write(`src/deep/${at}.gen`, "");
    const plan = planSandbox(world.launch(denying("Write(*.gen)")));
    expect(statuses(plan)).toEqual(["deny Write(*.gen): narrowed"]);
    expect(plan.settings.filesystem.denyWrite).toContain(world.path("src/deep"));
    const reads = planSandbox(world.launch(denying("Read(*.gen)")));
    expect(statuses(reads)).toEqual(["deny Read(*.gen): lost"]);
  });
});
