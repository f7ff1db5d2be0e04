import { readFileSync } from "node:fs";
import { realPath } from "@personakit/core/internal";
import { statOf } from "../files/paths.js";
import type { Mount } from "../mount.js";

/** Closes the sockets of the user's programs, which a read-only mount would leave open. */
export class UsersSockets {
  readonly #isInView: (path: string) => boolean;
  #older: ReadonlySet<string>;

  constructor(isInView: (path: string) => boolean) {
    this.#isInView = isInView;
    this.#older = new Set(listeningSockets());
  }

  /**
   * The mounts for one command, since sockets come and go during a run. A new one is the run's own
   * where its commands could have made it.
   */
  cover(couldBeOwn: (path: string) => boolean): Mount[] {
    const paths = listeningSockets().filter(this.#isInView);
    this.#older = new Set(paths.filter((path) => this.#older.has(path)));
    return paths
      .filter((path) => this.#older.has(path) || !couldBeOwn(path))
      .map((path) => ({ path, kind: "read-only", source: "/dev/null" }));
  }
}

function listeningSockets(): string[] {
  const paths = readFileSync("/proc/net/unix", "utf8").match(
    /(?<=^\S+ \S+ \S+ 00010000 \S+ \S+ +\d+ )\/.*$/gm,
  );
  return [...new Set(paths)].map(realPath).filter((path) => statOf(path)?.isSocket());
}
