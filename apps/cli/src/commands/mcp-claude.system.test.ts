import { spawn } from "node:child_process";
import { once } from "node:events";
import { expect, onTestFinished, test } from "vitest";
import { runPlainClaude } from "../../../../packages/claude/test/plain-claude.js";
import { createWorld } from "../../../../packages/claude/test/world.js";
import { DESK_PERSONA, deskCommand, deskUrl } from "../../../../packages/mcp/test/eras.js";
import { fixture } from "../../../../packages/mcp/test/session.js";
import { main } from "../../test/cli.js";

/** Stands for the user, who gives a name and approves all but `sign`. */
const ANSWER = `const asked = JSON.parse(require("fs").readFileSync(0, "utf8")).message;
const answer = /sign/.test(asked) ? { action: "decline" }
  : { action: "accept", content: /^Allow/.test(asked) ? {} : { name: "Ada" } };
console.log(JSON.stringify({ hookSpecificOutput: { hookEventName: "Elicitation", ...answer } }));`;

const TOOLS = ["read", "greet", "erase", "sign", "greet", "greet", "purge"];
const CASES = ["1.x", "2 default", "2 strict"].flatMap((kind) => [
  [kind, "stdio"],
  [kind, "HTTP"],
]);

test.each(CASES)("Claude Code reaches a %s server through the gateway on %s", async (kind, way) => {
  const world = await createWorld(
    TOOLS.map((tool) => ({ tool: `mcp__gateway__${tool}`, input: {} })),
    {
      "desk.md": `---\nname: desk\n${DESK_PERSONA}\n---\nHelp.`,
      "answer.cjs": ANSWER,
      effects: "",
    },
  );
  const file = world.path("effects");
  const desk = way === "stdio" ? deskCommand(kind, file) : { url: await deskUrl(kind, file) };
  world.write("servers.json", JSON.stringify({ mcpServers: { desk } }));
  const args = [main, "mcp", "desk.md", "--config", "servers.json"];
  let gateway = { command: process.execPath, args: [fixture("tap.mjs"), "sent.log", ...args] };
  if (way === "HTTP") {
    const { root: cwd, env } = world;
    const child = spawn(process.execPath, [...args, "--http", "0"], { cwd, env });
    onTestFinished(() => void child.kill());
    gateway = { type: "http", url: /http:\S+/.exec(await once(child.stderr, "data"))[0] };
  }
  const hooks = { Elicitation: [{ hooks: [{ type: "command", command: "node answer.cjs" }] }] };
  await runPlainClaude(world, [
    ...["--mcp-config", JSON.stringify({ mcpServers: { gateway } })],
    ...["--settings", JSON.stringify({ hooks }), "--allowedTools", "mcp__gateway"],
  ]);

  const told = world.api.results().map(({ text }) => text);
  expect(world.read("effects"), told.join("\n")).toBe("read\ngreet Ada\nerase\ngreet Ada\n");
  expect(told[3]).toContain("The user declined");
  expect(told[5]).toContain("max_calls");
  expect(world.api.offered()).not.toContain("mcp__gateway__purge");
  if (way === "stdio") expect(world.read("sent.log")).toMatch(/tools\/call.*2026-07-28/);
});
