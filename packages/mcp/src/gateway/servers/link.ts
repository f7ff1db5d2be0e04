import type { Readable } from "node:stream";
import { parseLine, type Send, toLine } from "../../protocol/messages.js";
import { LineReader, type Receiver } from "../../stdio/line-reader.js";
import { type ServerCommand, startServer } from "../../stdio/server-process.js";
import type { ServerConfig, ServerUrl } from "../types.js";

/** The wire to one server, whichever way its messages travel. */
export interface Link {
  readonly send: Send;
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
export function openLink(name: string, config: ServerConfig, to: LinkReceiver): Promise<Link> {
  return "url" in config ? openUrl(name, config, to) : openProcess(name, config, to);
}

async function openProcess(name: string, config: ServerCommand, to: Receiver): Promise<Link> {
  const { stdin, stdout, exited, stop } = await startServer(name, config);
  const reader = new LineReader(to);
  stdout.on("data", (chunk) => reader.push(chunk)).on("end", () => reader.end());
  return {
    send: (line) => void (stdin.writable && stdin.write(line)),
    backlog: () => stdin.writableLength,
    source: stdout,
    ended: exited.then(
      (status) =>
        `The server ${name} exited with ${typeof status === "number" ? "code " : ""}${status}. Its stderr may say why.`,
    ),
    stop,
  };
}

async function openUrl(name: string, config: ServerUrl, to: LinkReceiver): Promise<Link> {
  const { openHttpServer } = await import("../../http/open-http-server.js");
  const transport = openHttpServer(config);
  let backlog = 0;
  transport.onmessage = (message) => to.receive(toLine(message));
  const ended = new Promise<string>((resolve) => {
    transport.onclose = () => resolve(`The server ${name} ended the session.`);
  });
  await transport.start();
  return {
    send(line) {
      const message = parseLine(line);
      backlog += line.length;
      transport
        .send(message)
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
