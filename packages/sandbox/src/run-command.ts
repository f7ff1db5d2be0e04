import { spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, openSync } from "node:fs";
import type { Socket } from "node:net";
import type { Writable } from "node:stream";
import { setTimeout } from "node:timers/promises";
import { LIMITS } from "@personakit/core";
import { type Block, formatBlocks } from "./block.js";
import type { Prepared } from "./commands.js";
import { EXPLAINED_BYTES } from "./explain-output.js";
import { openInput, openPipe } from "./pipes.js";
import { AWAIT_START, runLogged, statusOf } from "./run-logged.js";
import type { Env } from "./shims/context.js";

/** Options of a sandbox's `run`. */
export interface RunOptions {
  /** Defaults to the launch's. */
  readonly cwd?: string | undefined;
  /** Before secrets are withheld. Defaults to the launch's. */
  readonly env?: Env | undefined;
  /** The command's standard input. */
  readonly input?: string | undefined;
  /** Runs it outside the sandbox, with only secret variables withheld. Never for a command that a model can shape. */
  readonly outside?: boolean | undefined;
  /** It is not the line that the policy decided last, so a yes to that line does not cover it. */
  readonly unapproved?: boolean | undefined;
  /** Kills the command, and what it has started. */
  readonly signal?: AbortSignal | undefined;
  /** Gives the command this process's standard streams, in place of collecting its output. */
  readonly inherit?: boolean | undefined;
  /**
   * For a line of bash: its output goes to this path plus `.stdout` and `.stderr`, and the result has
   * only the end. It has no input, and its process group ends with it.
   */
  readonly log?: string | undefined;
}

/** How a command ended. */
export interface RunResult {
  /** As a shell gives it: 128 and the signal's number after a signal. */
  readonly status: number;
  readonly stdout: string;
  /** It ends with a line for each block. */
  readonly stderr: string;
  readonly blocks: readonly Block[];
}

/** A server that a command leaves behind keeps its output open. */
const LINGER_MS = 50;

/** The words that start a command, which may be a line of bash. */
export function wordsOf(
  command: string | readonly string[],
  bash: string,
  { log }: RunOptions,
): readonly string[] {
  if (typeof command !== "string") return command;
  return [bash, "--norc", "-c", log === undefined ? command : AWAIT_START + command];
}

/** Runs a prepared command to its end. */
export async function runCommand(
  prepared: Prepared,
  cwd: string,
  { signal, inherit, input, log }: RunOptions,
): Promise<RunResult> {
  if (log !== undefined) return runLogged(prepared, cwd, { log, signal });
  const [program = "", ...args] = prepared.argv;
  const argsFile = prepared.argsFile ? openSync(prepared.argsFile, "r") : "ignore";
  const outPipe = inherit && process.stdout.isTTY ? undefined : openPipe();
  // Errors always pass through us, so that they can be explained.
  const errorPipe = openPipe();
  const pipes = outPipe ? [outPipe, errorPipe] : [errorPipe];
  const inputFile = input === undefined ? "ignore" : openInput(input);
  const child = spawn(program, args, {
    cwd,
    env: prepared.env,
    // In a session of its own, it can be killed with all that it starts.
    detached: !inherit,
    stdio: [
      inherit ? "inherit" : inputFile,
      outPipe?.descriptor ?? "inherit",
      errorPipe.descriptor,
      "ignore",
      argsFile,
    ],
  });
  for (const file of [argsFile, inputFile]) if (typeof file === "number") closeSync(file);
  for (const { descriptor } of pipes) closeSync(descriptor);
  const stdout = collect(outPipe?.reader, inherit ? process.stdout : undefined);
  const stderr = collect(errorPipe.reader, inherit ? process.stderr : undefined);
  const kill = (): void => {
    try {
      if (inherit) child.kill("SIGKILL");
      else if (child.pid) process.kill(-child.pid, "SIGKILL");
    } catch {
      // It has just ended.
    }
  };
  signal?.addEventListener("abort", kill);
  if (signal?.aborted) kill();
  const closed = Promise.allSettled(pipes.map(({ reader }) => once(reader, "close")));
  let status = 127;
  let failure = "";
  try {
    const [code, killedBy] = await once(child, "exit");
    status = statusOf(code, killedBy);
    await Promise.race([closed, setTimeout(LINGER_MS, 0, { ref: false })]);
  } catch (error) {
    failure = `${program} cannot be started: ${(error as NodeJS.ErrnoException).code}\n`;
  } finally {
    signal?.removeEventListener("abort", kill);
  }
  const [out, errors] = [stdout(), stderr()];
  const half = EXPLAINED_BYTES / 2;
  const blocks = await prepared.finish(`${out.slice(-half)}\n${errors.slice(-half)}`, status !== 0);
  const notes = failure + formatBlocks(blocks);
  if (!inherit) return { status, stdout: out, stderr: errors + notes, blocks };
  process.stderr.write(notes);
  return { status, stdout: "", stderr: "", blocks };
}

/** Keeps the end of a stream, and passes it on. The result stops the keeping and gives the text. */
function collect(stream: Socket | undefined, onward: Writable | undefined): () => string {
  const limit = onward ? EXPLAINED_BYTES : LIMITS.mcpMessageBytes;
  const chunks: Buffer[] = [];
  let size = 0;
  const keep = (chunk: Buffer): void => {
    chunks.push(chunk);
    size += chunk.length;
    while (size - (chunks[0]?.length ?? 0) >= limit) size -= chunks.shift()?.length ?? 0;
  };
  stream?.on("data", keep);
  // When our own reader goes, as `head` does, the command is to find its pipe broken.
  if (onward) stream?.pipe(onward, { end: false }).once("error", () => stream.destroy());
  return () => {
    stream?.off("data", keep).resume().unref();
    return Buffer.concat(chunks).toString();
  };
}
