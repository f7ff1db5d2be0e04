import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { type Launch, nodeFileSystem, PersonaError } from "@personakit/core";
import { resolveLinks } from "@personakit/core/internal";
import { agentName } from "@personakit/host-kit/internal";
import { configFolder, projectFolders } from "../folders.js";

/** Where a subagent goes. */
export interface Place {
  readonly name: string;
  readonly path: string;
  /** In the user's own agents folder. Elsewhere, Claude Code may skip its hook. */
  readonly isUsers: boolean;
}

const real = (path: string) => resolveLinks(nodeFileSystem, resolve(path));

/** Names the subagent and its file. Throws when Claude Code would use another file in its place. */
export function placeSubagent(
  launch: Launch,
  options: { readonly name?: string | undefined; readonly folder?: string | undefined },
): Place {
  const { env, cwd } = launch;
  const { persona, root } = launch.policy;
  const name = agentName(options.name ?? persona.name);
  const fail = (code: string, message: string, file?: string): never => {
    throw PersonaError.of(code, `${message} Give the subagent another name with --name.`, { file });
  };

  const users = join(configFolder(env), "agents");
  const folder = resolve(cwd, options.folder ?? users);
  const path = join(folder, `${name}.md`);
  if (persona.files.some((file) => real(file) === real(path)))
    fail("namesake", "The subagent would replace the persona that it is made from.", path);

  const isUsers = `${real(folder)}/`.startsWith(`${real(users)}/`);
  const levels = new Set([root, ...projectFolders(launch)]);
  const projects = [...levels].map((level) => join(level, ".claude", "agents"));
  const rivals = [...projects, ...(isUsers ? [users] : [])];
  const rival = rivals
    .flatMap((each) => declaring(each, name))
    .find((file) => real(file) !== real(path));
  if (rival) fail("namesake", `Claude Code may use this ${name} in place of the export.`, rival);
  return { name, path, isUsers };
}

/** Reads only the name, as a file that is no valid persona can still be a subagent. */
function declaring(folder: string, name: string): string[] {
  if (!existsSync(folder)) return [];
  const declares = new RegExp(`^["']?name["']?\\s*:\\s*["']?${name}["']?\\s*(?:#.*)?$`, "m");
  return readdirSync(folder, { recursive: true, encoding: "utf8" })
    .map((entry) => join(folder, entry))
    .filter((file) => /\.md$/i.test(file) && statSync(file, { throwIfNoEntry: false })?.isFile())
    .filter((file) => declares.test(readFileSync(file, "utf8")));
}
