import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import type { Launch } from "@personakit/core";

/** What one run leaves behind, so that it can all be removed. */
export interface Scratch {
  /** For Claude Code's environment. */
  readonly env: Readonly<Record<string, string>>;
  /** Writes a file that only this user can read, and returns its path. */
  write(name: string, text: string): string;
  /** Removes a file that Claude Code has read, before any command can. */
  discard(name: string): void;
  remove(): void;
}

/** Makes a private folder for one run. */
export function createScratch({ env }: Launch): Scratch {
  // The name is short because the sandbox puts sockets beneath it.
  const folder = mkdtempSync(join(env.TMPDIR || tmpdir(), "pk"));
  const remove = (): void => {
    process.off("exit", remove);
    killMarked(`\0PERSONAKIT_RUN=${folder}\0`);
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  };
  process.on("exit", remove);
  return {
    env: { CLAUDE_CODE_TMPDIR: folder, PERSONAKIT_RUN: folder },
    write(name, text) {
      mkdirSync(dirname(join(folder, name)), { recursive: true });
      writeFileSync(join(folder, name), text, { mode: 0o600, flag: "wx" });
      return join(folder, name);
    },
    discard: (name) => rmSync(join(folder, name), { force: true }),
    remove,
  };
}

/** A command's `x &` leaves Claude Code's process group, but keeps the run's environment. */
function killMarked(mark: string): void {
  if (process.platform !== "linux") return;
  for (const pid of readdirSync("/proc").filter((name) => /^\d+$/.test(name))) {
    try {
      if (`\0${readFileSync(`/proc/${pid}/environ`, "utf8")}`.includes(mark))
        process.kill(Number(pid), "SIGKILL");
    } catch {
      // It has ended, or is another user's.
    }
  }
}
