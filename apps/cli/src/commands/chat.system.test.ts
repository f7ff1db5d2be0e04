import { spawn } from "node:child_process";
import { once } from "node:events";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { bash, readFile, writeFile } from "../../../../packages/claude/test/turns.js";
import { CLAUDE, createWorld } from "../../../../packages/claude/test/world.js";
import { jsonLines, main } from "../../test/cli.js";
import { onlyLog } from "../../test/log.js";

const PLAN = "1. Rename old to renamed in app.js\n";
const FILES = {
  "app.js": "const old = 1;\n",
  "~/.config/mew/personas/planner/PERSONA.md":
    "---\nname: planner\nextends: planner\nmodel: haiku\n---\n",
};
const edit = { file_path: "app.js", old_string: "old", new_string: "renamed" };
const SCRIPT = {
  "PLAN-IT": [
    { tool: "Write", input: { file_path: "PLAN.md", content: PLAN } },
    bash("touch marker"),
    writeFile("other.md"),
    { tool: "flag_important", input: { path: "PLAN.md" } },
    "The plan is ready.",
  ],
  "BUILD-IT": [readFile("PLAN.md"), readFile("app.js"), { tool: "Edit", input: edit }, "Over."],
  "HAND-OVER": [{ tool: "switch_persona", input: { name: "builder" } }, "Handed over."],
};

async function chat(...lines) {
  const world = await createWorld(SCRIPT, FILES);
  symlinkSync(CLAUDE, join(world.bin, "claude"));
  const child = spawn(process.execPath, [main, "chat", "--persona", "planner"], {
    cwd: world.root,
    env: world.env,
  });
  onTestFinished(() => void child.kill());
  child.stdin.end(lines.join("\n"));
  const outputs = [text(child.stdout), text(child.stderr), once(child, "exit")];
  const [stdout, stderr, [status]] = await Promise.all(outputs);
  const { api } = world;
  const request = (index) => ({
    model: api.requests.at(index).body.model,
    system: api.system(index),
    tools: api.offered(index),
    messages: JSON.stringify(api.requests.at(index).body.messages),
  });
  return { ...world, stdout, stderr, status, first: request(0), last: request(-1) };
}

test("the planner plans, and after a confirmed switch the builder builds", async () => {
  // Each "y" answers one question: Claude Code's for PLAN.md, the switch, Claude Code's for app.js.
  const world = await chat("PLAN-IT", "y", "/persona builder", "y", "BUILD-IT", "y");
  const { first, last, stdout, stderr } = world;

  expect(world.status, stderr).toBe(0);
  expect(world.read("PLAN.md")).toBe(PLAN);
  expect(["marker", "other.md"].filter(world.exists)).toEqual([]);
  expect(stderr).toMatch(/refused Bash.*refused Write.*Switch to builder\? Yes.*• Edit/s);
  expect(world.api.results().find(({ call }) => call.tool === "Read").text).toContain(PLAN.trim());
  expect(world.read("app.js")).toBe("const renamed = 1;\n");
  expect(stdout).toMatch(/The plan is ready\..*Over\./s);

  const logged = jsonLines(onlyLog(world.env.HOME));
  expect(logged[0]).toMatchObject({ persona: "planner", verdict: "allow", by: "person" });
  expect(logged.at(-1)).toMatchObject({ persona: "builder", tool: "Edit" });

  expect(first.system).toContain("You write the plan");
  expect(last.system).toContain("You turn a plan");
  expect(last.system).not.toContain("You write the plan");
  expect(first.model).toContain("haiku");
  expect(last.model).not.toContain("haiku");
  expect([first, last].map(({ tools }) => tools.includes("Bash"))).toEqual([false, true]);
  expect(last.messages).toMatch(/PLAN-IT.*The plan is ready.*BUILD-IT.*important.*PLAN\.md/);
});

test("declining the switch changes nothing", async () => {
  const { first, last, read } = await chat(
    "PLAN-IT",
    "y",
    "/persona builder",
    "n",
    "BUILD-IT",
    "y",
  );

  expect(read("app.js")).toBe(FILES["app.js"]);
  expect(last.system).toContain("You write the plan");
  expect([last.model, last.tools]).toEqual([first.model, first.tools]);
  expect(last.messages).toMatch(/PLAN-IT.*BUILD-IT/);
  expect(last.messages).not.toContain("The persona has changed");
});

test("the model asks for the switch, and a person confirms it", async () => {
  const { last, stderr } = await chat("HAND-OVER", "y", "Go on");

  expect(stderr).toMatch(/The model asks.*Switched to builder/s);
  expect(last.system).toContain("You turn a plan");
});

test("clearing the persona returns to the host's own model and tools", async () => {
  const { first, last } = await chat("PLAN-IT", "y", "/persona default", "Go on");

  expect(first.model).toContain("haiku");
  expect(last.model).not.toContain("haiku");
  expect(last.tools).toContain("Bash");
  expect(last.system).not.toContain("You write the plan");
  expect(last.messages).toMatch(/PLAN-IT.*Go on/);
});
