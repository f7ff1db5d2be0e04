import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { PersonaError } from "@personakit/core";
import type { HostSession } from "@personakit/host-kit";

const OLDEST = "2.2.5";
const CURE = "Install a newer one with: npm install --global @opencode/cli";

/** Refuses an OpenCode that the plugin cannot hold. */
export async function requireVersion({ program, place, folder }: HostSession): Promise<void> {
  const options = { cwd: folder.path, env: place.env, timeout: 60_000 };
  const said = await promisify(execFile)(program, ["--version"], options).then(
    ({ stdout }) => stdout,
    (error: Error) => {
      throw PersonaError.of("host-failed", `OpenCode did not start. ${error.message}`);
    },
  );
  const version = /\d+\.\d+\.\d+/.exec(said)?.[0] ?? "0";
  if (version.localeCompare(OLDEST, "en", { numeric: true }) >= 0) return;
  const reason = version.startsWith("1.")
    ? "cannot be held to a persona: it runs a project's plugins even with project config off, and puts an @file in a subagent's prompt without a check. Remove it (npm uninstall --global opencode-ai)."
    : `is older than ${OLDEST}, the oldest that Personakit can hold.`;
  throw PersonaError.of("opencode-too-old", `OpenCode ${version} ${reason} ${CURE}`);
}
