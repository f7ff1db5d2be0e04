import { execFile, execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { createWorld } from "../../../packages/claude/test/world.js";
import { main } from "../test/cli.js";
import { installPrograms, openTerminal } from "../test/terminal.js";

/** Only Claude Code's own prompt has this. */
const HOSTS_OWN = /IMPORTANT: Assist with authorized security testing/;
const FILES = {
  ".mew/personas/base/PERSONA.md":
    '---\ntools: [Read]\ntemplate: true\nprompt_mode: append\n---\n{{ transclude("a.md") }}\n',
  ".mew/personas/base/a.md": "From the base.",
  ".mew/personas/child/PERSONA.md":
    "---\nextends: base\nprompt_mode: append\n---\nAs {{ written }}.\n",
  "personas/alone.md": "---\ntools: [Read]\n---\nOn my own.\n",
};
const JOINED = "From the base.\n\nAs {{ written }}.";

async function setUp(files = {}) {
  const world = await createWorld([], { ...FILES, ...files });
  installPrograms(world);
  const persona = (args, input = "") =>
    new Promise((resolve) => {
      const options = { cwd: world.root, env: world.env };
      execFile(process.execPath, [main, ...args], options, (error, stdout, stderr) =>
        resolve({ status: error?.code ?? 0, stdout, stderr }),
      ).stdin.end(input);
    });
  return { ...world, persona };
}

function expectAppended(system) {
  expect(system).toMatch(HOSTS_OWN);
  expect(system).toContain(JOINED);
}

test("run -p keeps Claude Code's prompt", async () => {
  const { persona, api } = await setUp();
  expect(await persona(["run", "child", "-p", "GO"])).toMatchObject({ status: 0 });
  expectAppended(api.system());
});

test("so does a terminal", async () => {
  const terminal = await openTerminal({ GO: ["All over."] }, FILES);
  terminal.onboard();
  terminal.start("run child");
  await terminal.sees(/Claude Code v/);
  await terminal.submit("GO");
  await terminal.approveUntil(/All over/);
  const { api } = terminal;
  expectAppended(api.system(api.requests.findIndex(({ body }) => body.tools?.length > 0)));
});

test("a switch in a chat brings it and takes it away", async () => {
  const { persona, api } = await setUp();
  const lines = ["one", "/persona child", "y", "two", "/persona alone", "y", "three"];
  await persona(["chat", "--persona", "alone"], lines.join("\n"));
  expect(api.requests).toHaveLength(3);
  expectAppended(api.system(1));
  for (const index of [0, 2]) {
    expect(api.system(index)).toContain("On my own.");
    expect(api.system(index)).not.toMatch(HOSTS_OWN);
  }
});

test("a pipeline's step keeps it", async () => {
  const { persona, api, root, env } = await setUp({
    "one.yaml": "steps:\n  - { id: a, persona: child, exec: { type: prompt, source: GO } }\n",
  });
  const commit = "git init -q; git add .; git -c user.name=a -c user.email=a@b commit -qm a";
  execFileSync("sh", ["-ec", commit], { cwd: root, env });
  expect(await persona(["pipeline", "run", "one.yaml"])).toMatchObject({ status: 0 });
  expectAppended(api.system());
});

test("the commands that only show it say so, and warn where it cannot be kept", async () => {
  const { persona } = await setUp({
    "old.mjs": `import { reportLimits } from ${JSON.stringify(new URL("../../../packages/core/dist/index.js", import.meta.url))};
export default { contract: 1, name: "old", compile: ({ policy }) => ({ limits: reportLimits(policy) }),
  async *run(launch) {
    yield { type: "done", status: "completed", reply: launch.systemPrompt({ tools: [] }) };
  } };`,
  });
  expect((await persona(["render", "child"])).stdout).toBe(`${JOINED}\n`);
  expect((await persona(["show", "child"])).stdout).toMatch(/prompt +added to the host's own/);
  expect((await persona(["diff", "alone", "child"])).stdout).toContain("replace → append");
  expect((await persona(["export", "child", "--to", "claude"])).stderr).toContain("cannot keep");
  expect(await persona(["run", "child", "-p", "GO", "--adapter", "./old.mjs"])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining(JOINED),
    stderr: expect.stringContaining("does not add to its host's own prompt"),
  });
});
