import { execFileSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, vi } from "vitest";
import { CLAUDE, createWorld } from "../../../packages/claude/test/world.js";
import { main } from "./cli.js";

/** A world with a shell in an 80-column terminal. `persona` and Claude Code are on its PATH. */
export async function openTerminal(script = [], files = {}, env = {}) {
  const world = await createWorld(script, files);
  symlinkSync(CLAUDE, join(world.bin, "claude"));
  const launcher = `#!/bin/sh\nexec "${process.execPath}" "${main}" "$@"\n`;
  world.write(join(world.bin, "persona"), launcher, 0o755);
  const tmux = (...args) =>
    execFileSync("tmux", ["-u", "-S", join(world.base, "tmux"), ...args], {
      cwd: world.root,
      env: { ...world.env, HISTFILE: "/dev/null", ...env },
      encoding: "utf8",
    });
  tmux("new-session", "-d", "-x", "80", "-y", "100", "bash", "--norc");
  onTestFinished(() => void tmux("kill-server"));

  const screen = (...flags) => tmux("capture-pane", "-p", ...flags).trimEnd();
  const press = (key) => void tmux("send-keys", key);
  const type = (line) => void tmux("send-keys", "-l", "--", `${line}\r`);
  return {
    ...world,
    screen,
    press,
    type,
    /** Runs a command, and shows `status N` when it ends. */
    start: (args) => type(`persona ${args}; echo status $?`),
    sees: (pattern) =>
      vi.waitFor(() => expect(screen()).toMatch(pattern), { timeout: 30_000, interval: 50 }),
  };
}
