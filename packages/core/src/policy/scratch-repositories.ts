import { posix } from "node:path";
import type { PathKey, Project } from "../paths/project.js";
import { createScratchTest } from "./temp-folders.js";

const OWN_SETTINGS = /^(\/.*?)\/\.git\/(?:config$|hooks(?:\/|$))/;

/**
 * Returns the test of whether a real path is the config or a hook of a scratch repository: one in
 * the temp folder that shares nothing with another, and holds nothing of the project's.
 */
export function createScratchSettingsTest(project: Project): (real: PathKey) => boolean {
  const isScratch = createScratchTest(project);
  const { fs } = project;
  return (real) => {
    const top = OWN_SETTINGS.exec(real)?.[1];
    if (top === undefined || !isScratch(top)) return false;
    const own = fs.stat(`${top}/.git`);
    if (own) {
      const isShared = ["commondir", "worktrees", "modules"].some((name) =>
        fs.stat(`${top}/.git/${name}`),
      );
      return own.kind === "directory" && !isShared && !holdsProject(project, `${top}/.git`);
    }
    // Until it is made, git would use the repository around it.
    for (let folder = top; folder !== "/"; folder = posix.dirname(folder))
      if (fs.stat(`${folder}/.git`)) return false;
    return true;
  };
}

/** Whether the project's `.git` is a link, or a file, that leads to this folder. */
function holdsProject(project: Project, gitFolder: string): boolean {
  const real = project.absolute(project.follow(".git"));
  const named =
    project.fs.stat(real)?.kind === "file"
      ? /^gitdir: (.+)/.exec(Buffer.from(project.fs.readFile(real)).toString())?.[1]
      : undefined;
  const places = named === undefined ? [real] : project.locate(named.trimEnd()).real;
  return places.some((place) => `${place}/`.startsWith(`${gitFolder}/`));
}
