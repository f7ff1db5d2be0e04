import { spawn } from "node:child_process";
import { once } from "node:events";
import type { Readable, Writable } from "node:stream";
import { type Persona, PersonaError } from "@personakit/core";
import { watchProcessGroup } from "@personakit/core/internal";
import type { Environment } from "../config/expand-variables.js";
import { waitAtMost } from "../wait.js";

/** How to start an MCP server that speaks over stdio. No shell is involved. */
export interface ServerCommand {
  readonly command: string;
  readonly args?: readonly string[];
  /** Added to this process's environment. A variable that is `undefined` is taken out of it. */
  readonly env?: Environment;
  /** More changes of that kind, for the persona in force when a session starts. `env` wins. */
  readonly personaEnv?: (persona: Persona) => Environment;
  readonly cwd?: string;
}

/** A running server, with everything that it has started. */
export interface ServerProcess {
  readonly stdin: Writable;
  readonly stdout: Readable;
  /** Its exit code, or the signal that ended it. */
  readonly exited: Promise<number | string>;
  /** Closes its input, then sends SIGTERM, then SIGKILL. */
  stop(): Promise<void>;
}

const GRACE_MS = 700;

/** Starts a server in its own process group, which also holds the real server behind an `npx`. */
export async function startServer(name: string, server: ServerCommand): Promise<ServerProcess> {
  const child = await launch(name, server);
  const group = watchProcessGroup(Number(child.pid), 1);
  // A broken pipe means that the server is going, and `exited` reports that.
  child.stdin.on("error", () => {});

  const exited = new Promise<number | string>((resolve) =>
    child.once("exit", (code, signal) => resolve(code ?? String(signal))),
  );
  const closed = new Promise((resolve) => child.once("close", resolve));

  async function stop(): Promise<void> {
    child.stdin.end();
    await waitAtMost(GRACE_MS, exited);
    group.kill("SIGTERM");
    await waitAtMost(GRACE_MS, closed);
    group.kill("SIGKILL");
    await waitAtMost(GRACE_MS, closed);
    child.stdout.destroy();
    group.release();
  }
  return { stdin: child.stdin, stdout: child.stdout, exited, stop };
}

async function launch(name: string, { command, args = [], env, cwd }: ServerCommand) {
  try {
    const child = spawn(command, args, {
      cwd,
      env: { ...process.env, ...env },
      stdio: ["pipe", "pipe", "inherit"],
      detached: true,
    });
    await once(child, "spawn");
    return child;
  } catch (error) {
    const folder = cwd === undefined ? "" : `, and that the folder ${JSON.stringify(cwd)} exists`;
    const message = `The server ${name} could not start (${(error as NodeJS.ErrnoException).code}). Check that ${JSON.stringify(command)} is an executable program, with its arguments given separately${folder}.`;
    throw PersonaError.of("server-start", message);
  }
}
