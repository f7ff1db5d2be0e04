import { randomInt } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:net";

/** Ports below those that the system hands out, so that no other test takes one before its server does. */
export async function freePorts(count) {
  const ports = [];
  for (let port = randomInt(20_000, 32_000); ports.length < count; port++) {
    const server = createServer().listen(port, "127.0.0.1");
    await once(server, "listening").then(
      () => once(server.close(), "close").then(() => ports.push(port)),
      () => {},
    );
  }
  return ports;
}
