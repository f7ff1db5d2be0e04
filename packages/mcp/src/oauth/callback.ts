import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { LoginError } from "./login-error.js";

/** The loopback address to which the browser returns. */
export interface Callback {
  readonly url: string;
  readonly state: string;
  /** The query of the first request that has the right `state`. */
  readonly answer: Promise<URLSearchParams>;
  close(): void;
}

/** Listens for the end of one login. */
export async function listenForCallback(port = 0): Promise<Callback> {
  const state = randomUUID();
  const server = createServer();
  const answer = new Promise<URLSearchParams>((resolve) => {
    server.on("request", ({ url = "" }, response) => {
      const query = new URLSearchParams(/^\/callback\?(.*)/.exec(url)?.[1]);
      const isOurs = query.get("state") === state;
      if (isOurs) response.on("close", () => resolve(query));
      response
        .writeHead(isOurs ? 200 : 400, { "content-type": "text/plain", connection: "close" })
        .end(isOurs ? "You can close this tab." : "This is not the login that is in progress.");
    });
  });
  await once(server.listen(port, "127.0.0.1"), "listening").catch(({ code }) => {
    throw new LoginError(`Port ${port} is not free (${code}). Free it, or change callbackPort.`);
  });
  return {
    url: `http://localhost:${(server.address() as AddressInfo).port}/callback`,
    state,
    answer,
    close: () => server.close().closeAllConnections(),
  };
}
