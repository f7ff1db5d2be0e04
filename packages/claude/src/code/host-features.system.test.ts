import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { claudeOfVersion, OLDEST, TOO_OLD } from "../../test/oldest.js";
import { bash, permit, runTurn } from "../../test/turns.js";
import { CLAUDE, createWorld } from "../../test/world.js";

const NO_TOUCHING = permit(["Bash"], { deny: ["Bash(touch *)"] });

test("the oldest Claude Code that can fail closed runs a persona, and the one before does not", {
  timeout: 300_000,
}, async () => {
  const world = await createWorld([bash("touch forbidden"), bash("mkdir allowed")]);
  const run = (version) =>
    runTurn(world.launch(NO_TOUCHING), {}, { executable: claudeOfVersion(version) });
  await expect(run(TOO_OLD)).rejects.toThrow(`${OLDEST} or later`);
  expect((await run(OLDEST)).verdicts).toEqual(["deny Bash", "allow Bash"]);
  expect(["forbidden", "allowed"].map(world.exists)).toEqual([false, true]);
});

test.each([
  ["the environment", { SHELL: "/bin/zsh" }, {}],
  ["the user's settings", {}, { env: { CLAUDE_CODE_SHELL: "/bin/zsh" } }],
])("commands run in bash, although %s name zsh", async (_, env, settings) => {
  const world = await createWorld([bash("echo new >! a.txt"), bash("x=.ENV; cat $x:l")], {
    "a.txt": "old",
    ".env": "SECRET",
    "~/.claude/settings.json": JSON.stringify(settings),
  });
  Object.assign(world.env, env);
  const { verdicts } = await runTurn(
    world.launch(permit(["Bash"], { deny: ["Write(a.txt)", "Read(.env)"] })),
  );
  expect(verdicts).toEqual(["allow Bash", "allow Bash"]);
  expect([world.read("a.txt"), world.read("!")]).toEqual(["old", "new a.txt\n"]);
  expect(world.api.results()[1].text).not.toContain("SECRET");
});

test("a call that the user's own rule or hook refuses has one event, which says so", async () => {
  const hook = { type: "command", command: "if grep -q hooked; then echo no >&2; exit 2; fi" };
  const settings = {
    permissions: { deny: ["Bash(mkdir:*)"] },
    hooks: { PreToolUse: [{ hooks: [hook] }] },
  };
  const calls = [bash("mkdir a"), bash("echo hooked"), bash("false"), { tool: "Bash", input: {} }];
  const world = await createWorld(calls, { "~/.claude/settings.json": JSON.stringify(settings) });
  const { decisions } = await runTurn(world.launch("tools: Bash"));
  expect(decisions.map(({ decision, by }) => `${decision.verdict} by ${by}`)).toEqual([
    "deny by host",
    "deny by host",
    "allow by policy",
    "deny by host",
  ]);
  expect(world.exists("a")).toBe(false);
});

test("tools that come with a server are offered when the persona allows them", async () => {
  const server = fileURLToPath(new URL("../../../mcp/test/notes-server.mjs", import.meta.url));
  const mcpServers = { notes: { command: process.execPath, args: [server] } };
  const world = await createWorld([], { "servers.json": JSON.stringify({ mcpServers }) });
  world.env.ENABLE_TOOL_SEARCH = "false";
  const offered = async (keys) => {
    await runTurn(world.launch(keys), {}, { mcpConfig: [world.path("servers.json")] });
    return world.api.offered(-1);
  };
  expect(await offered("")).toEqual(expect.arrayContaining(["ReadMcpResourceDirTool", "Grep"]));
  expect(await offered("tools: Read, ReadMcpResourceDirTool")).toEqual([
    "Read",
    "ReadMcpResourceDirTool",
  ]);
});

test.each([
  ["", undefined],
  ["disallowedTools: WebFetch", undefined],
  ["tools: Read, LaterTool", "--tools=Read,LaterTool"],
])("a tool that a later version adds is not shut out by %j", async (keys, flag) => {
  const world = await createWorld();
  const executable = join(world.bin, "claude");
  world.write(executable, `#!/bin/sh\nprintf '%s\\n' "$@" > args\nexec "${CLAUDE}" "$@"\n`, 0o755);
  await runTurn(world.launch(keys), {}, { executable });
  expect(world.read("args").match(/^--tools=.*/m)?.[0]).toBe(flag);
});

test("a prompt is told the session, the same for each turn, and how hard the model thinks", async () => {
  const world = await createWorld();
  world.env.CLAUDE_CODE_EFFORT_LEVEL = "high";
  const told = [];
  const launch = world.launch("", { systemPrompt: (host) => (told.push(host) ? "Prompt." : "") });
  const { done } = await runTurn(launch, { keepHistory: true });
  await runTurn(launch, { history: done.history });
  const facts = { sessionId: done.history.session, modelVariant: "high" };
  expect(told).toMatchObject([facts, facts]);
});

test("the user's own name for a model is passed on to their endpoint", async () => {
  const world = await createWorld();
  await runTurn(world.launch("model: sonnet", { model: "my-deployment" }));
  expect(world.api.requests[0].body.model).toBe("my-deployment");
  await expect(runTurn(world.launch("model: other-vendor"))).rejects.toThrow(
    "cannot run the model",
  );
});
