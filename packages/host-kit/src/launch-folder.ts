import { randomBytes } from "node:crypto";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { afterThisProcess } from "@personakit/core/internal";

/** The files of one launch. They go, with its processes, however this process ends. */
export interface LaunchFolder {
  readonly path: string;
  /** For the host's environment. It marks the processes to end. */
  readonly env: Readonly<Record<string, string>>;
  /** Writes a new file that only this user can read, and returns its path. */
  write(name: string, text: string, options?: { readonly executable?: boolean }): string;
  /** Removes a file that the host has read, before any command can. */
  discard(name: string): void;
  remove(): Promise<void>;
}

/** A command's `x &` leaves the host's process group, but keeps the run's environment. */
const CLEAN_UP = `
for file in $(grep -lszxF "PERSONAKIT_RUN=$1" /proc/[0-9]*/environ); do
  pid=\${file#/proc/}; kill -s KILL "\${pid%/*}"
done
rm -rf "$1" || { sleep 0.1; rm -rf "$1"; }`;

/** Makes a private folder for one launch in `parent`. */
export function createLaunchFolder(parent: string): LaunchFolder {
  const path = join(parent, `personakit-${randomBytes(5).toString("hex")}`);
  const watchdog = afterThisProcess(CLEAN_UP, [path]);
  // Only now, so that there is no moment at which a kill would leave it behind.
  mkdirSync(path, { mode: 0o700 });
  return {
    path,
    env: { PERSONAKIT_RUN: path },
    write(name, text, { executable } = {}) {
      const file = join(path, name);
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, text, { mode: executable ? 0o700 : 0o600, flag: "wx" });
      return file;
    },
    discard: (name) => rmSync(join(path, name), { force: true }),
    remove: watchdog.run,
  };
}
