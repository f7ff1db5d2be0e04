import type { Server } from "node:net";
import type { Isolation } from "./isolation.js";
import { openHere } from "./network/open-here.js";

/** For a persona whose lines show all that they do, or with --no-sandbox. Only the environment applies. */
export function noIsolation(): Isolation {
  const servers: Server[] = [];
  return {
    async listen(onConnection) {
      const server = await openHere({ host: "127.0.0.1", port: 0 });
      servers.push(server.unref().on("connection", onConnection));
      return (server.address() as { port: number }).port;
    },
    wrap: async ({ argv, env }) => ({ argv, env, finish: async () => {} }),
    hides: () => false,
    expect() {},
    async close() {
      for (const server of servers) server.close();
    },
  };
}
