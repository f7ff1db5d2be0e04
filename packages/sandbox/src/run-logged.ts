import { spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, openSync } from "node:fs";
import { open } from "node:fs/promises";
import { constants } from "node:os";
import { watchProcessGroup } from "@personakit/core/internal";
import { formatBlocks } from "./block.js";
import type { Prepared } from "./commands.js";
import { EXPLAINED_BYTES } from "./explain-output.js";
import type { RunResult } from "./run-command.js";

/** Holds a script back until its group is watched. It shares line 1, which keeps line numbers right. */
export const AWAIT_START = "read -r _ || exit; exec </dev/null; ";

/** An exit status as a shell gives it. */
export const statusOf = (code: number | null, killedBy: NodeJS.Signals): number =>
  code ?? 128 + constants.signals[killedBy];

/**
 * Runs a prepared script that begins with `AWAIT_START`, with its output in files. Its process group
 * ends with it, and with this process.
 */
export async function runLogged(
  prepared: Prepared,
  cwd: string,
  { log, signal }: { log: string; signal?: AbortSignal | undefined },
): Promise<RunResult> {
  const [program = "", ...args] = prepared.argv;
  const logs = [`${log}.stdout`, `${log}.stderr`];
  const outputs = logs.map((path) => openSync(path, "w"));
  const argsFile = prepared.argsFile ? [openSync(prepared.argsFile, "r")] : [];
  let status: number;
  try {
    const child = spawn(program, args, {
      cwd,
      env: prepared.env,
      detached: true,
      stdio: ["pipe", ...outputs, "ignore", ...argsFile],
    });
    const group = child.pid === undefined ? undefined : watchProcessGroup(child.pid, 0);
    // A shell that has already ended says why in its exit status.
    child.stdin?.on("error", () => {}).end(signal?.aborted ? "" : "\n");
    const kill = () => group?.kill("SIGKILL");
    signal?.addEventListener("abort", kill);
    const [code, killedBy] = await once(child, "exit").finally(() => {
      signal?.removeEventListener("abort", kill);
      kill();
      group?.release();
    });
    status = statusOf(code, killedBy);
  } finally {
    for (const file of [...outputs, ...argsFile]) closeSync(file);
  }
  const [stdout = "", errors = ""] = await Promise.all(logs.map(tailOf));
  const blocks = await prepared.finish(`${stdout}\n${errors}`, status !== 0);
  return { status, stdout, stderr: errors + formatBlocks(blocks), blocks };
}

async function tailOf(path: string): Promise<string> {
  const file = await open(path);
  try {
    const { size } = await file.stat();
    const buffer = Buffer.alloc(Math.min(size, EXPLAINED_BYTES / 2));
    const { bytesRead } = await file.read({ buffer, position: size - buffer.length });
    return buffer.toString("utf8", 0, bytesRead);
  } finally {
    await file.close();
  }
}
