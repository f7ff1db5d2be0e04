import { accessSync, constants, statSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, isAbsolute, join } from "node:path";
import { findProjectRoot } from "../project-root.js";
import { isWithin, realPath } from "./local-paths.js";

/** The PATH to search, and the project whose programs are not to be trusted. */
export interface ProgramSearch {
  readonly root: string;
  readonly env: Readonly<Record<string, string | undefined>>;
}

const PACKAGE_BIN = /\/node_modules\/\.bin\/?$/;

/** Loaded on first use, because a hook starts no process and should not pay for it. */
export const childProcess = () => process.getBuiltinModule("node:child_process");

/** Whether `path` leads to a file that this process may run. */
export function isProgram(path: string): boolean {
  try {
    // Most folders of a PATH lack the name, and an exception for each is slow.
    if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return false;
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

/** The user's own program of this name on PATH. One that the project supplies is passed over. */
export function findProgram(name: string, search: ProgramSearch): string | undefined {
  const isSupplied = suppliedByProject(search);
  return foldersOf(search)
    .map((folder) => join(folder, name))
    .find((path) => isProgram(path) && !isSupplied(path) && !isSupplied(join(path, "..")));
}

/** PATH's absolute folders: the user's own, and those that a cloned project could have filled. */
export function splitPath(search: ProgramSearch): { own: string[]; cloned: string[] } {
  const folders = foldersOf(search);
  const cloned = folders.filter(suppliedByProject(search));
  return { own: folders.filter((folder) => !cloned.includes(folder)), cloned };
}

function foldersOf({ env }: ProgramSearch): string[] {
  return (env.PATH ?? env.Path ?? "/usr/bin:/bin").split(delimiter).filter(isAbsolute);
}

function suppliedByProject({ root, env }: ProgramSearch): (path: string) => boolean {
  const home = realPath(env.HOME ?? homedir());
  const real = realPath(root);
  // The root may be one package of a repository.
  const projects = [...new Set([root, real, findProjectRoot(real)])].filter((at) => at !== "/");
  // The home folder keeps the user's own programs, also when it lies in the project.
  const isUsers = (project: string, path: string) =>
    isWithin(realPath(project), home) && isWithin(home, realPath(path)) && !PACKAGE_BIN.test(path);
  return (path) =>
    [...new Set([path, realPath(path)])].some((each) =>
      projects.some((project) => isWithin(project, each) && !isUsers(project, each)),
    );
}
