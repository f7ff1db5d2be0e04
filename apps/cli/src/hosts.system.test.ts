import { execFile } from "node:child_process";
import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { writeFile } from "../../../packages/claude/test/turns.js";
import { CLAUDE, createWorld } from "../../../packages/claude/test/world.js";
import { CODEX, codexWorld, patch, shell } from "../../../packages/codex/test/world.js";
import { commitAll } from "../../../packages/pipeline/test/scripted-run.js";
import { jsonLines, main } from "../test/cli.js";

const persona = (name, more = "") => `---
name: ${name}
description: Under test
permissions: { allowed_tools: [Write, "Bash(cat *)"], deny: ["Write(locked*)"] }
${more}
---
You are ${name}.
`;
const add = (path) => patch(`*** Add File: ${path}`, "+new");

function cli({ root: cwd, env }, args, input = "") {
  const running = promisify(execFile)(process.execPath, [main, ...args], { cwd, env });
  running.child.stdin.end(input);
  return running;
}

const FLOW = `kind: WavePipeline
metadata: { name: flow }
steps:
  - id: plan
    persona: anywhere
    model: cheapest
    exec: { type: prompt, source: PLAN-IT }
    output_artifacts: [{ name: plan, source: stdout }]
  - id: build
    persona: anywhere
    adapter: codex
    model: cheapest
    dependencies: [plan]
    memory: { inject_artifacts: [{ step: plan, artifact: plan, as: plan }] }
    exec: { type: prompt, source: BUILD-IT }
  - id: check
    persona: pinned
    dependencies: [build]
    exec: { type: prompt, source: CHECK-IT }
`;

test("a pipeline mixes hosts by step and by persona", { timeout: 180_000 }, async () => {
  const claude = await createWorld({ "PLAN-IT": [writeFile("locked-a"), "THE-PLAN"] });
  const world = await codexWorld(
    {
      "BUILD-IT": [shell("cat .agents/artifacts/plan"), add("locked-b"), add("built"), "Built."],
      "CHECK-IT": ["Checked."],
    },
    {
      ".agents/pipelines/flow.yaml": FLOW,
      ".mew/personas/anywhere.md": persona("anywhere"),
      ".mew/personas/pinned.md": persona("pinned", "adapter: codex"),
    },
  );
  // Claude Code would send its own requests to the proxy of Codex's world.
  world.env = { ...claude.env, ...world.env, NO_PROXY: "127.0.0.1" };
  symlinkSync(CLAUDE, join(world.bin, "claude"));
  symlinkSync(CODEX, join(world.bin, "codex"));
  commitAll(world.root, world.env);

  const { stdout } = await cli(world, ["pipeline", "run", "flow", "--json", "--trust-project"]);
  const { dir, patches } = JSON.parse(stdout);

  const stepsOn = ({ api }) => new Set(api.requests.flatMap(({ raw }) => raw.match(/[A-Z]+-IT/g)));
  expect([...stepsOn(claude)]).toEqual(["PLAN-IT"]);
  expect([...stepsOn(world)]).toEqual(["BUILD-IT", "CHECK-IT"]);
  expect(claude.api.requests[0].body.model).toContain("haiku");
  expect(world.api.requests[0].model).toMatch(/^gpt-/);
  expect(world.told()[0]).toContain("THE-PLAN");
  const decisions = jsonLines(readFileSync(join(dir, "audit.jsonl"), "utf8"));
  expect(decisions.flatMap(({ decision }) => decision?.verdict ?? [])).toEqual([
    "deny",
    "allow",
    "deny",
    "allow",
  ]);
  const changes = patches.map((each) => readFileSync(each.path ?? each, "utf8")).join();
  expect(changes).toContain("b/built");
  expect(changes).not.toContain("locked");
});

test("chat runs on the only host that is installed, and remembers", {
  timeout: 180_000,
}, async () => {
  const world = await codexWorld(
    { FIRST: [add("locked"), add("free"), "ONE-DONE"], SECOND: ["TWO-DONE"] },
    { "talker.md": persona("talker") },
  );
  symlinkSync(CODEX, join(world.bin, "codex"));
  symlinkSync(process.execPath, join(world.bin, "node"));
  // Node's own folder may hold a host of the machine's.
  world.env.PATH = `${world.bin}:/usr/bin:/bin`;

  const { stdout } = await cli(world, ["chat", "--persona", "./talker.md"], "FIRST\nSECOND\n");

  expect(stdout).toMatch(/ONE-DONE.*TWO-DONE/s);
  expect(["locked", "free"].filter(world.exists)).toEqual(["free"]);
  expect(world.api.system(-1)).toContain("You are talker.");
  expect(world.api.requests.at(-1).raw).toMatch(/FIRST.*ONE-DONE.*SECOND/s);
});
