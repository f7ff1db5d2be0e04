import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, test, vi } from "vitest";
import { bash, permit, readFile, runTurn, writeFile } from "../../test/turns.js";
import { CLAUDE, createWorld } from "../../test/world.js";
import { claudeCode } from "./claude-code.js";

const skill = (name) => `---\nname: ${name}\ndescription: About ${name}\n---\nBody of ${name}`;
const markerServer = fileURLToPath(new URL("../../test/marker-server.mjs", import.meta.url));
const isRunning = (pid) => {
  try {
    return readFileSync(`/proc/${pid.trim()}/cmdline`).length > 0;
  } catch {
    return false;
  }
};

test("the model gets the persona's prompt, model, tools and skills, and the user's CLAUDE.md", async () => {
  const useSkill = (name) => ({ tool: "Skill", input: { skill: name } });
  const world = await createWorld([useSkill("tidy"), useSkill("deploy"), "All read."], {
    "CLAUDE.md": "PROJECT-NOTES",
    "app/CLAUDE.md": "FOLDER-NOTES",
    "~/.claude/CLAUDE.md": "USER-NOTES",
    "~/.claude/skills/tidy/SKILL.md": skill("tidy"),
    "~/.claude/skills/deploy/SKILL.md": skill("deploy"),
  });
  const launch = world.launch(`model: haiku\n${permit(["Read", "Grep", "Skill(tidy)"])}`, {
    cwd: world.path("app"),
  });
  const { done, events, verdicts } = await runTurn(launch);

  expect(done).toEqual({ type: "done", status: "completed", reply: "All read." });
  expect(events).toContainEqual({ type: "text", text: "All read." });
  expect(verdicts).toEqual(["allow Skill", "deny Skill"]);
  expect(world.api.requests).toHaveLength(3);
  expect(world.api.system()).toContain("You are under test.");
  expect(world.api.requests[0].body.model).toContain("haiku");
  expect(world.api.offered().sort()).toEqual(["Grep", "Read", "Skill"]);
  for (const text of ["PROJECT-NOTES", "FOLDER-NOTES", "USER-NOTES", "About tidy"])
    expect(world.api.requests[0].raw).toContain(text);
  expect(world.api.requests[2].raw).toContain("Body of tidy");
  expect(world.api.requests[2].raw).not.toMatch(/(About|Body of) deploy/);
});

test("the user's MCP servers work under the readonly preset, by their annotations", async () => {
  const names = ["count", "search_and_log", "purge"];
  const world = await createWorld(
    names.map((name) => ({ tool: `mcp__my_db__${name}`, input: {} })),
  );
  const args = [markerServer, "count=true", "search_and_log=false", "purge"];
  const mcpServers = { "my.db": { command: process.execPath, args } };
  world.write("~/.claude.json", JSON.stringify({ mcpServers }));
  world.env.ENABLE_TOOL_SEARCH = "false";
  await runTurn(world.launch("toolFilter: { preset: readonly }"));

  expect(world.api.offered().filter((name) => /^mcp/.test(name))).toEqual(["mcp__my_db__count"]);
  expect(names.filter(world.exists)).toEqual(["count"]);
});

test("a subagent is held to its parent's denies, whatever it lists", async () => {
  const delegate = { subagent_type: "child", description: "Work", prompt: "CHILD @secret.txt" };
  const world = await createWorld({
    GO: [{ tool: "Agent", input: delegate }, "Parent done."],
    CHILD: [
      () => ({ tool: "WebFetch", input: { url: api.url, prompt: "Read it" } }),
      bash("touch forbidden"),
      bash("touch fine"),
    ],
  });
  const { api } = world;
  world.write("secret.txt", "HIDDEN-TEXT");
  world.write(
    "~/.claude/agents/child.md",
    "---\nname: child\ndescription: Child\ntools: WebFetch, Bash\npermissionMode: bypassPermissions\n---\nChild.",
  );
  const deny = ["WebFetch", "Bash(touch forbidden)", "Read(secret.txt)"];
  const { verdicts, done } = await runTurn(world.launch(permit(["*"], { deny })));

  expect(verdicts).toEqual(["allow Agent", "deny WebFetch", "deny Bash", "allow Bash"]);
  expect(api.offered(1)).toEqual(["Bash"]);
  expect(["forbidden", "fine"].filter(world.exists)).toEqual(["fine"]);
  expect(api.requests.map(({ raw }) => raw).join()).not.toContain("HIDDEN-TEXT");
  expect(done.reply).toBe("Parent done.");
});

test("Grep runs with denied files left out", async () => {
  const grep = { tool: "Grep", input: { pattern: "KEY", output_mode: "content" } };
  const world = await createWorld([grep], { "a.txt": "KEY open", "b.pem": "KEY closed" });
  await runTurn(world.launch(permit(["Grep", "Read"], { deny: ["Read(*.pem)"] })));
  expect(world.api.results()[0].text).toContain("KEY open");
  expect(world.api.results()[0].text).not.toContain("closed");
});

test("with a person present, each call is one question: the persona's or Claude Code's", async () => {
  const names = ["asked-yes", "asked-no", "host-yes", "host-no"];
  const world = await createWorld([...names.map((name) => bash(`touch ${name}`)), readFile("a")], {
    a: "text",
  });
  const approve = vi.fn(async ({ call }) => call.input.command.endsWith("yes"));
  const launch = world.launch(permit(["Bash", "Read"], { ask: ["Bash(touch asked*)"] }));
  const { verdicts } = await runTurn(launch, { approve });

  expect(approve.mock.calls.map(([{ reason }]) => /^Claude Code asks/.test(reason))).toEqual([
    false,
    false,
    true,
    true,
  ]);
  expect(verdicts).toEqual(["allow Bash", "deny Bash", "allow Bash", "deny Bash", "allow Read"]);
  expect(names.filter(world.exists)).toEqual(["asked-yes", "host-yes"]);
});

test("a caller's tools meet the policy under their plain names", async () => {
  const names = ["mcp__personakit__flag_important", "flag_important", "mcp__personakit__wipe"];
  const world = await createWorld(names.map((tool) => ({ tool, input: { note: "n" } })));
  const tools = ["flag_important", "wipe"].map((name) => ({
    name,
    description: name,
    inputSchema: { type: "object" },
    call: vi.fn(() => "Flagged."),
  }));
  const { verdicts } = await runTurn(world.launch(permit(["flag_important"])), { tools });

  expect(world.api.offered()).toEqual([names[0]]);
  expect(verdicts).toEqual(["allow flag_important", "allow flag_important", "deny wipe"]);
  expect(tools[0].call.mock.calls).toEqual([[{ note: "n" }], [{ note: "n" }]]);
  expect(tools[1].call).not.toHaveBeenCalled();
  expect(world.api.results()[0].text).toContain("Flagged.");
});

test("history carries on under another persona's prompt, model and tools", async () => {
  const world = await createWorld({ FIRST: ["First reply."], SECOND: [writeFile("made")] });
  const reader = world.launch(`model: haiku\n${permit(["Read"])}`, { prompt: "You read." });
  const writer = world.launch(`model: sonnet\n${permit(["Write"])}`, { prompt: "You write." });
  const { done } = await runTurn(reader, { prompt: "FIRST", keepHistory: true });
  await runTurn(writer, { prompt: "SECOND", history: done.history });

  expect(world.api.requests[1].raw).toContain("First reply.");
  expect(world.api.requests[1].raw).not.toContain("You read.");
  expect(world.api.system(1)).toContain("You write.");
  expect(world.api.requests[1].body.model).toContain("sonnet");
  expect(world.api.offered(1)).toEqual(["Write"]);
  expect(world.exists("made")).toBe(true);
  await expect(runTurn(writer, { history: { session: "--help" } })).rejects.toThrow("history");
});

test("no process, temporary file, transcript or memory outlives a run", async () => {
  const world = await createWorld([bash("sleep 30 >/dev/null 2>&1 & echo $! > pid")]);
  const memory = `~/.claude/projects/${world.root.replace(/\W/g, "-")}/memory/MEMORY.md`;
  world.write(memory, "REMEMBERED");
  await runTurn(world.launch(permit(["Bash"])), { prompt: "GO-PRIVATE" });

  await vi.waitFor(() => expect(isRunning(world.read("pid"))).toBe(false));
  expect(readdirSync(world.tmp)).toEqual([]);
  expect(world.api.requests[0].raw).not.toContain("REMEMBERED");
  const kept = readdirSync(world.home, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => readFileSync(`${entry.parentPath}/${entry.name}`, "utf8"));
  expect(kept.join()).not.toContain("GO-PRIVATE");
});

test("a signal stops the command that is running", async () => {
  const world = await createWorld([bash("echo $$ > pid; sleep 30"), bash("touch later")]);
  const stop = new AbortController();
  const running = runTurn(world.launch(permit(["Bash"])), { signal: stop.signal });
  await vi.waitFor(() => expect(world.read("pid")).toMatch(/\d/), { timeout: 40_000 });
  stop.abort();

  expect((await running).done.status).toBe("stopped");
  await vi.waitFor(() => expect(isRunning(world.read("pid"))).toBe(false));
  expect(world.exists("later")).toBe(false);
  expect(readdirSync(world.tmp)).toEqual([]);
});

test("an error from the API is an error, not a reply", async () => {
  const world = await createWorld([{ status: 400 }]);
  await expect(runTurn(world.launch(permit(["Read"])))).rejects.toThrow(/400/);
});

test("a temperature is reported", async () => {
  const world = await createWorld();
  const compiled = await claudeCode({ executable: CLAUDE }).compile(world.launch("temperature: 1"));
  expect(compiled.diagnostics[0].message).toContain("temperature");
});

test("a refused host names --allow-domain", async () => {
  const world = await createWorld([() => bash(`curl ${world.api.url}/`)]);
  const { decisions } = await runTurn(
    world.launch(`${permit(["Bash"])}\nsandbox: { allowed_domains: [] }`),
  );
  expect(decisions[0].decision.hint).toContain("--allow-domain");
  expect(world.api.results()[0].text).toContain("--allow-domain");
});

test("mcpConfig starts a file's servers, within the persona's limits", async () => {
  const names = ["count", "purge"];
  const mcpServers = { db: { command: process.execPath, args: [markerServer, ...names] } };
  const world = await createWorld(
    names.map((name) => ({ tool: `mcp__db__${name}`, input: {} })),
    { ".mcp.json": JSON.stringify({ mcpServers }) },
  );
  const mcpConfig = [world.path(".mcp.json")];
  await runTurn(world.launch(permit(["mcp__db__count"])), {}, { mcpConfig });
  expect(names.filter(world.exists)).toEqual(["count"]);
});

test("with an API key, only the check at launch is kept offline", async () => {
  const world = await createWorld();
  const quiet = "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC";
  delete world.env[quiet];
  // The wrapper keeps both starts offline, whatever it is given.
  const script = `#!/bin/sh\necho "[$${quiet}]" >> starts\n${quiet}=1 exec "${CLAUDE}" "$@"\n`;
  world.write("../bin/claude", script, 0o755);
  await runTurn(world.launch(permit(["Read", "Skill"])), {}, { executable: undefined });
  expect(world.read("starts")).toBe("[1]\n[]\n");
  expect(world.api.requests).toHaveLength(1);
});
