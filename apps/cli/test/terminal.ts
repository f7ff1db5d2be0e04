import { execFileSync, spawnSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, vi } from "vitest";
import { CLAUDE, createWorld } from "../../../packages/claude/test/world.js";
import { main } from "./cli.js";

/** Puts `persona` and Claude Code on the PATH of a world. */
export function installPrograms(world) {
  symlinkSync(CLAUDE, join(world.bin, "claude"));
  const launcher = `#!/bin/sh\nexec "${process.execPath}" "${main}" "$@"\n`;
  world.write(join(world.bin, "persona"), launcher, 0o755);
}

/** A world with a shell in an 80-column terminal. `persona` and Claude Code are on its PATH. */
export async function openTerminal(script = [], files = {}, env = {}, shell = ["bash", "--norc"]) {
  const world = await createWorld(script, files);
  installPrograms(world);
  const tmux = (...args) =>
    execFileSync("tmux", ["-u", "-S", join(world.base, "tmux"), ...args], {
      cwd: world.root,
      env: { ...world.env, HISTFILE: "/dev/null", ...env },
      encoding: "utf8",
    });
  tmux("new-session", "-d", "-x", "80", "-y", "100", ...shell);
  onTestFinished(async () => {
    const shellPid = tmux("display-message", "-p", "#{pane_pid}").trim();
    tmux("kill-server");
    // Claude Code saves its state on the way out, into the home that is about to be removed.
    await vi.waitFor(
      () => expect(spawnSync("pgrep", ["-s", shellPid, "-r", "R,S,D"]).status).toBe(1),
      10_000,
    );
  });

  const screen = (...flags) => tmux("capture-pane", "-p", ...flags).trimEnd();
  const press = (key) => void tmux("send-keys", key);
  const type = (line) => void tmux("send-keys", "-l", "--", `${line}\r`);
  const sees = (pattern) =>
    vi.waitFor(() => expect(screen()).toMatch(pattern), { timeout: 30_000, interval: 50 });
  return {
    ...world,
    sees,
    /** Says yes to Claude Code's own questions, which remain: a scripted model fails its safety check. */
    approveUntil: (pattern, timeout = 60_000) =>
      vi.waitFor(
        () => {
          const shown = screen();
          if (/proceed\?\s+❯ No/.test(shown)) press("Down");
          else if (/❯ (?:1\. )?Yes|enter to stay in auto mode/.test(shown)) press("Enter");
          expect(shown).toMatch(pattern);
        },
        { timeout, interval: 700 },
      ),
    /** Types a prompt into Claude Code, which takes an Enter in the same burst for pasted text. */
    async submit(prompt) {
      tmux("send-keys", "-l", "--", prompt);
      await sees(prompt);
      press("Enter");
    },
    screen,
    press,
    type,
    /** Answers Claude Code's first-run questions beforehand, as for a user who has used it here. */
    onboard() {
      const state = {
        hasCompletedOnboarding: true,
        customApiKeyResponses: { approved: [world.env.ANTHROPIC_API_KEY], rejected: [] },
        projects: { [world.root]: { hasTrustDialogAccepted: true } },
      };
      world.write("~/.claude.json", JSON.stringify(state));
    },
    /** Runs a command, and shows `status N` when it ends. */
    start: (args) => type(`persona ${args}; echo status $?`),
  };
}
