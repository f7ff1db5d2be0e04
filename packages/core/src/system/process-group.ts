import type { Socket } from "node:net";
import { childProcess } from "./programs.js";

/** A process group that does not outlive this process. */
export interface ProcessGroup {
  /** Signals every process of the group. An empty group is no error. */
  kill(signal: NodeJS.Signals): void;
  /** Stops watching. Call it once the group is gone. */
  release(): void;
}

/**
 * Its second argument, and then each line of its input, lists all the groups to end. That input
 * closes however this process ends, even by SIGKILL, which no handler would see.
 */
const WATCHDOG = `groups=$2
while read -r line; do groups=$line; done
[ -n "$groups" ] || exit
for group in $groups; do kill -s TERM -- "-$group"; done
sleep "$1"
for group in $groups; do kill -s KILL -- "-$group"; done`;

/** Groups with the same grace share one shell, since starting it costs as much as a short command. */
class Watchdog {
  readonly groups = new Set<number>();
  #input: Socket | undefined;

  constructor(readonly graceSeconds: number) {}

  /** Tells the shell of the current groups. One that has died is replaced. */
  update(): void {
    const list = [...this.groups].join(" ");
    if (this.#input) this.#input.write(`${list}\n`);
    else if (list) this.#input = this.#start(list);
  }

  #start(list: string): Socket | undefined {
    const args = ["-c", WATCHDOG, "personakit-watchdog", String(this.graceSeconds), list];
    // With no PATH, the shell finds `sleep` in the system's folders and never in a project.
    const shell = childProcess().spawn("/bin/sh", args, {
      cwd: "/",
      env: {},
      stdio: ["pipe", "ignore", "ignore"],
      detached: true,
    });
    const forget = (): void => {
      this.#input = undefined;
    };
    // Without a shell, `kill` still covers every orderly end.
    shell.on("error", forget).on("exit", forget).unref();
    return (shell.stdin as Socket | undefined)?.on("error", () => {}).unref();
  }
}

const watchdogs = new Map<number, Watchdog>();

/**
 * Watches the group that `pid` leads, a child started with `detached`. If this process ends first,
 * the group gets SIGTERM, and SIGKILL after `graceSeconds`.
 */
export function watchProcessGroup(pid: number, graceSeconds: number): ProcessGroup {
  const watchdog = watchdogs.get(graceSeconds) ?? new Watchdog(graceSeconds);
  watchdogs.set(graceSeconds, watchdog);
  watchdog.groups.add(pid);
  watchdog.update();
  return {
    kill(signal) {
      try {
        process.kill(-pid, signal);
      } catch {
        // The group is already empty.
      }
    },
    release() {
      if (watchdog.groups.delete(pid)) watchdog.update();
    },
  };
}
