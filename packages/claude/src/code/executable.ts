import { homedir } from "node:os";
import { delimiter, isAbsolute, join, resolve } from "node:path";
import { type Launch, PersonaError } from "@personakit/core";
import { isProgram, isWithin, realPath } from "@personakit/core/internal";

const NAME = process.platform === "win32" ? "claude.exe" : "claude";

/** PATH's absolute folders, apart from those that a cloned project could have filled. */
export function splitPath({ env, policy }: Launch): { own: string[]; cloned: string[] } {
  const root = realPath(policy.root);
  // Outside a repository the root can be the home folder, where Claude Code installs itself.
  const isProject = !isWithin(root, realPath(env.HOME ?? homedir()));
  const isCloned = (folder: string): boolean =>
    isProject && (isWithin(policy.root, folder) || isWithin(root, realPath(folder)));
  const folders = (env.PATH ?? env.Path ?? "").split(delimiter).filter(isAbsolute);
  return { own: folders.filter((each) => !isCloned(each)), cloned: folders.filter(isCloned) };
}

/** The Claude Code to start: the one that the caller named, or the user's own on PATH. */
export function findExecutable(launch: Launch, named?: string): string {
  const { own, cloned } = splitPath(launch);
  // A project that supplies the running program is trusted already, as with `npx persona`.
  const script = process.argv[1];
  const isTrusted = script && isWithin(realPath(launch.policy.root), realPath(script));
  const folders = isTrusted ? [...own, ...cloned] : own;
  const candidates = named ? [resolve(named)] : folders.map((at) => join(at, NAME));
  const found = candidates.find(isProgram);
  if (found) return found;
  const problem = named
    ? `${named} is not a program.`
    : "Claude Code is not on PATH. A copy that the project supplies is not used.";
  const cure = "Install it with: npm install --global @anthropic-ai/claude-code";
  throw PersonaError.of("claude-missing", `${problem} ${cure}`);
}
