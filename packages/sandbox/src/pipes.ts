import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { constants, mkdirSync, openSync, rmSync, writeFileSync } from "node:fs";
import { Socket } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterThisProcess } from "@personakit/core/internal";

/** One `mkfifo` makes this many. */
const BATCH = 32;
const unused: { read: number; write: number }[] = [];

/**
 * Makes a real pipe for a command's output. Node's own are sockets, which a program cannot open as
 * `/dev/stderr`. The caller closes the `descriptor` once the command has started.
 */
export function openPipe(): { reader: Socket; descriptor: number } {
  const pipe = unused.pop();
  if (pipe)
    return { reader: new Socket({ fd: pipe.read, writable: false }), descriptor: pipe.write };
  const folder = join(tmpdir(), `personakit-${randomBytes(5).toString("hex")}`);
  // A kill skips `finally`, and `mkfifo` may then still be at work.
  const watchdog = afterThisProcess('rm -rf "$1" || { sleep 0.1; rm -rf "$1"; }', [folder]);
  mkdirSync(folder, { mode: 0o700 });
  try {
    const paths = Array.from({ length: BATCH }, (_, at) => join(folder, String(at)));
    execFileSync("/bin/sh", ["-c", 'command -p mkfifo "$@"', "mkfifo", ...paths], { env: {} });
    for (const path of paths) {
      const read = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
      unused.push({ read, write: openSync(path, constants.O_WRONLY) });
    }
  } finally {
    rmSync(folder, { recursive: true });
    void watchdog.run();
  }
  return openPipe();
}

/** A file without a name that holds a command's input, so that `/dev/stdin` opens. The caller closes it. */
export function openInput(text: string): number {
  const path = join(tmpdir(), `personakit-${randomBytes(5).toString("hex")}`);
  try {
    writeFileSync(path, text, { mode: 0o600, flag: "wx" });
    return openSync(path, "r");
  } finally {
    rmSync(path, { force: true });
  }
}
