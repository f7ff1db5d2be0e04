import { constants, copyFileSync, mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { type FileSystem, LIMITS, nodeFileSystem, type Policy } from "@personakit/core";
import { realPath, resolveLinks } from "@personakit/core/internal";
import { statOf } from "./paths.js";

/** The temp folder, as commands know it. */
export const TEMP = "/tmp";

/** The entry of the temp folder that a path lies in. */
const tempEntryOf = (path: string): string | undefined => /^\/tmp\/[^/]+/.exec(path)?.[0];

/** The run's own `/tmp`. Commands and file tools see the same one, and none of the machine's sockets. */
export class TempView {
  /** Where it really is. */
  readonly folder: string;
  /** The entries of the machine's `/tmp` that stay in view, since the run needs something in them. */
  readonly kept: ReadonlySet<string>;
  readonly #fs: FileSystem;

  constructor(folder: string, needed: readonly string[]) {
    this.folder = folder;
    const entries = needed
      .flatMap((path) => [path, realPath(path)])
      .flatMap((path) => tempEntryOf(path) ?? []);
    this.kept = new Set(entries.filter((entry) => statOf(entry)));
    this.#fs = {
      ...nodeFileSystem,
      stat: (path) => nodeFileSystem.stat(this.outside(path)),
      readLink: (path) => nodeFileSystem.readLink(this.outside(path)),
    };
  }

  /** Where a path that a command uses is, for a process outside the sandbox. */
  outside(path: string): string {
    const isOurs =
      path === TEMP || (path.startsWith(`${TEMP}/`) && !this.kept.has(tempEntryOf(path) ?? ""));
    return isOurs ? this.folder + path.slice(TEMP.length) : path;
  }

  /** The reverse of `outside`. */
  inside(path: string): string {
    const seen = `${path}/`.startsWith(`${this.folder}/`) && TEMP + path.slice(this.folder.length);
    return seen && this.outside(seen) === path ? seen : path;
  }

  /** Where a path leads for a command, through the links that commands have made. */
  follow(path: string): string {
    return resolveLinks(this.#fs, path);
  }

  /** Copies in the files of the machine's `/tmp` that a text names, such as a log that the user points to. */
  bringIn(text: string, policy: Policy): void {
    for (const path of new Set(text.match(/(?<![\w.])\/tmp\/[\w.@+=,/-]+/g))) {
      const stats = statOf(path);
      const copy = this.outside(path);
      const isPlain =
        stats?.isFile() && stats.size <= LIMITS.mcpMessageBytes && realPath(path) === path;
      if (!isPlain || copy === path || path.startsWith(`${TEMP}/personakit-`) || statOf(copy))
        continue;
      if (this.follow(path) !== path || policy.checkPath(path, "read").verdict !== "allow")
        continue;
      try {
        mkdirSync(dirname(copy), { recursive: true });
        copyFileSync(path, copy, constants.COPYFILE_EXCL);
      } catch {
        // It is another user's, and a command could not read it either.
      }
    }
  }
}
