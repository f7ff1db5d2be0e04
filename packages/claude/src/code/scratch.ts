import { tmpdir } from "node:os";
import type { Launch } from "@personakit/core";
import type { LaunchFolder } from "@personakit/host-kit";
import { createLaunchFolder } from "@personakit/host-kit/internal";

/** What one run leaves behind, Claude Code's own temporary files included. */
export type Scratch = LaunchFolder;

/** Makes a private folder for one run. */
export function createScratch({ env }: Pick<Launch, "env">): Scratch {
  const folder = createLaunchFolder(env.TMPDIR || tmpdir());
  return { ...folder, env: { ...folder.env, CLAUDE_CODE_TMPDIR: folder.path } };
}
