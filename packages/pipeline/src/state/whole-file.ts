import { randomBytes } from "node:crypto";
import { mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

/** Has `write` make a draft, which gets the name `path` only once it is complete. */
export function placeWhole(path: string, write: (draft: string) => void): void {
  const draft = join(dirname(path), `.draft-${randomBytes(6).toString("hex")}`);
  mkdirSync(dirname(path), { recursive: true });
  try {
    write(draft);
    renameSync(draft, path);
  } catch (error) {
    rmSync(draft, { force: true });
    throw error;
  }
}

/** Replaces a file atomically. */
export function writeWhole(path: string, content: string | Uint8Array): void {
  placeWhole(path, (draft) => writeFileSync(draft, content));
}

/** Whether a write failed for lack of room. */
export function isDiskFull(error: unknown): boolean {
  return ["ENOSPC", "EDQUOT"].includes((error as NodeJS.ErrnoException | undefined)?.code ?? "");
}
