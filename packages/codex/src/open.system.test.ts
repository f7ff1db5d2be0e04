import { execFileSync, spawnSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished, test, vi } from "vitest";
import { hostProgram } from "../../host-kit/test/fetched.mjs";
import { codexWorld, inCode, served, shell } from "../test/world.js";

const cli = fileURLToPath(new URL("../../../apps/cli/dist/main.js", import.meta.url));
// Codex has a newer model to offer for this one.
const PERSONA = `---
name: tested
description: Under test
model: gpt-5.6-sol
maxTurns: 4
permissions: { allowed_tools: [Read, Bash], ask: ["Bash(mkdir *)"], deny: ["Bash(touch *)"] }
---
You are under test.
`;

test("the persona holds in Codex's own interface", async () => {
  const lines = ["echo > allowed", "touch denied", "mkdir asked"];
  const calls = [...lines.map((line) => shell(line)), served("Read", { file_path: "a.txt" })];
  const script = { PROCEED: [...calls, shell("echo > late")].map(inCode).concat("All finished") };
  const files = { "a.txt": "quince", "AGENTS.md": "PROJECT RULES" };
  // Codex saves this the first time that its interface opens, and no flag stops it.
  const world = await codexWorld(script, files, "tui.screen_reader_detection_done = true");
  world.write("~/tested.md", PERSONA);
  world.write(".codex/config.toml", "features.hooks = false");
  world.trust(world.root);
  const config = world.read("~/.codex/config.toml");
  symlinkSync(hostProgram("codex"), join(world.bin, "codex"));
  const tmux = (...args) =>
    execFileSync("tmux", ["-u", "-S", join(world.base, "tmux"), ...args], {
      ...{ cwd: world.root, env: world.env },
      encoding: "utf8",
    });
  const until = (check) => vi.waitFor(check, { timeout: 40_000, interval: 200 });
  const sees = (text) => until(() => expect(tmux("capture-pane", "-p")).toContain(text));

  const command = [process.execPath, cli, "run", world.path("~/tested.md"), "--adapter", "codex"];
  tmux("new-session", "-d", "-x", "120", "-y", "100", ...command);
  const pid = tmux("display-message", "-p", "#{pane_pid}").trim();
  onTestFinished(async () => {
    tmux("kill-server");
    await until(() => expect(spawnSync("pgrep", ["-s", pid, "-r", "R,S,D"]).status).toBe(1));
  });
  await sees("Open restricted");
  // The interface drops keys that come straight after a question has appeared.
  await until(() => {
    tmux("send-keys", "Enter");
    expect(tmux("capture-pane", "-p")).toContain("Ask Codex");
  });
  tmux("send-keys", "-l", "PROCEED");
  await sees("PROCEED");
  await until(() => {
    tmux("send-keys", "Enter");
    expect(world.api.requests).not.toEqual([]);
  });
  await sees("All finished");

  expect(["allowed", "denied", "asked", "late"].filter(world.exists)).toEqual(["allowed"]);
  expect(world.told().slice(2).join()).toMatch(/needs approval.*quince.*maxTurns of 4/s);
  expect(world.api.system(-1)).toMatch(/^You are under test\.[\s\S]*PROJECT RULES/);
  expect(world.api.requests.at(-1).model).toBe("gpt-5.6-sol");
  expect(world.read("~/.codex/config.toml")).toBe(config);
}, 120_000);
