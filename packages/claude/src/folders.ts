import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import type { Launch } from "@personakit/core";
import { isWithin } from "@personakit/core/internal";

/** Where Claude Code keeps the user's settings, agents and skills. */
export function configFolder(env: Launch["env"]): string {
  return resolve(env.CLAUDE_CONFIG_DIR || join(env.HOME || homedir(), ".claude"));
}

/** The folders from the project root down to the working directory. */
export function projectFolders({
  cwd,
  policy: { root },
}: {
  cwd: string;
  policy: { root: string };
}): string[] {
  const folders = [cwd];
  for (let at = cwd; at !== root && isWithin(root, at); at = dirname(at))
    folders.unshift(dirname(at));
  return folders;
}
