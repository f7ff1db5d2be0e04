import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { type Launch, nodeFileSystem, PersonaError, resolveLinks } from "@personakit/core";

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
  { policy: { persona, root }, env, cwd }: Launch,
  options: { readonly name?: string | undefined; readonly folder?: string | undefined },
): Place {
  const wanted = options.name ?? persona.name;
  const name = wanted
    .toLowerCase()
    .replace(/[^a-z\d]+/g, "-")
    .replace(/^-|-$/g, "");
  const fail = (code: string, message: string, file?: string): never => {
    throw PersonaError.of(code, `${message} Give the subagent another name with --name.`, { file });
  };
  if (name === "" || name.length > 64)
    fail(
      "bad-name",
      `${JSON.stringify(wanted)} does not make 1 to 64 letters, digits and hyphens.`,
    );

  const users = resolve(env.CLAUDE_CONFIG_DIR || join(env.HOME || homedir(), ".claude"), "agents");
  const folder = resolve(cwd, options.folder ?? users);
  const path = join(folder, `${name}.md`);
  if (persona.files.some((file) => real(file) === real(path)))
    fail("namesake", "The subagent would replace the persona that it is made from.", path);

  const isUsers = `${real(folder)}/`.startsWith(`${real(users)}/`);
  const rivals = [...projectFolders(cwd, root), ...(isUsers ? [users] : [])];
  const rival = rivals
    .flatMap((each) => declaring(each, name))
    .find((file) => real(file) !== real(path));
  if (rival) fail("namesake", `Claude Code may use this ${name} in place of the export.`, rival);
  return { name, path, isUsers };
}

function projectFolders(cwd: string, root: string): string[] {
  const folders = new Set([root]);
  for (let level = cwd; level.startsWith(root) && level !== root; level = dirname(level))
    folders.add(level);
  return [...folders].map((level) => join(level, ".claude", "agents"));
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
