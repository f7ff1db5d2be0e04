import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, readlinkSync, symlinkSync, watch } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { bash } from "../../../../packages/claude/test/turns.js";
import { CLAUDE, createWorld } from "../../../../packages/claude/test/world.js";
import { main } from "../../test/cli.js";

const personaOf = (tools) => `---
name: worker
description: Works
permissions:
  allowed_tools: [${tools}]
  deny: ["Read(**/.env*)", "Write(db/migrations/**)"]
sandbox:
  allowed_domains: []
---
You work.
`;
const FILES = {
  ".gitignore": ".env\n",
  ".env": "KEY=quince",
  "server.js":
    'require("net").createServer().listen(0, () => require("fs").writeFileSync("/tmp/up", ""))',
  "serve.sh": `mkdir -p db/migrations; touch .mcp.json db/migrations/1.sql; ln -s ~/.claude .claude
setsid nohup node server.js >/dev/null 2>&1 &
until [ -e /tmp/up ]; do sleep 0.05; done`,
  "stay.sh": "sh serve.sh; touch ~/.cache/waiting; sleep 600",
  "~/.claude/settings.json": "{}",
};
const eventually = (check) => vi.waitFor(check, { timeout: 20_000, interval: 50 });

/** Each live process with its id, words, folder and variables. */
function processes() {
  return readdirSync("/proc").flatMap((pid) => {
    try {
      const read = (name) => readFileSync(`/proc/${pid}/${name}`, "utf8");
      const parent = /^PPid:\s+(\d+)/m.exec(read("status"))[1];
      const facts = readlinkSync(`/proc/${pid}/cwd`) + read("environ") + read("cmdline");
      return /^\d+$/.test(pid) ? { pid, parent, facts, words: read("cmdline") } : [];
    } catch {
      return [];
    }
  });
}

/** Starts `persona`, kills it when `moment` resolves, and waits until nothing of it is left. */
async function killAt(moment, { tools, args, script = [] }) {
  const world = await createWorld(script, { ...FILES, "worker.md": personaOf(tools) });
  symlinkSync(CLAUDE, join(world.bin, "claude"));
  const options = { cwd: world.root, env: world.env };
  const user = (line) => execFileSync("sh", ["-ec", line], { ...options, encoding: "utf8" });
  user("git init -q; git add -A; git -c user.name=T -c user.email=t@example.com commit -qm first");
  const checkout = () => user("git status -s --ignored; find . ! -type d | sort; cat .env");
  const before = checkout();

  const reached = moment(world);
  const child = spawn(process.execPath, [main, ...args], { ...options, stdio: "ignore" });
  onTestFinished(() => void child.kill("SIGKILL"));
  const ended = once(child, "exit");
  await Promise.race([reached, ended]);
  // The holder has no variable and no word that names the run, so only its parents give it away.
  child.kill("SIGSTOP");
  const family = new Set([String(child.pid)]);
  const all = processes();
  for (const pid of family) for (const each of all) if (each.parent === pid) family.add(each.pid);
  child.kill("SIGKILL");
  expect(await ended).toEqual([null, "SIGKILL"]);

  const isLeft = ({ pid, facts }) => family.has(pid) || facts.includes(world.base);
  await eventually(() =>
    expect(
      processes()
        .filter(isLeft)
        .map(({ words }) => words),
    ).toEqual([]),
  );
  expect(checkout()).toBe(before);
  expect(readdirSync(world.tmp, { recursive: true })).toEqual([]);
  expect(world.read("~/.claude/settings.json")).toBe("{}");
}

/** This long after the run's first file appears. */
const afterFirstFile = (delay) => async (world) => {
  const watcher = watch(world.tmp);
  onTestFinished(() => watcher.close());
  await once(watcher, "change");
  if (delay > 0) await setTimeout(delay);
};
const inCommand = (world) =>
  eventually(() => expect(existsSync(world.path("~/.cache/waiting"))).toBe(true));

describe.each([
  ["may write", "Read, Write, Edit, Bash"],
  ["writes nothing", 'Read, "Bash(sh *)"'],
])("kill -9 leaves nothing behind of a persona that %s", (_, tools) => {
  const exec = { tools, args: ["exec", "worker.md", "--trust-project", "--", "sh stay.sh"] };
  const run = {
    tools,
    args: ["run", "worker.md", "--trust-project", "-p", "GO"],
    script: [bash("sh stay.sh")],
  };

  test.for([0, 30, 120])("exec, %i ms into its start", (delay) =>
    killAt(afterFirstFile(delay), exec),
  );
  test("exec, in a command with a server", () => killAt(inCommand, exec));
  test.for([0, 100, 500])("run, %i ms into its start", (delay) =>
    killAt(afterFirstFile(delay), run),
  );
  test("run, in a command with a server", () => killAt(inCommand, run));

  test("run, between commands with a server", async () => {
    let reach = () => {};
    const reached = new Promise((resolve) => {
      reach = resolve;
    });
    const never = () => new Promise(() => reach(processes()));
    let alive = [];
    let base = "";
    await killAt(
      async (world) => {
        base = world.base;
        alive = await reached;
      },
      { ...run, script: [bash("sh serve.sh"), never] },
    );
    const servers = alive.filter(
      ({ facts, words }) => facts.includes(base) && words.includes("server.js"),
    );
    expect(servers).toHaveLength(1);
  });
});
