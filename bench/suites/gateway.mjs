import assert from "node:assert/strict";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { Client as Client2 } from "@modelcontextprotocol/client";
import { StdioClientTransport as Stdio2 } from "@modelcontextprotocol/client/stdio";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { compare, perRequest } from "../measure.mjs";
import { cli, fixture, temporaryProject } from "../setup.mjs";

const server = [process.execPath, fixture("echo-server.mjs")];
const config = join(temporaryProject([]), "servers.json");
const entry = { command: server[0], args: server.slice(1) };
writeFileSync(config, JSON.stringify({ mcpServers: { echo: entry, other: entry } }));

// The gateway keeps its log, as it does by default, but not in the real home folder.
const env = { XDG_STATE_HOME: temporaryProject([]) };

const mcp = [cli, "mcp", fixture("reviewer.md")];
const modernServer = [process.execPath, fixture("echo-server-2026.mjs")];
const relayTo = (command) => [process.execPath, fixture("byte-relay.mjs"), ...command];
const oursTo = (command) => [process.execPath, ...mcp, "--name", "echo", "--", ...command];
const ROUTES = {
  direct: server,
  relay: relayTo(server),
  relayParsing: [process.execPath, fixture("parsing-relay.mjs"), ...server],
  ours: oursTo(server),
  many: [process.execPath, ...mcp, "--config", config],
  peer: [process.execPath, fixture("passthrough-proxy.mjs"), ...server],
  direct2026: modernServer,
  relay2026: relayTo(modernServer),
  ours2026: oursTo(modernServer),
};

const LINE = 'export const greeting = "Hello, world"; // a line of source code\n';
const CALLS = [
  { size: "small", message: "hello", count: 100 },
  { size: "1 MB", message: "".padEnd(2 ** 20, LINE), count: 3 },
];

/** Connects, and gives a way to call a tool of the echo server, whatever prefix the route adds. */
async function connect(transport) {
  const info = { name: "bench", version: "1.0.0" };
  const pinned = { versionNegotiation: { mode: { pin: "2026-07-28" } } };
  const client = transport instanceof Stdio2 ? new Client2(info, pinned) : new Client(info);
  await client.connect(transport);
  const [{ name }] = (await client.listTools()).tools;
  const call = (tool, message) =>
    client.callTool({ name: name.replace(/echo$/, tool), arguments: { message } });
  return { call, close: () => client.close() };
}

/** The SDK's own client and server take 10 MB on stdio. */
const LARGE_MB = 9;

const echo = (client, message) => client.call("echo", message);

/** What the gateway holds after 100,000 calls, against what it held once warm. */
async function memory() {
  const args = ["--expose-gc", "-r", fixture("report-heap.cjs"), ...mcp, "--config", config];
  const transport = new StdioClientTransport({
    command: process.execPath,
    args,
    env,
    stderr: "pipe",
  });
  const client = await connect(transport);
  async function heldAfter(calls) {
    const caller = async () => {
      for (let i = 0; i < calls / 10; i++) {
        assert.equal((await echo(client, "hello")).content[0].text, "hello");
      }
    };
    await Promise.all(Array.from({ length: 10 }, caller));
    return (await report()).held;
  }
  async function report() {
    process.kill(transport.pid, "SIGUSR2");
    // The gateway's own messages come on the same stream.
    for (;;) {
      const [, held, peak] = /^(\d+) (\d+)$/m.exec(await once(transport.stderr, "data")) ?? [];
      if (held) return { held: held / 2 ** 20, peak: peak / 2 ** 20 };
    }
  }
  try {
    const peer = await heldAfter(10_000);
    const ours = await heldAfter(100_000);
    const name = "Gateway heap after 100,000 more calls";
    const idle = (await report()).peak;
    const message = "x".repeat(LARGE_MB * 2 ** 20);
    assert.ok((await echo(client, message)).content[0].text === message);
    const above = { ours: (await report()).peak - idle, peer: LARGE_MB, unit: "MB" };
    return [
      { name, ours, peer, peerName: "after 10,000", unit: "MB", atMost: 1.05 },
      { name: "Gateway's peak above idle", ...above, peerName: "the message", atMost: 4 },
    ];
  } finally {
    await client.close();
  }
}

export default async function gateway() {
  return [...(await latency()), ...(await memory())];
}

async function latency() {
  const clients = {};
  try {
    for (const [route, [command, ...args]] of Object.entries(ROUTES)) {
      const Stdio = route.endsWith("2026") ? Stdio2 : StdioClientTransport;
      clients[route] = await connect(new Stdio({ command, args, env }));
      // Every gateway must really be deciding.
      const erase = await clients[route].call("erase");
      const decides = !/^(direct|relay)/.test(route);
      assert.equal(Boolean(erase.isError), decides, `${route}: wrong answer to erase`);
    }

    const rows = [];
    for (const { size, message, count } of CALLS) {
      const samplers = {};
      for (const [route, client] of Object.entries(clients)) {
        assert.ok((await echo(client, message)).content[0].text === message, `${route}: bad echo`);
        samplers[route] = perRequest(count, () => echo(client, message));
      }
      const time = await compare(samplers, { rounds: 75, warmUp: count > 10 ? 40 : 3 });
      // Any process in between costs a small call most of what it adds, so that is taken off.
      const [base, atMost] = size === "small" ? ["relay", 0.25] : ["direct", 0.5];
      // The peer speaks only the 2025 revisions, so that figure stands for both.
      const target = { peer: time.peer - time[base], peerName: "passthrough-mcp-server", atMost };
      const name = `Added to a ${size} call${base === "relay" ? ", above a byte relay" : ""}`;
      rows.push(
        {
          name: `Round trip, ${size} call`,
          ours: time.ours,
          peer: time.direct,
          peerName: "direct",
        },
        {
          name: `The same through a byte relay`,
          ours: time.relay,
          peer: time.direct,
          peerName: "direct",
        },
        { name, ours: time.ours - time[base], ...target },
        { name: `${name}, two servers`, ours: time.many - time[base], ...target },
        { name: `${name}, 2026-07-28`, ours: time.ours2026 - time[`${base}2026`], ...target },
        {
          name: "Floor of that: a relay that only parses",
          ours: time.relayParsing - time[base],
          ...target,
          atMost: undefined,
        },
      );
    }
    return rows;
  } finally {
    await Promise.all(Object.values(clients).map((client) => client.close()));
  }
}
