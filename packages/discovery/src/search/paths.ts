import { type Stats, statSync } from "node:fs";
import { homedir } from "node:os";
import { isAbsolute } from "node:path";
import type { Environment } from "../types.js";

/** The user's home. A relative one is ignored, since it would make project files the user's. */
export function homeOf(env: Environment): string | undefined {
  const home = env.HOME || (env === process.env ? homedir() : undefined);
  return home && isAbsolute(home) ? home : undefined;
}

/** What a path leads to. Nothing for a missing file, a loop of links or a closed parent. */
export function follow(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}
