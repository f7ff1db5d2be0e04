import { randomUUID } from "node:crypto";
import { readFileSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";

const ATTEMPTS = 20;
const PAUSE_MS = 25;

/**
 * Has `edit` change a draft of git's settings in `folder`, and writes the result into the same file.
 * Git would rename a new file over it, which lifts the read-only mount of every running command.
 */
export async function editInPlace(
  file: string,
  folder: string,
  edit: (draft: string) => Promise<void>,
): Promise<void> {
  const draft = join(folder, randomUUID());
  try {
    for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
      const before = readFileSync(file);
      writeFileSync(draft, before, { mode: 0o600 });
      await edit(draft);
      if (replace(file, before, readFileSync(draft))) return;
      await setTimeout(PAUSE_MS);
    }
    throw new Error(`another git holds ${file}.lock`);
  } finally {
    rmSync(draft, { force: true });
  }
}

/** It is false when the user's own git is changing the file, or has changed it meanwhile. */
function replace(file: string, before: Buffer, after: Buffer): boolean {
  if (before.equals(after)) return true;
  const lock = `${file}.lock`;
  try {
    writeFileSync(lock, "", { flag: "wx" });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "EEXIST") return false;
    throw error;
  }
  try {
    if (!readFileSync(file).equals(before)) return false;
    // Blank lines cover the old end, so the file is valid between the two steps too.
    const padding = Buffer.alloc(Math.max(0, before.length - after.length), "\n");
    writeFileSync(file, Buffer.concat([after, padding]), { flag: "r+" });
    truncateSync(file, after.length);
    return true;
  } finally {
    rmSync(lock, { force: true });
  }
}
