import { randomBytes } from "node:crypto";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import type { Launch } from "@personakit/core";
import { afterThisProcess } from "@personakit/core/internal";

/** What one run leaves behind, so that it can all be removed. */
export interface Scratch {
  /** For Claude Code's environment. */
  readonly env: Readonly<Record<string, string>>;
  /** Writes a file that only this user can read, and returns its path. */
  write(name: string, text: string): string;
  /** Removes a file that Claude Code has read, before any command can. */
  discard(name: string): void;
  remove(): Promise<void>;
}

/** A command's `x &` leaves Claude Code's process group, but keeps the run's environment. */
const CLEAN_UP = `
for file in $(grep -lszxF "PERSONAKIT_RUN=$1" /proc/[0-9]*/environ); do
  pid=\${file#/proc/}; kill -s KILL "\${pid%/*}"
done
rm -rf "$1" || { sleep 0.1; rm -rf "$1"; }`;

/** Makes a private folder for one run. It goes, with the run's processes, however this process ends. */
export function createScratch({ env }: Pick<Launch, "env">): Scratch {
  const folder = join(env.TMPDIR || tmpdir(), `personakit-${randomBytes(5).toString("hex")}`);
  const watchdog = afterThisProcess(CLEAN_UP, [folder]);
  // Only now, so that there is no moment at which a kill would leave it behind.
  mkdirSync(folder, { mode: 0o700 });
  return {
    env: { CLAUDE_CODE_TMPDIR: folder, PERSONAKIT_RUN: folder },
    write(name, text) {
      mkdirSync(dirname(join(folder, name)), { recursive: true });
      writeFileSync(join(folder, name), text, { mode: 0o600, flag: "wx" });
      return join(folder, name);
    },
    discard: (name) => rmSync(join(folder, name), { force: true }),
    remove: watchdog.run,
  };
}
