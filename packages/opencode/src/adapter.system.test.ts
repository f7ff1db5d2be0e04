import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { collectTurn } from "../../host-kit/test/world.js";
import { call, connect, MODEL, shell } from "../test/world.js";
import { openCode } from "./index.js";

const MARKERS = fileURLToPath(new URL("../../claude/test/marker-server.mjs", import.meta.url));

test("the prompt replaces OpenCode's, or is added to it", async () => {
  const { world, run } = await connect([]);
  await run("temperature: 0.25");
  await run("prompt_mode: append");
  expect(world.api.system(0)).toMatch(/^You are under test\./);
  expect(world.api.system(0)).not.toMatch(/coding agent/i);
  expect(world.api.requests[0].body.temperature).toBe(0.25);
  expect(world.api.system(1)).toMatch(/coding agent.*You are under test\./is);
});

test("another host's model gives a warning and the default, and a wrong one an error", async () => {
  const { world, adapter, run } = await connect([]);
  const { diagnostics } = await adapter.compile(world.launch("model: sonnet"));
  expect(diagnostics.map(({ message }) => message).join()).toContain("runs on its default");
  await run("model: sonnet");
  expect(world.api.requests.map(({ model }) => model)).toEqual([MODEL]);
  await expect(run("", {}, { model: "scripted" })).rejects.toThrow("PROVIDER/MODEL");
  await expect(run("model: mock/absent")).rejects.toThrow(/mock\/absent/);
});

test("maxTurns ends the work, also in a later turn", async () => {
  const write = (path) => call("write", { path, content: "" });
  const { world, run } = await connect({ GO: [[write("a"), write("b")], write("c"), write("d")] });
  const { done } = await run("", { prompt: "Hello.", keepHistory: true });
  await expect(run("maxTurns: 2", { history: done.history })).rejects.toThrow(
    "at its maxTurns of 2",
  );
  expect(["a", "b", "c", "d"].filter(world.exists)).toEqual(["a", "b", "c"]);
  expect(world.api.requests).toHaveLength(3);
});

test("the user's MCP servers are judged, and their own denies still hold", async () => {
  const { world, run, configure } = await connect([
    [call("my_notes_add", {}), call("my_notes_erase", {}), shell("touch theirs"), shell("touch a")],
  ]);
  configure({
    mcp: { my_notes: { type: "local", command: [process.execPath, MARKERS, "add", "erase"] } },
    permissions: [{ action: "shell", resource: "touch theirs", effect: "deny" }],
  });
  await run('permissions: { allowed_tools: [mcp__my_notes__add, "Bash(touch *)", Write] }');
  expect(world.api.offered().filter((name) => name.startsWith("my_"))).toEqual(["my_notes_add"]);
  expect(["add", "erase", "theirs", "a"].filter(world.exists)).toEqual(["add", "a"]);
});

test("a provider's error ends the turn with its message", async () => {
  const { run } = await connect([{ status: 400 }]);
  await expect(run("")).rejects.toThrow(/OpenCode failed.*scripted/);
});

test("nothing runs when the plugin does not load", async () => {
  const { world, run, configure } = await connect([shell("touch a")]);
  world.write("~/same/index.js", 'export default { id: "personakit", setup() {} };');
  configure({ plugins: [world.path("~/same")] });
  await expect(run("")).rejects.toThrow("did not load the plugin");
  expect(world.api.requests).toEqual([]);
});

test.each([
  ["1.19.5", /@file.*npm install --global @opencode\/cli/],
  ["opencode v2.0.11", /older than.*npm install --global @opencode\/cli/],
])("a program whose version is %s is refused, and not started", async (version, message) => {
  const { world } = await connect([]);
  const program = `#!/bin/sh\n[ "$1" = --version ] || touch "${world.root}/ran"\necho ${version}`;
  world.write(`${world.bin}/opencode`, program, 0o755);
  await expect(collectTurn(openCode(), world.launch(""))).rejects.toThrow(message);
  expect(world.exists("ran")).toBe(false);
});

test("the interface is not opened where it would run a project's plugin", async () => {
  const { world, adapter } = await connect([], { ".opencode/plugins/a/tui.js": "", "src/b": "" });
  const launch = world.launch("", { cwd: world.path("src") });
  await expect(adapter.open(launch)).rejects.toThrow(/plugins\/a outside.*persona chat/);
});
