import { homedir } from "node:os";
import { join, resolve } from "node:path";
import type { Launch } from "@personakit/core";

export { projectFolders } from "@personakit/core/internal";

/** Where Claude Code keeps the user's settings, agents and skills. */
export function configFolder(env: Launch["env"]): string {
  return resolve(env.CLAUDE_CONFIG_DIR || join(env.HOME || homedir(), ".claude"));
}
