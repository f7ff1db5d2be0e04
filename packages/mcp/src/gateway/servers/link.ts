import type { Readable } from "node:stream";
import type { JSONRPCMessage, Transport } from "@modelcontextprotocol/server";
import { RequestStreams } from "../../http/request-streams.js";
import type { Era } from "../../protocol/eras.js";
import { heapRoom, NO_ROOM } from "../../protocol/heap-room.js";
import { LARGE_BYTES } from "../../protocol/message-bytes.js";
import { CANCELLED, type Message, parseLine, type Send, toLine } from "../../protocol/messages.js";
import { peek } from "../../protocol/peek.js";
import { LineReader, type Receiver } from "../../stdio/line-reader.js";
import { LineWriter } from "../../stdio/line-writer.js";
import { type ServerCommand, startServer } from "../../stdio/server-process.js";
import type { ServerSource } from "../types.js";

/** The connection to one server, over any transport. */
export interface Link {
  readonly send: Send;
  /** The era to try first, where the client's own is not the best guess. */
  readonly firstEra?: Era | undefined;
  /** Sends a large message without a copy of it, where that can be done. */
  readonly sendLarge?: (message: Message) => void;
  /** How many bytes the server has yet to take. */
  backlog(): number;
  /** The server's output, where it can be paused. */
  readonly source?: Readable;
  /** Resolves with the reason when the server is gone. */
  readonly ended: Promise<string>;
  stop(): Promise<void>;
}

/** Takes what comes back over a link. */
export interface LinkReceiver extends Receiver {
  undelivered(message: unknown, cause: string): void;
}

/** Starts, or reaches, one server. */
export async function openLink(
  name: string,
  server: ServerSource,
  to: LinkReceiver,
): Promise<Link> {
  if (typeof server === "function") {
    const transport = server();
    return openTransport(name, transport, to, firstEraOf(transport));
  }
  if (!("url" in server)) return openProcess(name, server, to);
  const { openHttpServer } = await import("../../http/open-http-server.js");
  return openTransport(name, openHttpServer(server), to, "modern");
}

/**
 * Over HTTP, a server of both eras can seldom ask a legacy client anything. A process that a
 * transport has started might exit at a modern request, and could not be started again.
 */
function firstEraOf(transport: Transport): Era | undefined {
  if (transport.hasPerRequestStream) return "modern";
  return "pid" in transport ? "legacy" : undefined;
}

async function openProcess(name: string, config: ServerCommand, to: Receiver): Promise<Link> {
  const { stdin, stdout, exited, stop } = await startServer(name, config);
  const reader = new LineReader(to);
  stdout.on("data", (chunk) => reader.push(chunk)).on("end", () => reader.end());
  const writer = new LineWriter(stdin);
  return {
    send: (line) => writer.write(line),
    sendLarge: (message) => writer.writeLarge(message),
    backlog: () => writer.backlog,
    source: stdout,
    ended: exited.then(
      (status) =>
        `The server ${name} exited with ${typeof status === "number" ? "code " : ""}${status}. Its stderr may say why.`,
    ),
    stop,
  };
}

async function openTransport(
  name: string,
  transport: Transport,
  to: LinkReceiver,
  firstEra: Era | undefined,
): Promise<Link> {
  const { onclose } = transport;
  let backlog = 0;
  let helloId: unknown;
  const streams = transport.hasPerRequestStream ? new RequestStreams() : undefined;
  function deliver(message: JSONRPCMessage): Promise<void> {
    if (!streams || !("method" in message)) return transport.send(message);
    if (!("id" in message)) {
      const isClosed = message.method === CANCELLED && streams.close(message.params?.requestId);
      return isClosed ? Promise.resolve() : transport.send(message);
    }
    const stream = streams.begin(message);
    const fail = (cause: string): void => {
      if (streams.close(message.id)) to.undelivered(message, cause);
    };
    const onRequestStreamEnd = (): void => fail("Its connection ended too early.");
    return stream
      ? transport.send(message, { ...stream, onRequestStreamEnd }).catch((e) => fail(e.message))
      : transport.send(message);
  }
  transport.onmessage = (message) => {
    streams?.hear(message);
    // HTTP transports must name the agreed version on every later request.
    if ("result" in message && message.id === helloId) {
      transport.setProtocolVersion?.(String(message.result.protocolVersion));
    }
    to.receive(toLine(message));
  };
  const ended = new Promise<string>((resolve) => {
    transport.onclose = () => {
      resolve(`The server ${name} ended the session.`);
      onclose?.();
    };
  });
  await transport.start();
  return {
    firstEra,
    send(line) {
      if (typeof line !== "string" && !fitsInTransport(line)) {
        const { id, isResult } = peek(line);
        if (!isResult) to.undelivered({ id, method: "" }, NO_ROOM);
        return;
      }
      const message = parseLine(line);
      if ("id" in message && "method" in message && message.method === "initialize")
        helloId = message.id;
      backlog += line.length;
      deliver(message)
        .catch((error: Error) => to.undelivered(message, error.message))
        .finally(() => {
          backlog -= line.length;
        });
    },
    backlog: () => backlog,
    ended,
    stop: () => transport.close().catch(() => {}),
  };
}

/** A transport takes a parsed message and writes it again: four copies, of up to two bytes a character. */
function fitsInTransport(line: Buffer): boolean {
  return line.length < LARGE_BYTES || 8 * line.length < heapRoom();
}
