import { childProcess } from "./programs.js";

/** A process group that does not outlive this process. */
export interface ProcessGroup {
  /** Signals every process of the group. An empty group is no error. */
  kill(signal: NodeJS.Signals): void;
  /** Ends the watchdog. Call it once the group is gone. */
  release(): void;
}

/** Its input closes however this process ends, even by SIGKILL, which no handler would see. */
const WATCHDOG = 'read _; kill -s TERM -- "-$1"; sleep "$2"; kill -s KILL -- "-$1"';

/**
 * Watches the group that `pid` leads, a child started with `detached`. If this process ends first,
 * the group gets SIGTERM, and SIGKILL after `graceSeconds`.
 */
export function watchProcessGroup(pid: number, graceSeconds: number): ProcessGroup {
  const args = ["-c", WATCHDOG, "personakit-watchdog", String(pid), String(graceSeconds)];
  // With no PATH, the shell finds `sleep` in the system's folders and never in a project.
  const watchdog = childProcess().spawn("/bin/sh", args, {
    cwd: "/",
    env: {},
    stdio: ["pipe", "ignore", "ignore"],
    detached: true,
  });
  // Without a shell, `kill` still covers every orderly end.
  watchdog.on("error", () => {});
  return {
    kill(signal) {
      try {
        process.kill(-pid, signal);
      } catch {
        // The group is already empty.
      }
    },
    release: () => void watchdog.kill("SIGKILL"),
  };
}
