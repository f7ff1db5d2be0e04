import assert from "node:assert/strict";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { compare, perRequest } from "../measure.mjs";
import { cli, fixture } from "../setup.mjs";

const server = [process.execPath, fixture("echo-server.mjs")];
const ROUTES = {
  direct: server,
  ours: [process.execPath, cli, "mcp", fixture("reviewer.md"), "--name", "echo", "--", ...server],
  peer: [process.execPath, fixture("passthrough-proxy.mjs"), ...server],
};

const LINE = 'export const greeting = "Hello, world"; // a line of source code\n';
const CALLS = [
  { size: "small", message: "hello", count: 100 },
  { size: "1 MB", message: "".padEnd(2 ** 20, LINE), count: 3 },
];

const echo = (client, message) => client.callTool({ name: "echo", arguments: { message } });

export default async function gateway() {
  const clients = {};
  try {
    for (const [route, [command, ...args]] of Object.entries(ROUTES)) {
      const client = new Client({ name: "bench", version: "1.0.0" });
      clients[route] = client;
      await client.connect(new StdioClientTransport({ command, args }));
      await client.listTools();
      // Both proxies must really be deciding.
      const erase = await client.callTool({ name: "erase", arguments: {} });
      assert.equal(Boolean(erase.isError), route !== "direct", `${route}: wrong answer to erase`);
    }

    const rows = [];
    for (const { size, message, count } of CALLS) {
      const samplers = {};
      for (const [route, client] of Object.entries(clients)) {
        assert.ok((await echo(client, message)).content[0].text === message, `${route}: bad echo`);
        samplers[route] = perRequest(count, () => echo(client, message));
      }
      const { direct, ours, peer } = await compare(samplers, {
        rounds: 25,
        warmUp: count > 10 ? 40 : 3,
      });
      rows.push(
        { name: `Round trip, ${size} call`, ours, peer: direct, peerName: "direct" },
        {
          name: `Added latency, ${size} call`,
          ours: ours - direct,
          peer: peer - direct,
          peerName: "passthrough-mcp-server",
          atMost: 0.5,
        },
      );
    }
    return rows;
  } finally {
    await Promise.all(Object.values(clients).map((client) => client.close()));
  }
}
