import { afterThisProcess, type Watchdog } from "./watchdog.js";

/** A process group that does not outlive this process. */
export interface ProcessGroup {
  /** Signals every process of the group. An empty group is no error. */
  kill(signal: NodeJS.Signals): void;
  /** Stops watching. Call it once the group is gone. */
  release(): void;
}

/** The watchdog's `state` lists all the groups to end. */
const END_GROUPS = `[ -n "$state" ] || exit
for group in $state; do kill -s TERM -- "-$group"; done
sleep "$1"
for group in $state; do kill -s KILL -- "-$group"; done`;

/** Groups with the same grace share one shell, since starting it costs as much as a short command. */
class SharedWatchdog {
  readonly groups = new Set<number>();
  #shell: Watchdog | undefined;

  constructor(readonly graceSeconds: number) {}

  /** Tells the shell of the current groups. One that has died is replaced. */
  update(): void {
    const list = [...this.groups].join(" ");
    if (this.#shell?.tell(list) || !list) return;
    this.#shell = afterThisProcess(END_GROUPS, [String(this.graceSeconds)], list);
  }
}

const watchdogs = new Map<number, SharedWatchdog>();

/**
 * Watches the group that `pid` leads, a child started with `detached`. If this process ends first,
 * the group gets SIGTERM, and SIGKILL after `graceSeconds`.
 */
export function watchProcessGroup(pid: number, graceSeconds: number): ProcessGroup {
  const watchdog = watchdogs.get(graceSeconds) ?? new SharedWatchdog(graceSeconds);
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
