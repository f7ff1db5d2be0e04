import { spawnSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { afterThisProcess } from "@personakit/core/internal";

const MARK = "PERSONAKIT_SANDBOX";
/** The brackets keep `awk` from finding itself. */
const LIST = `/bin/ps axeww -o pid= -o command= | LC_ALL=C awk "/${MARK}[=]$1/ { print \\$1 }"`;
/** A process may start another between the listing and the signal. */
const END = `for try in 1 2 3 4 5 6 7 8 9 10; do
  pids=$(${LIST}); [ -n "$pids" ] || break
  kill -s KILL $pids
done`;

/** Knows a run's processes by a variable that they inherit, and ends them however this process ends. */
export class Processes {
  readonly #id = randomBytes(16).toString("hex");
  readonly #watchdog = afterThisProcess(END, [this.#id]);
  /** For each command. */
  readonly env = { [MARK]: this.#id };

  /** Whether any is there. When that cannot be told, it may be. */
  get exist(): boolean {
    const { stdout, stderr, status } = spawnSync("/bin/sh", ["-c", LIST, "sh", this.#id], {
      env: {},
      cwd: "/",
    });
    return status !== 0 || stdout.length + stderr.length > 0;
  }

  end(): Promise<void> {
    return this.#watchdog.run();
  }
}
