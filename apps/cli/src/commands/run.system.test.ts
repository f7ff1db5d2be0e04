import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test, vi } from "vitest";
import { bash, writeFile } from "../../../../packages/claude/test/turns.js";
import { CLAUDE, createWorld } from "../../../../packages/claude/test/world.js";
import { jsonLines, main } from "../../test/cli.js";

const PERSONA = `---
name: toucher
description: Touches files
permissions:
  allowed_tools: [Read, "Write(docs/**)", "Bash(touch fine*)"]
  ask: ["Bash(touch asked)"]
  deny: ["Read(secret.txt)"]
---
You touch files.
`;
const eventually = (check) => vi.waitFor(check, { timeout: 20_000, interval: 100 });

async function setUp(script) {
  const world = await createWorld(script, { "toucher.md": PERSONA, "secret.txt": "HIDDEN-TEXT" });
  symlinkSync(CLAUDE, join(world.bin, "claude"));
  const start = (...args) =>
    spawn(process.execPath, [main, "run", "toucher.md", ...args], {
      cwd: world.root,
      env: world.env,
    });
  const run = async (...args) => {
    const child = start(...args);
    const outputs = [text(child.stdout), text(child.stderr), once(child, "exit")];
    const [stdout, stderr, [status]] = await Promise.all(outputs);
    return { stdout, stderr, status };
  };
  return { ...world, start, run };
}

test("-p prints the reply on stdout and refusals on stderr", async () => {
  const world = await setUp([writeFile("docs/a.md"), writeFile("b.md"), "Wrote\u001b one."]);
  const { stdout, stderr, status } = await world.run("-p", "GO", "--model", "haiku");

  expect({ stdout, status }).toEqual({ stdout: "Wrote\\u001b one.\n", status: 0 });
  expect(stderr).toContain(`Running toucher in ${world.root}\n`);
  expect(stderr).toMatch(/refused Write: .*b\.md/);
  expect(["docs/a.md", "b.md"].filter(world.exists)).toEqual(["docs/a.md"]);
  expect(world.api.requests[0].body.model).toContain("haiku");
});

test("--json prints one event a line", async () => {
  const world = await setUp([bash("touch fine"), "Touched."]);
  const events = jsonLines((await world.run("-p", "GO", "--json")).stdout);
  expect(events.map(({ type }) => type)).toEqual(["decision", "text", "done"]);
});

test("-p - reads the prompt from standard input", async () => {
  const world = await setUp({ "PIPED\nPROMPT": ["Got it."] });
  const child = world.start("-p", "-");
  child.stdin.end("PIPED\nPROMPT\n");
  expect(await text(child.stdout)).toBe("Got it.\n");
});

test("without a terminal it needs a prompt", async () => {
  const { status, stderr } = await (await setUp([])).run();
  expect(status).toBe(2);
  expect(stderr).toContain("-p");
});

test("when our process is killed, Claude Code runs nothing more and ends", async () => {
  let children = [];
  const world = await setUp([
    async () => {
      children = readFileSync(`/proc/${child.pid}/task/${child.pid}/children`, "utf8").match(
        /\d+/g,
      );
      child.kill("SIGKILL");
      await once(child, "exit");
      return bash("touch forbidden");
    },
  ]);
  world.write("~/.claude/settings.json", '{"permissions": {"allow": ["Bash"]}}');
  const child = world.start("-p", "GO");
  await once(child, "exit");

  expect(children).not.toEqual([]);
  const isAlive = (pid) =>
    readdirSync("/proc").includes(pid) && readFileSync(`/proc/${pid}/cmdline`).length > 0;
  await eventually(() => expect(children.filter(isAlive)).toEqual([]));
  expect(world.exists("forbidden")).toBe(false);
});

test("on a terminal it denies, asks, and ends once we are gone", {
  timeout: 150_000,
}, async () => {
  const world = await setUp({
    FIRST: [bash("touch forbidden"), bash("touch asked"), writeFile("docs/a.md"), "First over."],
    SECOND: [
      bash("touch forbidden"),
      async () => {
        process.kill(Number(world.read("pid")), "SIGKILL");
        return bash("touch orphaned");
      },
    ],
  });
  const state = {
    hasCompletedOnboarding: true,
    customApiKeyResponses: { approved: [world.env.ANTHROPIC_API_KEY], rejected: [] },
    projects: { [world.root]: { hasTrustDialogAccepted: true } },
  };
  world.write("~/.claude.json", JSON.stringify(state));
  const settings = { permissions: { allow: ["Bash"], defaultMode: "default" } };
  world.write("~/.claude/settings.json", JSON.stringify(settings));
  const tmux = (...args) =>
    execFileSync("tmux", ["-S", join(world.base, "tmux"), ...args], {
      cwd: world.root,
      env: world.env,
      encoding: "utf8",
    });
  const sees = (pattern) => eventually(() => expect(tmux("capture-pane", "-p")).toMatch(pattern));
  const submit = async (prompt) => {
    tmux("send-keys", "-l", prompt);
    await sees(prompt);
    tmux("send-keys", "Enter");
  };
  const confirm = (file) =>
    eventually(() => {
      if (!world.exists(file)) tmux("send-keys", "Enter");
      expect(world.exists(file)).toBe(true);
    });
  const line = `sh -c 'echo $$ > pid; exec "$@"' - "$@"; sleep 100`;
  const command = ["sh", "-c", line, "-", process.execPath, main, "run", "toucher.md"];
  tmux("-u", "new-session", "-d", "-x", "140", "-y", "70", ...command);
  onTestFinished(async () => {
    tmux("kill-server");
    // Claude Code saves its state on the way out.
    await new Promise((resolve) => setTimeout(resolve, 1500));
  });

  await sees("❯");
  await submit("Show @secret.txt please");
  await sees("Refused by the persona");
  tmux("send-keys", "C-u");
  await submit("FIRST");
  await sees(/needs approval under[\s\S]*Do you want/);
  expect(world.exists("asked")).toBe(false);
  await confirm("asked");
  await sees(/Do you want to create/);
  await confirm("docs/a.md");
  await sees("First over.");
  expect(readdirSync(world.tmp, { recursive: true }).join()).not.toMatch(/(settings|survey)\.json/);

  // With our settings file gone, a reload of the user's must not take the hook with it.
  world.write("~/.claude/settings.json", JSON.stringify({ ...settings, disableAllHooks: true }));
  await new Promise((resolve) => setTimeout(resolve, 4000));
  await submit("SECOND");
  await sees("Killed");
  await eventually(() => expect(readdirSync(world.tmp)).toEqual([]));
  expect(["forbidden", "orphaned"].filter(world.exists)).toEqual([]);
  expect(world.api.requests.map(({ raw }) => raw).join()).not.toContain("HIDDEN-TEXT");
});

test("when and max_calls hold over a run and its subagents", async () => {
  const write = (file_path, content = "yes") => ({ tool: "Write", input: { file_path, content } });
  const input = { description: "d", prompt: "CHILD", subagent_type: "general-purpose" };
  const world = await setUp({
    PARENT: [write("a", "no"), write("b"), { tool: "Agent", input }, write("e")],
    CHILD: [write("c"), write("d")],
  });
  const rule = "{ rule: Write, when: { content: 'yes' }, max_calls: 2 }";
  world.write("toucher.md", `---\npermissions: { allowed_tools: [Agent, ${rule}] }\n---\nWrite.\n`);
  expect(await world.run("-p", "PARENT")).toMatchObject({ status: 0 });
  expect([..."abcde"].filter(world.exists)).toEqual(["b", "c"]);
});
