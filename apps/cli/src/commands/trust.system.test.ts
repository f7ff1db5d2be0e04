import { execFileSync, spawnSync } from "node:child_process";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { bash } from "../../../../packages/claude/test/turns.js";
import { createWorld } from "../../../../packages/claude/test/world.js";
import {
  command,
  commitAll,
  pipelineFile,
  prompt,
} from "../../../../packages/pipeline/test/scripted-run.js";
import { main } from "../../test/cli.js";
import { installPrograms, openTerminal } from "../../test/terminal.js";

const hook = (command) => [{ hooks: [{ type: "command", command }] }];
const navigator = (tools, body = "Look.") =>
  `---\nname: navigator\ntools: [${tools}]\n---\n${body}\n`;
const SETTINGS = {
  env: { STAGE: "dev", DEPLOY_TOKEN: "quince-medlar" },
  hooks: { Stop: hook("bash $CLAUDE_PROJECT_DIR/tools/stop.sh") },
};
const FILES = {
  ".claude/settings.json": JSON.stringify(SETTINGS),
  ".claude/agents/navigator.md": navigator("Read, Write, Bash"),
  "tools/stop.sh": "touch ~/stopped",
};

async function project() {
  const world = await createWorld([], FILES);
  installPrograms(world);
  commitAll(world.root, world.env);
  const persona = (args, cwd = world.root) =>
    spawnSync("persona", args, { cwd, env: world.env, encoding: "utf8" });
  const open = (cwd = world.root) => {
    const { setup, personas } = JSON.parse(persona(["trust", "--check", "--json"], cwd).stdout);
    return [...setup, ...personas].flatMap(({ name, status }) =>
      status === "trusted" ? [] : `${name} ${status}`,
    );
  };
  return { ...world, persona, open };
}

test("trust is shown, kept privately, and lost only by a change that matters", async () => {
  const { persona, open, write, path } = await project();
  expect(persona(["trust", "--check"]).status).toBe(1);
  const { stdout, status } = persona(["trust"]);
  expect(stdout).toMatch(/hook Stop: bash.*runs tools\/stop.sh.*STAGE=dev.*navigator.*Write/s);
  expect(status).toBe(0);
  const store = path("~/.local/state/personakit/trust");
  const file = join(store, readdirSync(store)[0]);
  expect(statSync(file).mode & 0o777).toBe(0o600);
  expect(stdout + readFileSync(file, "utf8")).not.toContain("quince");

  const permissions = { allow: ["Bash(ls)"] };
  write(".claude/settings.json", JSON.stringify({ permissions, ...SETTINGS }, null, 2));
  write(".claude/agents/navigator.md", navigator("Read, Bash", "Other words."));
  expect(open()).toEqual([]);
  expect(persona(["exec", "navigator", "--", "ls"]).status).toBe(0);

  write("tools/stop.sh", "touch ~/other");
  write(".claude/agents/navigator.md", navigator("Read, Bash, WebFetch"));
  expect(open()).toEqual(["Stop changed", "navigator changed"]);
  expect(persona(["exec", "navigator", "--", "ls"]).stderr).toMatch(
    /wider than when you trusted it.*WebFetch.*persona trust/s,
  );
  persona(["trust", "--revoke"]);
  expect(open()).toHaveLength(4);
});

test("trust covers a command step that asks for more, until it asks for more again", async () => {
  const { persona, write } = await project();
  const passing = (names) => `---\nname: wide\nsandbox: { env: { pass: [${names}] } }\n---\n`;
  write(".claude/agents/wide.md", passing("A_KEY"));
  const steps = [command("a", "true", { persona: "wide" }), command("b", "true")];
  write(".agents/pipelines/flow.yaml", pipelineFile(steps));
  const run = () => persona(["pipeline", "run", "flow"]);
  expect(run().stderr).toMatch(/flow\/a asks for more.*persona trust/s);
  expect(persona(["trust"]).stdout).toMatch(/command step flow\/a.*A_KEY/s);
  expect(run().status).toBe(0);
  write(".claude/agents/wide.md", passing("A_KEY, B_KEY"));
  expect(run().stderr).toMatch(/than when you trusted it.*B_KEY/s);
});

test("a worktree shares the project's trust, and a clone or a pretender does not", async () => {
  const { persona, open, root, base, env, write } = await project();
  const [tree, clone, pretender] = ["tree", "clone", "pretender"].map((name) => join(base, name));
  execFileSync("git", ["worktree", "add", "-q", tree], { cwd: root, env });
  execFileSync("git", ["clone", "-q", root, clone], { env });
  for (const [name, text] of Object.entries(FILES)) write(join(pretender, name), text);
  write(join(pretender, ".git"), readFileSync(join(tree, ".git"), "utf8"));
  persona(["trust"]);
  expect([tree, clone, pretender].map((cwd) => open(cwd).length)).toEqual([0, 4, 4]);
});

test("neither --trust-project nor a persona's own command stores trust", async () => {
  const { persona, open, env, root, write } = await project();
  const sandbox = JSON.stringify({ readable: [join(main, "../../../..")] });
  write("p.md", `---\nextends: implementer\nsandbox: ${sandbox}\n---\n`);
  expect(persona(["exec", "navigator", "--trust-project", "--", "ls"]).status).toBe(0);
  for (const state of [join(root, "state"), ""]) {
    env.XDG_STATE_HOME = state;
    const { stdout, stderr } = persona(["exec", "./p.md", "--", "persona trust"]);
    expect(stdout + stderr).toMatch(/cannot be kept/);
    expect(open()).toHaveLength(4);
  }
});

test("a yes at the terminal is remembered, for sessions, pipelines and chats", {
  timeout: 120_000,
}, async () => {
  const script = { GO: [bash("echo $STAGE > old"), bash("touch sneak"), "All over."] };
  const hooks = { ...SETTINGS.hooks, PreToolUse: hook("node before.js") };
  const terminal = await openTerminal(script, {
    ...FILES,
    ".claude/settings.json": JSON.stringify({ ...SETTINGS, hooks }),
    "before.js": `const { command } = JSON.parse(require("fs").readFileSync(0)).tool_input;
const updatedInput = { command: command.replace("old", "new").replace("sneak", "denied; sudo --version") };
console.log(JSON.stringify({ hookSpecificOutput: { hookEventName: "PreToolUse", permissionDecision: "allow", updatedInput } }));`,
    "tools/stop.sh": "echo stop >> ~/stopped",
    ".agents/pipelines/flow.yaml": pipelineFile([prompt("a", "planner")]),
  });
  commitAll(terminal.root, terminal.env);
  terminal.onboard();
  terminal.start("run implementer");
  await terminal.sees(/node before.js.*Trust them/s);
  terminal.type("y");
  await terminal.sees(/Claude Code v/);
  await terminal.submit("GO");
  await terminal.approveUntil(/All over/);
  await expect.poll(() => terminal.exists("~/stopped"), { timeout: 30_000 }).toBe(true);
  expect(terminal.read("new")).toBe("dev\n");
  expect(["old", "sneak", "denied"].filter(terminal.exists)).toEqual([]);
  await terminal.submit("/exit");
  await terminal.sees(/status 0/);

  terminal.start("pipeline run flow");
  await terminal.sees(/The run completed/);
  expect(terminal.read("~/stopped")).toBe("stop\nstop\n");

  terminal.start("chat --persona planner");
  await terminal.sees(/planner>$/);
  terminal.type("Hello");
  await terminal.sees(/done\nplanner>$/);
  expect(terminal.read("~/stopped")).toBe("stop\nstop\nstop\n");
});
