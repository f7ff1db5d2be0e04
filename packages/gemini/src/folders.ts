import { existsSync, mkdirSync, readdirSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, relative, sep } from "node:path";
import { isWithin } from "@personakit/core/internal";
import type { HostSession } from "@personakit/host-kit";

/** Stands for the project. Gemini CLI starts in it, and so never reads the project's settings. */
export const START = "start";
/** Gemini CLI's home folder. What it keeps for each working folder goes with the launch. */
export const HOME = "home";
/** Links to the project and to the working folder. */
export const LINKS = { root: "root", cwd: "cwd" };

/** Where an administrator's settings and policies are. */
export const SYSTEM_FOLDER =
  process.platform === "darwin" ? "/Library/Application Support/GeminiCli" : "/etc/gemini-cli";

const PER_FOLDER_STATE = /^(?:tmp|history|projects\.json.*)$/;
/** A first login writes these. */
const LOGIN_FILES = ["settings.json", "oauth_creds.json", "google_accounts.json"];
/** Gemini CLI acts on files of these kinds in its working folder. */
const HOST_READS =
  /^(?:\.(?:env|git|gemini|agents|geminiignore|gitignore)|(?:gemini|agents|claude)\.md)$/i;

const namesIn = (folder: string): string[] => (existsSync(folder) ? readdirSync(folder) : []);

/** Whether a regular file is there. */
export function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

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
    link(join(launch.policy.root, skills), join(folder.path, startOf(session), skills));
  link(launch.policy.root, join(folder.path, LINKS.root));
  link(launch.cwd, join(folder.path, LINKS.cwd));
}

/**
 * Before our hook sees a search, the host checks that its relative path exists where it started.
 * It will not read a link to a file, so a file gets an empty stand-in, unless a person's `@file`
 * could find that.
 */
export function mirrorProject(session: HostSession, isAttended: boolean): void {
  let ours = join(session.folder.path, startOf(session));
  let real = session.launch.cwd;
  for (let levels = stepsOf(session).length; levels >= 0; levels--) {
    const mirrored = new Set(namesIn(ours));
    for (const entry of readdirSync(real, { withFileTypes: true })) {
      const { name } = entry;
      if (mirrored.has(name) || HOST_READS.test(name)) continue;
      if (entry.isDirectory()) link(join(real, name), join(ours, name));
      else if (!isAttended) writeFileSync(join(ours, name), "");
    }
    [ours, real] = [dirname(ours), dirname(real)];
  }
}
