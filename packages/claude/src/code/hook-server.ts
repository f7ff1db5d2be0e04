import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import type { Fields } from "./wire.js";

/** Hooks that this process answers over loopback. */
export interface HookServer {
  /** The `hooks` setting that leads here. It holds the secret. */
  readonly hooks: Fields;
  close(): void;
}

/** Serves the hooks of an interactive Claude Code. Any failure blocks the call or the prompt. */
export async function serveHooks(answer: (input: Fields) => unknown): Promise<HookServer> {
  const authorization = `Bearer ${randomBytes(32).toString("hex")}`;
  const server = createServer(async (request, response) => {
    if (request.headers.authorization !== authorization) return void response.writeHead(403).end();
    try {
      const body = JSON.stringify(answer((await json(request)) as Fields));
      response.writeHead(200, { "content-type": "application/json" }).end(body);
    } catch {
      response.writeHead(500).end();
    }
  });
  // Closing an idle connection could race with the next call, and refuse it.
  server.keepAliveTimeout = 0;
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  const all = [{ hooks: [{ type: "http", url, headers: { authorization }, onFailure: "block" }] }];
  return {
    hooks: { PreToolUse: all, UserPromptSubmit: all },
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}
