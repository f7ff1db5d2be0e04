import { spawn } from "node:child_process";
import { once } from "node:events";
import { constants } from "node:os";
import { createInterface } from "node:readline";
import { PassThrough, type Readable, type Writable } from "node:stream";
import { type Launch, PersonaError } from "@personakit/core";
import { watchProcessGroup } from "@personakit/core/internal";
import type { Fields } from "./relay.js";

/** Where a host's program starts. */
export interface Place {
  readonly cwd: string;
  readonly env: Launch["env"];
}

/** How a headless host starts. */
export interface StartOptions extends Partial<Place> {
  /** Its output is not JSON lines: the caller reads `stdout`, and there are no `events`. */
  readonly raw?: boolean;
  /** How long it has to end by itself once it is stopped. Two seconds by default. */
  readonly graceMs?: number;
}

/** A headless host. */
export interface HostProcess {
  readonly stdin: Writable;
  /** Only for a `raw` start. */
  readonly stdout: Readable;
  /** The JSON objects that it prints, one a line. Other lines count as its error output. */
  readonly events: AsyncIterable<Fields>;
  /** Resolves once it has ended with status 0. Otherwise it rejects, with its last error output. */
  succeeded(): Promise<void>;
  /** Ends it and all of its process group. */
  stop(): Promise<void>;
}

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
const GRACE_MS = 2000;
const KEPT_OUTPUT = 2000;

/** Starts a host in a process group that does not outlive this process. */
export function startHost(
  title: string,
  program: string,
  args: readonly string[],
  { cwd, env }: Place,
  { raw = false, graceMs = GRACE_MS }: StartOptions = {},
): HostProcess {
  const child = spawn(program, args, { cwd, env, detached: true });
  const group = child.pid === undefined ? undefined : watchProcessGroup(child.pid, 1);
  let said = "";
  const note = (text: string): void => {
    said = (said + text).slice(-KEPT_OUTPUT);
  };
  child.stderr.setEncoding("utf8").on("data", note);
  // A broken pipe means that it is going, and `ended` reports that.
  child.stdin.on("error", () => {});
  const input = raw ? new PassThrough() : child.stdout;
  const reader = createInterface({ input, crlfDelay: Infinity });
  const lines = reader[Symbol.asyncIterator]();
  const ended = new Promise<string | undefined>((resolve) => {
    const end = (code: number | null, signal: string | null): void => {
      reader.close();
      resolve(code === 0 ? undefined : (signal ?? `status ${code}`));
    };
    child.once("error", (error) => end(null, error.message)).once("close", end);
    // A process that it left behind may hold its streams open.
    child.once("exit", (code, signal) => setTimeout(end, 500, code, signal).unref());
  });

  async function* events(): AsyncGenerator<Fields> {
    for await (const line of lines) {
      const event = parseObject(line);
      if (event) yield event;
      else note(`${line}\n`);
    }
  }
  let stopped: Promise<void> | undefined;
  async function stop(): Promise<void> {
    // A server may put off its exit for as long as its client is connected.
    child.stdin.destroy();
    group?.kill("SIGTERM");
    const timer = setTimeout(() => group?.kill("SIGKILL"), graceMs);
    await ended;
    clearTimeout(timer);
    group?.kill("SIGKILL");
    group?.release();
  }
  return {
    stdin: child.stdin,
    stdout: child.stdout,
    events: events(),
    async succeeded() {
      const how = await ended;
      if (how) throw PersonaError.of("host-failed", `${title} failed (${how}). ${said.trim()}`);
    },
    stop: () => (stopped ??= stop()),
  };
}

/** Gives a host this terminal until it ends, and resolves to its exit status. */
export async function runInTerminal(
  program: string,
  args: readonly string[],
  { cwd, env }: Place,
): Promise<number> {
  const child = spawn(program, args, { cwd, env, stdio: "inherit" });
  const forward = (signal: NodeJS.Signals): boolean => child.kill(signal);
  for (const signal of SIGNALS) process.on(signal, forward);
  const [code, signal] = await once(child, "exit").finally(() => {
    for (const signal of SIGNALS) process.off(signal, forward);
  });
  return code ?? 128 + constants.signals[signal as NodeJS.Signals];
}

function parseObject(line: string): Fields | undefined {
  try {
    return line.startsWith("{") ? JSON.parse(line) : undefined;
  } catch {
    return undefined;
  }
}
