import { chmodSync, cpSync, mkdirSync, readdirSync, renameSync, rmSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { stateFolder } from "@personakit/core/internal";
import type { Env } from "../shims/context.js";
import { foldersAbove, statOf } from "./paths.js";

/** Keeps what is taken out of the checkout, in a folder of the user's that outlasts the run. */
export class SetAside {
  readonly folder: string;

  constructor(env: Env, runFolder: string) {
    const time = new Date().toISOString().slice(0, 19).replaceAll(":", "");
    this.folder = join(stateFolder(env), "set-aside", `${time}-${basename(runFolder).slice(-6)}`);
  }

  /** Moves a file or folder here, and returns where it is now. Nothing is overwritten. */
  move(path: string, name: string): string {
    const target = this.freePlace(name);
    // A program may have taken away the rights that a move needs.
    const { mode } = statSync(dirname(path));
    const isClosed = (mode & 0o700) !== 0o700;
    if (isClosed) chmodSync(dirname(path), mode | 0o700);
    try {
      renameSync(path, target);
    } catch {
      openToOwner(path);
      cpSync(path, target, COPY_AS_IT_IS);
      rmSync(path, { recursive: true });
    } finally {
      if (isClosed) chmodSync(dirname(path), mode);
    }
    return target;
  }

  /** A path here that nothing has yet, in a folder that exists. */
  freePlace(name: string): string {
    // No path may lead through a link that was set aside before.
    const isFree = (path: string): boolean =>
      !statOf(path) &&
      foldersAbove(path).every(
        (above) => above.length <= this.folder.length || (statOf(above)?.isDirectory() ?? true),
      );
    let count = 1;
    while (!isFree(join(this.folder, String(count), name))) count++;
    const target = join(this.folder, String(count), name);
    mkdirSync(dirname(target), { recursive: true, mode: 0o700 });
    return target;
  }
}

function openToOwner(path: string): void {
  const stats = statOf(path);
  if (stats?.isFile() && !(stats.mode & 0o400)) chmodSync(path, stats.mode | 0o400);
  if (!stats?.isDirectory()) return;
  chmodSync(path, stats.mode | 0o700);
  for (const name of readdirSync(path)) openToOwner(join(path, name));
}

/** Options of `cpSync` that change no link and no time. */
const COPY_AS_IT_IS = { recursive: true, verbatimSymlinks: true, preserveTimestamps: true };
