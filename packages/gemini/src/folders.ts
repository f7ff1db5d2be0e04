import { existsSync, mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, relative, sep } from "node:path";
import { isWithin } from "@personakit/core/internal";
import type { HostSession } from "@personakit/host-kit";

/** Stands for the project. Gemini CLI starts in it, and so never reads the project's settings. */
export const START = "start";
/** Gemini CLI's home folder. What it keeps for each working folder goes with the launch. */
export const HOME = "home";

const PER_FOLDER_STATE = /^(?:tmp|history|projects\.json.*)$/;
/** A first login writes these. */
const LOGIN_FILES = ["settings.json", "oauth_creds.json", "google_accounts.json"];
/** Gemini CLI acts on files of these kinds in its working folder. */
const HOST_READS =
  /^(?:\.(?:env|git|gemini|agents|geminiignore|gitignore)|(?:gemini|agents|claude)\.md)$/i;

const namesIn = (folder: string): string[] => (existsSync(folder) ? readdirSync(folder) : []);

function link(target: string, path: string): void {
  mkdirSync(dirname(path), { recursive: true });
  symlinkSync(target, path);
}

/** The names of the folders from the project's root down to the working folder. */
function stepsOf({ launch: { policy, cwd } }: HostSession): string[] {
  return isWithin(policy.root, cwd) ? relative(policy.root, cwd).split(sep).filter(Boolean) : [];
}

/** Gemini CLI's working folder, within the launch folder. */
export const startOf = (session: HostSession): string => join(START, ...stepsOf(session));

/** The user's own `.gemini`. */
export function usersFolder({ launch: { env } }: HostSession): string {
  return join(env.GEMINI_CLI_HOME || env.HOME || homedir(), ".gemini");
}

/** Links the user's setup and the project's skills into the launch folder, where none of ours is. Returns links to the folders to work in. */
export function linkSetup(session: HostSession): string[] {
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
    link(join(launch.policy.root, skills), join(folder.path, startOf(session), skills));
  return Object.entries({ root: launch.policy.root, cwd: launch.cwd }).map(([name, target]) => {
    link(target, join(folder.path, name));
    return name;
  });
}

/** Before our hook sees a call, the host checks its relative path from where it started. */
export function linkProjectEntries(session: HostSession): void {
  let ours = join(session.folder.path, startOf(session));
  let real = session.launch.cwd;
  for (let levels = stepsOf(session).length; levels >= 0; levels--) {
    const linked = new Set(namesIn(ours));
    for (const name of namesIn(real))
      if (!linked.has(name) && !HOST_READS.test(name)) link(join(real, name), join(ours, name));
    [ours, real] = [dirname(ours), dirname(real)];
  }
}
