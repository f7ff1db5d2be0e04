import { readdirSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { type Launch, PersonaError } from "@personakit/core";
import type { State } from "./files.js";
import { runsFolder, stateIn } from "./run-folder.js";
import { ownerOfRun } from "./run-lock.js";

/**
 * Finds a run of any project by its folder or its id, which is that folder's name. `isGoing` says
 * whether a process on this machine runs it, and `engine` has the settings of the engine that does.
 *
 * @throws PersonaError when there is no such run.
 */
export function findRun(
  run: string,
  { env = process.env }: { env?: Launch["env"] | undefined } = {},
): { dir: string; isGoing: boolean } & Pick<State, "id" | "root" | "engine"> {
  const pipelines = basename(run) === run ? foldersIn(runsFolder(env)).flatMap(foldersIn) : [];
  const places = pipelines.flatMap((folder) => [join(folder, run), join(folder, "alone", run)]);
  const dir = [resolve(run), ...places].find(stateIn);
  const state = dir && stateIn(dir);
  if (state)
    return {
      dir,
      id: state.id,
      root: state.root,
      isGoing: ownerOfRun(dir) !== undefined,
      engine: state.engine,
    };
  const message = `There is no run ${run}. Give the folder that the run printed, or that folder's name.`;
  throw PersonaError.of("no-run", message);
}

function foldersIn(dir: string): string[] {
  try {
    return readdirSync(dir).map((name) => join(dir, name));
  } catch {
    return [];
  }
}
