import { spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, openSync } from "node:fs";
import { open } from "node:fs/promises";
import type { Launch } from "@personakit/core";
import { findProgram, watchProcessGroup } from "@personakit/core/internal";

/** Where and how a script runs. */
export interface ShellOptions {
  /** The project root. A shell that the project supplies is not used. */
  readonly root: string;
  readonly cwd: string;
  readonly env: Launch["env"];
  readonly signal: AbortSignal;
  /** The output goes to this path plus `.stdout` and `.stderr`. */
  readonly log: string;
}

const TAIL_BYTES = 2000;
/** Holds a script back until its group is watched. It shares line 1, which keeps line numbers right. */
const AWAIT_START = "read -r _ || exit; exec </dev/null; ";

/** Runs a script with `sh -c`, and throws unless it exits with 0. Its process group ends with it. */
export async function runShell(script: string, options: ShellOptions): Promise<void> {
  const { root, cwd, env, signal, log } = options;
  signal.throwIfAborted();
  const shell = findProgram("sh", { root, env });
  if (!shell) throw new Error("PATH has no sh outside the project. Add its folder to PATH.");
  const logs = [`${log}.stdout`, `${log}.stderr`];
  const outputs = logs.map((path) => openSync(path, "w"));
  let ending: unknown[];
  try {
    const child = spawn(shell, ["-c", AWAIT_START + script], {
      argv0: "sh",
      cwd,
      env,
      detached: true,
      stdio: ["pipe", ...outputs],
    });
    const group = child.pid === undefined ? undefined : watchProcessGroup(child.pid, 0);
    // A shell that has already ended says why in its exit status.
    child.stdin?.on("error", () => {}).end("\n");
    const kill = () => group?.kill("SIGKILL");
    signal.addEventListener("abort", kill);
    ending = await once(child, "exit").finally(() => {
      signal.removeEventListener("abort", kill);
      kill();
      group?.release();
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
