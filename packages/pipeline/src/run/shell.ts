import { spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, openSync } from "node:fs";
import { open } from "node:fs/promises";
import type { Launch } from "@personakit/core";

/** Where and how a script runs. */
export interface ShellOptions {
  readonly cwd: string;
  readonly env: Launch["env"];
  readonly signal: AbortSignal;
  /** The output goes to this path plus `.stdout` and `.stderr`. */
  readonly log: string;
}

const TAIL_BYTES = 2000;
/** The pipe on descriptor 3 closes with this process, so the group ends even after `kill -9`. */
const WITH_WATCHDOG = '(read -r _ <&3; kill -s KILL 0) & exec sh -c "$1" 3<&-';

/** Runs a script with `sh -c`, and throws unless it exits with 0. Its process group ends with it. */
export async function runShell(script: string, options: ShellOptions): Promise<void> {
  const { cwd, env, signal, log } = options;
  signal.throwIfAborted();
  const logs = [`${log}.stdout`, `${log}.stderr`];
  const outputs = logs.map((path) => openSync(path, "w"));
  let ending: unknown[];
  try {
    const child = spawn("sh", ["-c", WITH_WATCHDOG, "sh", script], {
      cwd,
      env,
      detached: true,
      stdio: ["ignore", ...outputs, "pipe"],
    });
    const kill = (): void => killGroup(child.pid);
    signal.addEventListener("abort", kill);
    ending = await once(child, "exit").finally(() => {
      signal.removeEventListener("abort", kill);
      kill();
      child.stdio[3]?.destroy();
    });
  } finally {
    for (const output of outputs) closeSync(output);
  }
  signal.throwIfAborted();
  const [status, killedBy] = ending;
  if (status === 0) return;
  const said = (await Promise.all(logs.map(tailOf))).filter(Boolean);
  const how = killedBy ? `was ended by ${killedBy}` : `exited with status ${status}`;
  throw new Error([`The command ${how}.`, ...said].join("\n"));
}

function killGroup(pid: number | undefined): void {
  try {
    if (pid) process.kill(-pid, "SIGKILL");
  } catch {
    // The group has already ended.
  }
}

async function tailOf(path: string): Promise<string> {
  const file = await open(path);
  try {
    const position = Math.max(0, (await file.stat()).size - TAIL_BYTES);
    const { buffer, bytesRead } = await file.read({ buffer: Buffer.alloc(TAIL_BYTES), position });
    return buffer.toString("utf8", 0, bytesRead).trim();
  } finally {
    await file.close();
  }
}
