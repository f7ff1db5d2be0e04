import type { Socket } from "node:net";
import { childProcess } from "./programs.js";

/** A shell script that waits for this process to end. */
export interface Watchdog {
  /** Replaces the script's `$state`, which is one line. False when the shell is gone. */
  tell(state: string): boolean;
  /** Runs the script now, and resolves when it is over. */
  run(): Promise<void>;
}

/** Its input closes however this process ends, even by SIGKILL, which no handler would see. */
const WAIT = "state=$1; shift; while read -r line; do state=$line; done";

/** Runs a script of `sh` with these arguments once this process has ended. */
export function afterThisProcess(script: string, args: readonly string[], state = ""): Watchdog {
  const words = ["-c", `${WAIT}\n${script}`, "personakit-watchdog", state, ...args];
  // With no PATH, the shell finds programs in the system's folders and never in a project.
  const shell = childProcess().spawn("/bin/sh", words, {
    cwd: "/",
    env: {},
    stdio: ["pipe", "ignore", "ignore"],
    detached: true,
  });
  let isGone = false;
  const ended = new Promise<void>((resolve) => {
    const end = (): void => {
      isGone = true;
      resolve();
    };
    shell.on("error", end).on("exit", end).unref();
  });
  const input = (shell.stdin as Socket | undefined)?.on("error", () => {}).unref();
  return {
    tell(line) {
      if (!isGone) input?.write(`${line}\n`);
      return !isGone;
    },
    run() {
      shell.ref();
      input?.end();
      return ended;
    },
  };
}
