import { existsSync, mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import type { HostSession } from "@personakit/host-kit";

/** Gemini CLI's working folder. It reads settings from there only, so the project's are not used. */
export const START = "start";
/** Gemini CLI's home folder. What it keeps for each working folder goes with the launch. */
export const HOME = "home";

const PER_FOLDER_STATE = /^(?:tmp|history|projects\.json.*)$/;
/** A first login writes these. */
const LOGIN_FILES = ["settings.json", "oauth_creds.json", "google_accounts.json"];
/** Gemini CLI acts on files of these kinds in its working folder. */
const HOST_READS = /^(?:\.(?:env|git|gemini|agents|geminiignore|gitignore)|.*\.md)$/i;

const namesIn = (folder: string): string[] => (existsSync(folder) ? readdirSync(folder) : []);

function link(target: string, path: string): void {
  mkdirSync(dirname(path), { recursive: true });
  symlinkSync(target, path);
}

/** The user's own `.gemini`. */
export function usersFolder({ launch: { env } }: HostSession): string {
  return join(env.GEMINI_CLI_HOME || env.HOME || homedir(), ".gemini");
}

/** Links the user's setup and the project's skills into the launch folder, where none of ours is. */
export function linkSetup(session: HostSession): void {
  const { folder, launch } = session;
  const users = usersFolder(session);
  const ours = join(folder.path, HOME, ".gemini");
  const names = existsSync(users) ? [...namesIn(users), ...LOGIN_FILES] : [];
  for (const name of new Set(names)) {
    if (!PER_FOLDER_STATE.test(name) && !existsSync(join(ours, name)))
      link(join(users, name), join(ours, name));
  }
  link(join(dirname(users), ".agents"), join(folder.path, HOME, ".agents"));
  for (const skills of [".gemini/skills", ".agents/skills"])
    link(join(launch.policy.root, skills), join(folder.path, START, skills));
  link(launch.policy.root, join(folder.path, "project"));
}

/** Before our hook sees a search, the host checks that its relative path exists where it started. */
export function linkProjectEntries({ folder, launch }: HostSession): void {
  const start = join(folder.path, START);
  const linked = new Set(namesIn(start));
  for (const name of namesIn(launch.cwd)) {
    if (!linked.has(name) && !HOST_READS.test(name))
      link(join(launch.cwd, name), join(start, name));
  }
}
