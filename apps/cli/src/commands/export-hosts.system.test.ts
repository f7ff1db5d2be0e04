// Each host runs by itself here, with nothing of ours but the exported file.
import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { CODEX, codexWorld } from "../../../../packages/codex/test/world.js";
import { bash, COPILOT, copilotWorld } from "../../../../packages/copilot/test/world.js";
import * as gemini from "../../../../packages/gemini/test/host.js";
import { call, connect, OPENCODE, shell } from "../../../../packages/opencode/test/world.js";

const NOTES = { "notes.txt": "the notes\n" };
const PROMPT = "You are exported. Keep $" + "{braces}.";

async function exportTo(adapter, world, keys) {
  const exported = await adapter.export(world.launch(keys, { prompt: PROMPT }), { command: [] });
  await exported.write();
}

function start({ root, env }, program, ...args) {
  const running = promisify(execFile)(program, args, { cwd: root, env, timeout: 55_000 });
  running.child.stdin.end();
  return running;
}

test("OpenCode starts no subagent for a persona that denies Agent", async () => {
  const child = call("subagent", { agent: "general", description: "d", prompt: "CHILD" });
  const script = { GO: [[child, shell("touch own")]], CHILD: [shell("touch child")] };
  const { world, adapter, configure } = await connect(script);
  configure({ permissions: [{ action: "*", resource: "*", effect: "allow" }] });
  await exportTo(adapter, world, "permissions: { allowed_tools: ['*'], deny: [Agent] }");
  await start(world, OPENCODE, "run", "--standalone", "--agent", "tested", "GO");
  expect(world.api.system()).toContain(PROMPT);
  expect(world.api.offered()).not.toContain("subagent");
  expect(world.api.offered()).not.toContain("execute");
  expect([world.exists("own"), world.exists("child")]).toEqual([true, false]);
});

test("Copilot gives a reader no shell", async () => {
  const view = () => ({ tool: "view", input: { path: world.path("notes.txt") } });
  const world = await copilotWorld([view, bash("touch ran")], NOTES);
  await exportTo(world.adapter, world, "tools: [Read, Grep, Glob]");
  await start(world, COPILOT, "--agent", "tested", "--allow-all-tools", "-p", "GO");
  expect(world.api.system()).toContain(PROMPT);
  expect(world.api.offered().sort()).toEqual(["glob", "grep", "skill", "sql", "view"]);
  expect(world.results()[0]).toContain("the notes");
  expect(world.exists("ran")).toBe(false);
});

test("Gemini CLI lets a subagent do all but write", async () => {
  const script = {
    PARENT: [gemini.call("invoke_agent", { agent_name: "tested", prompt: "CHILD" })],
    CHILD: [
      [gemini.read("notes.txt"), gemini.write("ran")],
      gemini.call("complete_task", { result: "done" }),
    ],
  };
  const world = await gemini.geminiWorld(script, NOTES);
  world.env.GEMINI_CLI_TRUST_WORKSPACE = "true";
  await exportTo(gemini.adapter, world, "disallowedTools: [Write, Edit, Bash]\nmaxTurns: 5");
  await start(world, gemini.program, "--yolo", "-m", gemini.MODEL, "-p", "PARENT");
  expect(world.api.system(1)).toContain("You are exported.");
  expect(world.api.offered(1)).not.toContain("write_file");
  expect(world.sent()).toContain("the notes");
  expect(world.exists("ran")).toBe(false);
});

test("Codex gives a role no shell", async () => {
  const spawn = { agent_type: "tested", message: "CHILD" };
  const wait = ({ results }) => ({
    tool: "multi_agent_v1.wait_agent",
    input: { targets: [JSON.parse(results[0].text).agent_id] },
  });
  const world = await codexWorld({
    GO: [{ tool: "multi_agent_v1.spawn_agent", input: spawn }, wait],
    CHILD: [{ tool: "exec_command", input: { cmd: "touch ran" } }],
  });
  await exportTo(world.adapter, world, "disallowedTools: [Bash]");
  const flags = ["--disable", "plugins", "--disable", "apps", "--skip-git-repo-check"];
  await start(world, CODEX, "exec", ...flags, "--sandbox", "danger-full-access", "GO");
  expect(world.api.requests.some(({ raw }) => raw.includes(PROMPT))).toBe(true);
  expect(world.told()).toContain("unsupported call: exec_command");
  expect(world.exists("ran")).toBe(false);
});
