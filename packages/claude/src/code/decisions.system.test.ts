import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseCall } from "@personakit/core";
import { expect, test } from "vitest";
import cases from "../../../core/test/decisions.json" with { type: "json" };
import { runTurn } from "../../test/turns.js";
import { createWorld } from "../../test/world.js";

const markerServer = fileURLToPath(new URL("../../test/marker-server.mjs", import.meta.url));
const STAND_INS = ["npm", "go", "rg", "jq", "lsof", "node"];
const MORE_INPUT = {
  Write: { content: "written\n" },
  Edit: { old_string: "text", new_string: "edited" },
};

/** Claude Code and git change these as they run, so a walk could lose its footing there. */
const NOT_OURS = /^\/(home|tmp)$|\/\.git\/(?!config|refs)/;

/** Every file in and beside the project, with its text. */
function snapshot({ base }, folder = base) {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (NOT_OURS.test(path.slice(base.length))) return [];
    if (entry.isDirectory()) return snapshot({ base }, path);
    return entry.isFile() ? `${path}: ${readFileSync(path, "utf8")}` : [];
  });
}

function buildProject(world, calls) {
  for (const file of cases.tree.files) world.write(file, "text\n");
  for (const [link, target] of Object.entries(cases.tree.links))
    symlinkSync(target, world.path(link));
  for (const name of STAND_INS)
    world.write(join(world.bin, name), `#!/bin/sh\necho "$0" >> "${world.base}/ran"\n`, 0o755);
  world.write("~/.gitconfig", "[user]\nname = Test\nemail = test@example.invalid\n");
  for (const args of [["init"], ["add", "."], ["commit", "-m", "Start"]])
    execFileSync("git", args, { cwd: world.root, env: world.env, stdio: "ignore" });

  const mcpServers = {};
  for (const [prefix, server, tool] of calls.map(({ tool }) => tool.split("__"))) {
    if (prefix !== "mcp") continue;
    mcpServers[server] ??= { command: process.execPath, args: [markerServer] };
    mcpServers[server].args.push(tool);
  }
  world.write("~/.claude.json", JSON.stringify({ mcpServers }));
}

test.each(cases.groups)("$name", { timeout: 180_000 }, async ({ permissions, expect: rows }) => {
  const script = [];
  const world = await createWorld(script);
  world.env.CLAUDE_BASH_MAINTAIN_PROJECT_WORKING_DIR = "1";
  // Refusals come first, so that they meet the tree as the cases describe it.
  const calls = ["deny", "ask", "allow"].flatMap((verdict) =>
    (rows[verdict] ?? [])
      .filter((text) => !text.startsWith("Web"))
      .map((text) => {
        const { tool, input } = parseCall(text.replace("{root}", world.root));
        return { text, verdict, tool, input: { ...input, ...MORE_INPUT[tool] } };
      }),
  );
  buildProject(world, calls);
  const trees = [];
  for (const { tool, input } of calls) {
    script.push(() => {
      trees.push(snapshot(world));
      return { tool, input };
    });
  }
  const { decisions } = await runTurn(world.launch(`permissions: ${JSON.stringify(permissions)}`));
  trees.push(snapshot(world));

  const verdictOf = ({ verdict, reason }) => (/needs approval/.test(reason) ? "ask" : verdict);
  expect(decisions.map(({ decision }, at) => `${verdictOf(decision)} ${calls[at]?.text}`)).toEqual(
    calls.map(({ verdict, text }) => `${verdict} ${text}`),
  );
  world.api.results().forEach(({ isError, text: said }, at) => {
    const { verdict, text, tool, input } = calls[at];
    if (verdict !== "allow") {
      expect(isError, text).toBe(true);
      expect(trees[at + 1], text).toEqual(trees[at]);
      return;
    }
    // An exit status shows that the command ran.
    if (isError) expect(said, text).toMatch(/^Exit code \d/);
    if (tool === "Write") expect(world.read(input.file_path), text).toBe("written\n");
    if (tool.startsWith("mcp__")) expect(world.exists(tool.split("__")[2]), text).toBe(true);
  });
});
