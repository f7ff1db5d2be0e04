import { execFile } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { CLAUDE, createWorld } from "../../../../packages/claude/test/world.js";
import { main } from "../../test/cli.js";

const AGENT = "~/.claude/agents/tested.md";
const NPM_LS = "tools: Read, Bash(npm ls:*)";
const bash = (command) => ({ tool: "Bash", input: { command } });
const persona = (keys) =>
  `---\nname: tested\ndescription: "a --- b: c"\n${keys}\n---\nYou are exported.\n`;

/** The real Claude Code in an untrusted project, where `npm ls` only leaves the file `ran-ls`. */
async function setUp(keys, script = [], files = {}) {
  const world = await createWorld(script, { "source.md": persona(keys), ...files });
  for (const name of ["npm", "docker"])
    world.write(join(world.bin, name), '#!/bin/sh\n: > "ran-$1"\n', 0o755);
  const start = (program, args) =>
    new Promise((resolve) => {
      const options = { cwd: world.root, env: world.env };
      execFile(program, args, options, (error, stdout, stderr) =>
        resolve({ status: error?.code ?? 0, stdout, stderr }),
      ).stdin.end();
    });
  return {
    ...world,
    offered: () => world.api.offered().sort(),
    export: (...args) =>
      start(process.execPath, [main, "export", "source.md", "--to", "claude", ...args]),
    // Bash is approved beforehand, so only the export stands in a call's way.
    claude: (...args) => start(CLAUDE, ["-p", "PARENT", "--allowedTools", "Bash,Agent", ...args]),
  };
}

test.each([
  [NPM_LS, "npm ls", "npm install"],
  ['permissions: {allowed_tools: [Bash], deny: ["Bash(docker rm:*)"]}', "docker ps", "docker rm x"],
  ['disallowedTools: ["Bash(docker rm:*)"]', "docker ps", "docker rm x"],
])("a subagent exported from %j runs %j and not %j", async (keys, allowed, denied) => {
  const input = {
    description: "d",
    prompt: "CHILD",
    subagent_type: "tested",
    run_in_background: false,
  };
  const world = await setUp(keys, {
    PARENT: [{ tool: "Agent", input }],
    CHILD: [bash(allowed), bash(denied)],
  });
  const { status, stdout } = await world.export();
  expect([status, stdout]).toEqual([0, expect.stringMatching(/^enforced .*Bash\(.*By the hook/m)]);
  await world.claude();
  expect([allowed, denied].map((line) => world.exists(`ran-${line.split(" ")[1]}`))).toEqual([
    true,
    false,
  ]);
  expect(world.api.system(1)).toContain("You are exported.");
  expect(world.api.results()[2].text).toContain("Refused by the persona");
});

test("an odd home folder stays text, and widening the source does not widen the export", async () => {
  const world = await setUp(NPM_LS, [bash("npm ls"), bash("npm install")]);
  world.env.CLAUDE_CONFIG_DIR = join(world.home, "it's $(touch ran-name) `x` $HOME");
  await world.export();
  world.write("source.md", persona("tools: Bash"));
  world.write("personas/tested.md", persona("tools: Bash"));
  await world.claude("--agent", "tested");
  expect(["ran-ls", "ran-install", "ran-name"].map(world.exists)).toEqual([true, false, false]);
  expect(world.offered()).toEqual(["Bash", "Read"]);
});

test.each([
  [
    "its program is missing",
    (world) => world.write(AGENT, world.read(AGENT).replace(process.execPath, "/gone/node")),
  ],
  [
    "its program crashes",
    (world) => {
      world.write("crash.js", "throw new Error('crash')");
      world.write(AGENT, world.read(AGENT).replace(main, world.path("crash.js")));
    },
  ],
  ["a rule is broken", (world) => world.write(AGENT, world.read(AGENT).replace("ls:*)", "ls:*"))],
])("every call is blocked when %s", async (_, damage) => {
  const world = await setUp(NPM_LS, [bash("npm ls")]);
  await world.export();
  damage(world);
  await world.claude("--agent", "tested");
  expect(world.api.results()).toMatchObject([
    { isError: true, text: expect.stringContaining("hook") },
  ]);
  expect(world.exists("ran-ls")).toBe(false);
});

test.each([
  ["tools: Glob, Read", ["Glob", "Read"]],
  ["tools: []", []],
])("%j needs no hook, so it holds in an untrusted project", async (keys, offered) => {
  const world = await setUp(keys);
  expect((await world.export("--out", ".claude/agents")).status).toBe(0);
  await world.claude("--agent", "tested");
  expect(world.api.system()).toContain("You are exported.");
  expect(world.offered()).toEqual(offered);
});

test("a lost limit is printed, and fails the export", async () => {
  const world = await setUp(NPM_LS);
  const { status, stdout } = await world.export("--out", ".claude/agents", "--json");
  expect([status, world.exists(".claude")]).toEqual([1, false]);
  expect(JSON.parse(stdout).limits).toContainEqual(
    expect.objectContaining({ limit: "allow Bash(npm ls:*)", status: "lost" }),
  );
});

test("nothing is overwritten unasked", async () => {
  const world = await setUp(NPM_LS, [], { [AGENT]: "mine" });
  expect(await world.export()).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("--force"),
  });
  expect(world.read(AGENT)).toBe("mine");
  expect((await world.export("--force")).status).toBe(0);
  expect(world.read(AGENT)).toContain("You are exported.");
  expect((await world.export()).status).toBe(0);
});

test("an exported subagent is held to when and max_calls", async () => {
  const input = {
    description: "d",
    prompt: "CHILD",
    subagent_type: "tested",
    run_in_background: false,
  };
  const rule = {
    rule: "Bash(docker *)",
    when: { command: { pattern: "docker [a-c]" } },
    max_calls: 2,
  };
  const names = ["z", "a", "b", "c"];
  const world = await setUp(`permissions: ${JSON.stringify({ allowed_tools: [rule] })}`, {
    PARENT: [{ tool: "Agent", input }],
    CHILD: names.map((name) => bash(`docker ${name}`)),
  });
  expect(await world.export()).toMatchObject({ status: 0 });
  await world.claude();
  expect(names.filter((name) => world.exists(`ran-${name}`))).toEqual(["a", "b"]);
});

test("maxTurns holds for the subagent, and the export warns of --agent", async () => {
  const input = {
    description: "d",
    prompt: "CHILD",
    subagent_type: "tested",
    run_in_background: false,
  };
  const world = await setUp("tools: Bash\nmaxTurns: 2", {
    PARENT: [{ tool: "Agent", input }],
    CHILD: ["a", "b", "c"].map((name) => bash(`npm ${name}`)),
  });
  expect((await world.export()).stderr).toMatch(/`maxTurns`.*--agent/s);
  await world.claude();
  expect(["ran-a", "ran-b", "ran-c"].map(world.exists)).toEqual([true, true, false]);
});
