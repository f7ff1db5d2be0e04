import { randomBytes } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterThisProcess, realPath } from "@personakit/core/internal";
import { SetAside } from "./files/set-aside.js";
import type { Env } from "./shims/context.js";

/**
 * `absent` lists the forbidden paths that were missing when a command began, each after the test
 * (`-e` or `-L`) that it must not pass. If this process is
 * killed before its sweep, the script does that part of it, once the commands have died too.
 */
const CLEAN_UP = `
if [ "$state" ]; then
  sleep 0.2
  while IFS= read -r line; do
    path=\${line#* }
    [ "\${line%% *}" "$path" ] || [ -L "$path" ] || continue
    [ "$(cd "\${path%/*}" && pwd -P)" = "\${path%/*}" ] && mkdir -p "$2/0\${path%/*}" && mv "$path" "$2/0$path"
  done < "$1/absent"
fi
for try in 1 2 3; do rm -rf "$1" && break; chmod -R u+rwx "$1"; sleep 0.0$try; done`;

/** All that one run keeps outside the checkout. It goes when the run ends, however that happens. */
export class RunFolder {
  readonly path: string;
  readonly aside: SetAside;
  /** When the run began, in milliseconds. */
  readonly madeAt = Date.now();
  readonly #watchdog;
  #absent = "";
  #count = 0;

  constructor(env: Env) {
    this.path = join(
      realPath(env.TMPDIR || tmpdir()),
      `personakit-${randomBytes(5).toString("hex")}`,
    );
    this.aside = new SetAside(env, this.path);
    this.#watchdog = afterThisProcess(CLEAN_UP, [this.path, this.aside.folder]);
    // Only now, so that there is no moment at which a kill would leave it behind.
    mkdirSync(this.path, { mode: 0o700 });
  }

  /** A folder in it, made if it is missing. */
  subfolder(name: string): string {
    mkdirSync(join(this.path, name), { recursive: true });
    return join(this.path, name);
  }

  /** A path in it that nothing has yet. */
  newPath(kind: string): string {
    return join(this.path, `${kind}-${this.#count++}`);
  }

  /** Names the missing paths that must not be left behind if this process is killed now, and those that must not be links. */
  watchAbsent(paths: readonly string[], links: readonly string[] = []): void {
    const lines = [...links.map((path) => `-L ${path}`), ...paths.map((path) => `-e ${path}`)];
    const text = lines.map((line) => (line.includes("\n") ? "" : `${line}\n`)).join("");
    if (text && text !== this.#absent) {
      writeFileSync(join(this.path, "absent"), text);
      this.#absent = text;
    }
    this.#watchdog.tell(text && "running");
  }

  remove(): Promise<void> {
    this.watchAbsent([]);
    return this.#watchdog.run();
  }
}
