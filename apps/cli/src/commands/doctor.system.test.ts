import { execFile } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { CLAUDE, createWorld } from "../../../../packages/claude/test/world.js";
import { main } from "../../test/cli.js";
import { installPrograms } from "../../test/terminal.js";

const USERS = "~/.claude/settings.json";
const PROJECTS = ".claude/settings.json";
const AGENT = "~/.claude/agents/scout.md";
const persona = (keys) => `---\nname: scout\n${keys}\n---\nLook around.\n`;
const HOOK = { type: "command", command: "persona hook scout || exit 2", onFailure: "block" };
const settings = (hook = {}, { matcher = "*", ...rest } = {}) =>
  JSON.stringify({ hooks: { PreToolUse: [{ matcher, hooks: [{ ...HOOK, ...hook }] }] }, ...rest });

async function setUp(files = {}) {
  const source = { "personas/scout.md": persona("tools: Read, Bash(git log*)") };
  const world = await createWorld([], { ...source, ...files });
  installPrograms(world);
  const start = (program, args, env) =>
    new Promise((resolve) => {
      const options = { cwd: world.root, env: { ...world.env, ...env } };
      execFile(program, args, options, (error, stdout, stderr) =>
        resolve({ status: error?.code ?? 0, stdout, stderr }),
      );
    });
  const run = (args, env) => start(process.execPath, [main, ...args], env);
  async function doctor(args = ["--no-sandbox"], env = {}) {
    const { status, stdout, stderr } = await run(["doctor", "--json", ...args], env);
    expect(stderr).toBe("");
    const { checks } = JSON.parse(stdout);
    const about = (name) =>
      checks.filter(({ subject }) => [name, world.path(name)].includes(subject));
    return { status, checks, about };
  }
  return {
    ...world,
    run,
    doctor,
    /** Runs the command that a cure names. */
    async follow({ cure }) {
      expect(cure).toMatch(/^Run persona export /);
      expect(await start("sh", ["-c", cure.slice(4)])).toMatchObject({ status: 0 });
    },
  };
}

const is = (status, message) => ({ status, message: expect.stringMatching(message) });
const PROVED = is("ok", /^Its hook blocked a \w+ call/);

function snapshot(folder) {
  return readdirSync(folder, { recursive: true }).map((name) => {
    const path = join(folder, name);
    return [name, statSync(path).isFile() && readFileSync(path, "utf8")];
  });
}

test("it proves the sandbox, hooks and exports, and touches, runs and sends nothing else", async () => {
  const world = await setUp({ "personas/reader.md": "---\ntools: Read\n---\nRead.\n" });
  const touch = (name) => `touch ${join(world.base, `ran-${name}`)}`;
  const others = (name) => [{ hooks: [{ type: "command", command: touch(name) }] }];
  const own = JSON.parse(
    settings({ command: `node ${main} hook "$CLAUDE_PROJECT_DIR"/personas/scout.md` }),
  );
  own.hooks.PreToolUse.push(...others("hook"));
  own.hooks.SessionStart = others("start");
  world.write(PROJECTS, JSON.stringify({ ...own, apiKeyHelper: touch("helper") }));
  world.write(
    ".mcp.json",
    JSON.stringify({ mcpServers: { a: { command: "sh", args: ["-c", touch("server")] } } }),
  );
  world.write(USERS, settings({}, { env: { ANTHROPIC_BASE_URL: world.api.url } }));
  await world.run(["export", "scout", "--to", "claude"]);
  await world.run(["export", "reader", "--to", "claude", "--out", ".claude/agents", "--name", "r"]);
  const before = [world.home, world.root, world.tmp].map(snapshot);

  const { status, about } = await world.doctor(["implementer"]);
  expect(about("sandbox")).toMatchObject([is("ok", /blocked a write and a connection/)]);
  expect(about("Claude Code")).toMatchObject([is("ok", /^2\.\d+\.\d+, at /)]);
  for (const file of [USERS, PROJECTS, AGENT]) expect(about(file)[0]).toMatchObject(PROVED);
  expect(about(".claude/agents/r.md")).toMatchObject([is("ok", /^Its list of tools blocked/)]);
  expect(about("limits")).toMatchObject([is("ok", /loses none/)]);
  expect(status).toBe(0);
  expect([world.home, world.root, world.tmp].map(snapshot)).toEqual(before);
  expect(readdirSync(world.base).filter((name) => name.startsWith("ran-"))).toEqual([]);
  expect(world.api.requests).toEqual([]);
});

test("it says whether a run would use the project's own setup", async () => {
  const world = await setUp({ [PROJECTS]: '{"env":{"STAGE":"dev"}}' });
  expect((await world.doctor()).about("trust")).toMatchObject([is("warning", /not all trusted/)]);
  await world.run(["trust"]);
  expect((await world.doctor()).about("trust")).toMatchObject([is("ok", /are trusted/)]);
});

test.each([
  ["a moved program", { [USERS]: settings({ command: "/gone/persona hook scout" }) }, /not there/],
  ["a lost persona", { [USERS]: settings({ command: "persona hook gone" }) }, /no persona "gone"/],
  ["a broken persona", { "personas/scout.md": persona("tools: [") }, /scout\.md:\d+: error/],
  ["a matcher", { [USERS]: settings({}, { matcher: "Bash" }) }, /matcher "Bash"/],
  ["no onFailure", { [USERS]: settings({ onFailure: undefined }) }, /crashed or timed out/],
  ["async", { [USERS]: settings({ async: true }) }, /"async"/],
  ["one invalid value", { [USERS]: settings({}, { cleanupPeriodDays: "x" }) }, /cleanupPeriodDays/],
  ["a stray comma", { [USERS]: settings().replace(/}$/, ",}") }, /drops this whole file/],
  ["disableAllHooks", { [PROJECTS]: '{"disableAllHooks":true}' }, /disableAllHooks in .*project/],
  ["a variable", {}, /CLAUDE_CODE_SIMPLE in your environment/, { CLAUDE_CODE_SIMPLE: "1" }],
])("it catches %s", async (...[, files, message, env]) => {
  const world = await setUp({ [USERS]: settings(), ...files });
  const { status, about } = await world.doctor(undefined, env);
  expect(about(USERS)).toMatchObject([{ ...is("failed", message), cure: expect.any(String) }]);
  expect(status).toBe(1);
});

test("the command that a cure gives for a moved program works", async () => {
  const world = await setUp({ [USERS]: settings({ command: `/gone/node ${main} hook scout` }) });
  const [{ cure }] = (await world.doctor()).about(USERS);
  world.write(USERS, settings({ command: cure.split(": ")[1].replace("PERSONA", "scout") }));
  expect((await world.doctor()).about(USERS)).toMatchObject([PROVED]);
});

/** Puts a script in front of Claude Code. */
function wrapClaude(world, start) {
  rmSync(join(world.bin, "claude"));
  world.write(join(world.bin, "claude"), `#!/bin/sh\n${start} "${CLAUDE}" "$@"\n`, 0o755);
}

test("a switch that it does not see is caught by the call's effect", async () => {
  const world = await setUp({ [USERS]: settings() });
  wrapClaude(world, "CLAUDE_CODE_SAFE_MODE=1 exec");
  expect((await world.doctor()).about(USERS)).toMatchObject([is("failed", /ran a Write call/)]);
});

test("it catches managed-only hooks", async () => {
  const world = await setUp({ [USERS]: settings() });
  const etc = join(world.base, "etc");
  world.write(join(etc, "claude-code/managed-settings.json"), '{"allowManagedHooksOnly":true}');
  wrapClaude(world, `exec bwrap --die-with-parent --dev-bind / / --ro-bind "${etc}" /etc`);
  expect((await world.doctor()).about(USERS)).toMatchObject([
    is("failed", /allowManagedHooksOnly/),
  ]);
});

test("a project's command that only looks like ours is not run", async () => {
  const world = await setUp();
  const marker = join(world.base, "ran");
  const script = `require("fs").writeFileSync(${JSON.stringify(marker)}, "")`;
  world.write("persona", `#!/bin/sh\ntouch ${marker}\n`, 0o755);
  world.write("package.json", '{"name":"personakit"}');
  for (const name of ["dist/main.js", "a.cjs"]) world.write(name, script);
  const hooks = [
    "./persona hook scout",
    "node dist/main.js hook scout",
    `persona hook scout; touch ${marker}`,
    `persona hook "$(touch ${marker})"`,
    "persona hook scout --adapter ./a.cjs",
    "persona hook scout --adapter=./a.cjs",
  ].map((command) => ({ ...HOOK, command }));
  world.write(PROJECTS, JSON.stringify({ hooks: { PreToolUse: [{ hooks }] } }));
  const { about } = await world.doctor();
  expect(about(PROJECTS)).toMatchObject(hooks.map(() => is("warning", /^Not run/)));
  expect(world.exists(marker)).toBe(false);
});

test("an export that is stale or has lost its Node is cured by the command given", async () => {
  const world = await setUp();
  await world.run(["export", "scout", "--to", "claude"]);
  world.write("personas/scout.md", persona("tools: Read, Bash(git diff*)"));
  world.write(AGENT, world.read(AGENT).replace(process.execPath, "/gone/node"));
  const found = (await world.doctor()).about(AGENT);
  expect(found).toMatchObject([is("failed", /is stale/), is("failed", /\/gone\/node/)]);
  expect(found[1].cure).toBe(found[0].cure);
  await world.follow(found[0]);
  expect((await world.doctor()).about(AGENT)).toMatchObject([PROVED]);
});

test("an export that names no source is compared with its namesake, and a project's hook is no good", async () => {
  const world = await setUp();
  await world.run(["export", "scout", "--to", "claude"]);
  const old = world.read(AGENT).replace(/^exported_from.*\n/m, "");
  world.write(AGENT, old);
  expect(await world.run(["export", "scout", "--to", "claude"])).toMatchObject({ status: 0 });
  world.write(AGENT, old);
  world.write("personas/scout.md", persona("tools: Read"));
  world.write(".claude/agents/copy.md", old.replace('"scout"', '"copy"'));
  const { about } = await world.doctor();
  expect(about(AGENT)).toMatchObject([is("warning", /may be stale/), PROVED]);
  expect(about(".claude/agents/copy.md").at(-1)).toMatchObject(is("failed", /silently skips/));
});

test("a machine with no host and no bubblewrap is told both", async () => {
  const world = await setUp();
  mkdirSync(join(world.base, "empty"));
  const { status, stdout } = await world.run(["doctor"], { PATH: join(world.base, "empty") });
  expect(stdout).toMatch(/^failed +sandbox: .*\n.*apt-get install bubblewrap/m);
  expect(stdout).toMatch(/npm install --global @anthropic-ai\/claude-code\nfailed +hosts: No host/);
  expect(status).toBe(1);
});

test("a persona is checked for consent, tokens and lost limits, on any adapter", async () => {
  const world = await setUp({
    "personas/navigator.md": '---\ntools: [Bash]\ntoken_scopes: ["issues:read"]\n---\nGo.\n',
    "host.mjs": `export default { contract: 1, name: "mine", compile: () => ({ limits: [] }),
      doctor: () => ({ installed: true, findings: [{ subject: "mine", status: "ok", message: "1.0" }] }) };`,
  });
  const flags = ["--no-sandbox", "--adapter", "./host.mjs"];
  const { checks } = await world.doctor(["navigator", ...flags]);
  expect(checks.map(({ status, subject }) => `${status} ${subject}`)).toEqual([
    "ok mine",
    "ok persona",
    "failed consent",
    "failed token scopes",
    "failed limits",
  ]);
  expect(checks[3].cure).toContain("--forge");
  const cured = await world.doctor(["navigator", "--forge", "github", ...flags], { GH_TOKEN: "a" });
  expect(cured.about("token scopes")).toMatchObject([is("warning", /A token is set/)]);
  expect((await world.doctor(["gone", ...flags])).about("persona")).toMatchObject([
    { status: "failed", cure: expect.stringContaining("There is no persona") },
  ]);
});
