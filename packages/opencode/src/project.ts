import { readFileSync, statSync } from "node:fs";
import { join, relative } from "node:path";
import { type Launch, LIMITS } from "@personakit/core";
import { projectFolders } from "@personakit/core/internal";

const SKILL_FOLDERS = [".claude/skills", ".agents/skills", ".opencode/skill", ".opencode/skills"];

/** Each of these names, in the folders from the project root down to the working directory. */
const inProject = (launch: Launch, names: readonly string[]): string[] =>
  projectFolders(launch).flatMap((folder) => names.map((name) => join(folder, name)));

/** The project's AGENTS.md files, which OpenCode drops together with the project's config. */
export function readInstructions(launch: Launch): string[] {
  return inProject(launch, ["AGENTS.md"]).flatMap((path) => {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats?.isFile() || stats.size > LIMITS.manifestBytes) return [];
    if (launch.policy.checkPath(path, "read").verdict !== "allow") return [];
    return `Instructions from: ${path}\n${readFileSync(path, "utf8")}`;
  });
}

/** The project's skills, which are only text. The paths are relative, as config expands `{file:…}`. */
export function skillFolders(launch: Launch): string[] {
  return inProject(launch, SKILL_FOLDERS)
    .filter((path) => statSync(path, { throwIfNoEntry: false })?.isDirectory())
    .map((path) => relative(launch.cwd, path));
}
