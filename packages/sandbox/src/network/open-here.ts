import { once } from "node:events";
import { createServer, type Server } from "node:net";

/** Listens in this process's own network. */
export async function openHere(address: { host: string; port: number }): Promise<Server> {
  const server = createServer().listen(address);
  await once(server, "listening");
  return server;
}
