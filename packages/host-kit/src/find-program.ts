import { delimiter, join, resolve } from "node:path";
import { type Launch, PersonaError } from "@personakit/core";
import { findProgram, isProgram, isWithin, realPath, splitPath } from "@personakit/core/internal";

/** A host's program. */
export interface HostProgram {
  /** As people call it, such as `Gemini CLI`. */
  readonly title: string;
  /** Its name on PATH. */
  readonly command: string;
  /** What `npm install --global` takes. */
  readonly npmPackage: string;
}

/** The project, and the environment whose PATH is searched. */
interface Search {
  readonly root: string;
  readonly env: Launch["env"];
}

/**
 * The program to start: the one that the caller named, or the user's own on PATH.
 *
 * @throws PersonaError with the code `COMMAND-missing`.
 */
export function findHostProgram(program: HostProgram, search: Search, named?: string): string {
  const { title, command, npmPackage } = program;
  const found = named ? [resolve(named)].find(isProgram) : installedProgram(command, search);
  if (found) return found;
  const problem = named
    ? `${named} is not a program.`
    : `${title} is not on PATH. A copy that the project supplies is not used.`;
  const cure = `Install it with: npm install --global ${npmPackage}`;
  throw PersonaError.of(`${command}-missing`, `${problem} ${cure}`);
}

/** The user's own program of this name on PATH. */
export function installedProgram(command: string, search: Search): string | undefined {
  const name = process.platform === "win32" ? `${command}.exe` : command;
  // A project that supplies the running program is trusted already, as with `npx persona`.
  const script = process.argv[1];
  const isTrusted = script && isWithin(realPath(search.root), realPath(script));
  const supplied = isTrusted ? splitPath(search).cloned.map((at) => join(at, name)) : [];
  return findProgram(name, search) ?? supplied.find(isProgram);
}

/** A PATH on which an allowed `git` cannot turn out to be the project's own program of that name. */
export function ownProgramsFirst(search: Search): string {
  const { own, cloned } = splitPath(search);
  return [...own, ...cloned].join(delimiter);
}
