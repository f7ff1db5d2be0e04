import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { runPlainClaude } from "../../test/plain-claude.js";
import { createWorld } from "../../test/world.js";
import { readTranscripts } from "./index.js";

const bash = (command) => ({ tool: "Bash", input: { command } });

it("reads the calls that Claude Code let through, in subagents too", async () => {
  const steps = [];
  const world = await createWorld(
    { "look around": [bash("echo inner")], go: steps },
    { "src/a": "" },
  );
  world.write("../bin/stub", "#!/bin/sh\necho 'Permission denied' >&2; exit $#\n", 0o755);
  const command = "if grep -q 'stub hooked'; then echo no >&2; exit 2; fi";
  const settings = {
    permissions: {
      allow: ["Bash(stub *)", "Edit(/src/**)"],
      ask: ["Bash(stub asked)"],
      deny: ["Bash(stub denied)", "Edit(locked)", "WebSearch"],
    },
    hooks: { PreToolUse: [{ matcher: "Bash", hooks: [{ type: "command", command }] }] },
  };
  world.write(".claude/settings.json", JSON.stringify(settings));
  const write = (name) => ({
    tool: "Write",
    input: { file_path: world.path(name), content: "text" },
  });
  const agent = { subagent_type: "general-purpose", description: "d", run_in_background: false };
  steps.push(
    ["stub fails", "stub asked", "stub denied", "stub hooked", "no-rule", "ls .."].map(bash),
    [
      write("src/b"),
      write("src/locked"),
      write("c"),
      { tool: "WebSearch", input: { query: "xy" } },
    ],
    { tool: "Agent", input: { ...agent, prompt: "look around" } },
    bash("cd src"),
    bash("stub"),
  );
  await runPlainClaude(world);

  const at = { cwd: world.root, project: world.root };
  const expected = [
    { ...bash("stub fails"), ...at },
    { tool: "Write", input: { file_path: world.path("src/b") }, ...at },
    { tool: "Agent", input: agent, ...at },
    // Claude Code may write a record only once its call has run.
    { ...bash("cd src"), ...at, cwd: expect.stringContaining(world.root) },
    { ...bash("stub"), ...at, cwd: world.path("src") },
    { ...bash("echo inner"), ...at },
  ];
  const read = async (path) => {
    const calls = [];
    for await (const call of readTranscripts([path])) calls.push(call);
    return calls;
  };
  const folder = world.path("~/.claude/projects");
  expect(await read(folder)).toEqual(expected);

  const isSession = (name) => name.endsWith(".jsonl") && !name.includes("subagents");
  const session = join(folder, readdirSync(folder, { recursive: true }).find(isSession));
  expect(await read(session)).toEqual(expected);

  // Older versions mark a refusal only by its wording.
  const older = readFileSync(session, "utf8").replace(
    /"(permissionDecision|toolDenialKind)"/g,
    '"x$1"',
  );
  writeFileSync(session, older);
  expect(await read(session)).toEqual(expected);
});
