import type { Readable, Writable } from "node:stream";
import { PersonaError } from "@personakit/core";
import { Sessions } from "./gateway/create-gateway.js";
import type { Gateway, GatewayOptions, ServerConfig } from "./gateway/types.js";
import { pacedSender } from "./stdio/back-pressure.js";
import { LineReader } from "./stdio/line-reader.js";
import { waitAtMost } from "./wait.js";

/** Where the client is. */
export interface StdioStreams {
  /** The client's messages. Defaults to stdin, and then SIGINT, SIGTERM and SIGHUP also end the session. */
  readonly input?: Readable;
  /** Defaults to stdout. */
  readonly output?: Writable;
}

/** Options of `serveStdio` for one server, whose tools keep their own names. */
export interface ServeStdioOptions extends Omit<GatewayOptions, "servers">, StdioStreams {
  /** The server's name in rules, which match `mcp__NAME__tool`. */
  readonly name: string;
  readonly server: ServerConfig;
}

/** How long the requests of a client that has closed its end may still take. */
const LAST_ANSWERS_MS = 10_000;
const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/**
 * Serves one client over stdio, and passes results on as bytes. Resolves when the client closes.
 * Given `name` and `server`, it rejects with a `PersonaError` when that server cannot start.
 * Either way, the servers and their children are gone by then.
 */
export async function serveStdio(
  source: Gateway | (GatewayOptions & StdioStreams) | ServeStdioOptions,
  streams: StdioStreams = "connect" in source ? {} : source,
): Promise<void> {
  const { input = process.stdin, output = process.stdout } = streams;
  const gateway = sessionsOf(source);
  let fault: PersonaError | undefined;
  let leave = (): void => {};
  const left = new Promise<void>((resolve) => {
    leave = () => resolve();
  });
  const onFault = (code: string, reason: string, hasRun: boolean): boolean => {
    if (hasRun) return false;
    fault = PersonaError.of(code, reason);
    leave();
    return true;
  };
  const sources = [input];
  const session = gateway.open(
    {
      send: pacedSender(output, sources),
      onSource: (stream) => sources.push(stream),
      ...("server" in source && { ownNames: true, onFault }),
    },
    leave,
  );

  const reader = new LineReader(session);
  const onData = (chunk: Buffer | string): void =>
    reader.push(typeof chunk === "string" ? Buffer.from(chunk) : chunk);
  let hasEnded = false;
  const onEnd = (): void => {
    if (hasEnded) return;
    hasEnded = true;
    reader.end();
    const answered = Promise.all([session.servers.started(), session.client.idle()]);
    waitAtMost(LAST_ANSWERS_MS, Promise.race([answered, left])).then(leave);
  };
  const signals = input === process.stdin ? SIGNALS : [];
  for (const signal of signals) process.on(signal, leave);
  // The error listeners stay, because a write that is under way can still fail.
  output.on("error", leave).on("close", leave);
  input.on("error", leave).on("end", onEnd).on("close", onEnd).on("data", onData).resume();
  if (!input.readable) onEnd();

  await left;
  await gateway.end(session);
  input.off("data", onData).off("end", onEnd).off("close", onEnd).pause();
  output.off("close", leave);
  for (const signal of signals) process.off(signal, leave);
  if (fault) throw fault;
}

function sessionsOf(source: Gateway | GatewayOptions | ServeStdioOptions): Sessions {
  if (source instanceof Sessions) return source;
  if ("connect" in source) throw new TypeError("serveStdio takes a gateway from createGateway.");
  if ("servers" in source) return new Sessions(source);
  return new Sessions({ ...source, servers: { [source.name]: source.server } });
}
