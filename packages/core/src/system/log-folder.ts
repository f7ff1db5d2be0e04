import { readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { stateFolder } from "./state-folder.js";

/** How much the logs may hold. */
export interface LogLimits {
  readonly runs: number;
  readonly totalBytes: number;
  readonly runBytes: number;
}

export const LOG_LIMITS: LogLimits = { runs: 500, totalBytes: 128 << 20, runBytes: 16 << 20 };

const OUR_FILE = /^([\da-f]{8})\.jsonl?(?:\.new)?$/;

/** Where the user's logs are. */
export function logFolder(env: Parameters<typeof stateFolder>[0]): string {
  return join(stateFolder(env), "logs");
}

/** The file beside a log that holds its `RunInfo`. */
export const infoFileOf = (log: string): string => `${log.replace(/\.jsonl$/, "")}.json`;

/** Removes the runs that have been quiet the longest, until `current` has room to grow to its limit. */
export function dropOldRuns(folder: string, current: string, limits: LogLimits): void {
  const runs = new Map<string, { files: string[]; bytes: number; changed: number }>();
  for (const name of readdirSync(folder)) {
    const id = OUR_FILE.exec(name)?.[1];
    if (!id || id === current) continue;
    const file = `${folder}/${name}`;
    // Another process may be removing it.
    const stats = statSync(file, { throwIfNoEntry: false });
    if (!stats?.isFile()) continue;
    const { files = [], bytes = 0, changed = 0 } = runs.get(id) ?? {};
    runs.set(id, {
      files: [...files, file],
      bytes: bytes + stats.size,
      changed: Math.max(changed, stats.mtimeMs),
    });
  }
  let room = limits.totalBytes - limits.runBytes;
  const newestFirst = [...runs.values()].sort((a, b) => b.changed - a.changed);
  for (const [at, { files, bytes }] of newestFirst.entries()) {
    room -= bytes;
    if (room < 0 || at + 1 >= limits.runs) for (const file of files) rmSync(file, { force: true });
  }
}
