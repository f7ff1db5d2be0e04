import type { Readable, Writable } from "node:stream";
import { type Diagnostic, PersonaError, type Policy } from "@personakit/core";
import { Gateway } from "./gateway/gateway.js";
import { assertServerName } from "./gateway/tool-catalog.js";
import { BackPressure } from "./stdio/back-pressure.js";
import { LineReader } from "./stdio/line-reader.js";
import { type ServerCommand, startServer } from "./stdio/server-process.js";
import { waitAtMost } from "./wait.js";

/** Options of `serveStdio`. */
export interface ServeStdioOptions {
  readonly policy: Policy;
  /** The server's name in rules, which match `mcp__NAME__tool`. */
  readonly name: string;
  readonly server: ServerCommand;
  /** The client's messages. Defaults to stdin, and then SIGINT, SIGTERM and SIGHUP also end the session. */
  readonly input?: Readable;
  /** Defaults to stdout. */
  readonly output?: Writable;
  /** Called for faults that the session survives, such as noise on the server's stdout. */
  readonly onWarning?: (warning: Diagnostic) => void;
}

/** How long the requests of a client that has closed its end may still take. */
const LAST_ANSWERS_MS = 10_000;
const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/**
 * Starts an MCP server and stands between it and one client, holding every message to a policy.
 * Resolves when the client closes. Rejects with a `PersonaError` when the server cannot start or
 * dies. Either way, the server and its children are gone by then.
 */
export async function serveStdio(options: ServeStdioOptions): Promise<void> {
  const { policy, name, onWarning, input = process.stdin, output = process.stdout } = options;
  assertServerName(name);
  const server = await startServer(name, options.server);
  const pressure = new BackPressure();
  const gateway = new Gateway({
    policy,
    name,
    onWarning,
    toClient: pressure.sender(output, [input, server.stdout]),
    toServer: pressure.sender(server.stdin, [input]),
  });
  const fromServer = new LineReader(gateway.upstream);
  server.stdout.on("data", (chunk) => fromServer.push(chunk)).on("end", () => fromServer.end());

  const fromClient = new LineReader(gateway);
  const onData = (chunk: Buffer | string): void =>
    fromClient.push(typeof chunk === "string" ? Buffer.from(chunk) : chunk);
  let hasEnded = false;
  let leave = (): void => {};
  const left = new Promise<undefined>((resolve) => {
    leave = () => resolve(undefined);
  });
  const onEnd = (): void => {
    if (hasEnded) return;
    hasEnded = true;
    fromClient.end();
    waitAtMost(LAST_ANSWERS_MS, Promise.race([gateway.idle(), left])).then(leave);
  };
  const signals = input === process.stdin ? SIGNALS : [];
  for (const signal of signals) process.on(signal, leave);
  // The error listeners stay, because a write that is under way can still fail.
  output.on("error", leave).on("close", leave);
  input.on("error", leave).on("end", onEnd).on("close", onEnd).on("data", onData).resume();
  if (!input.readable) onEnd();

  const status = await Promise.race([server.exited, left]);
  leave();
  await server.stop();
  const reason =
    status === undefined
      ? "The gateway is closing."
      : `The server ${name} exited with ${typeof status === "number" ? "code " : ""}${status}. Its stderr may say why.`;
  gateway.close(reason);
  input.off("data", onData).off("end", onEnd).off("close", onEnd).pause();
  output.off("close", leave);
  for (const signal of signals) process.off(signal, leave);
  if (status !== undefined) throw PersonaError.of("server-exit", reason);
}
