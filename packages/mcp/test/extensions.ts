import { PassThrough } from "node:stream";
import { Client } from "@modelcontextprotocol/client";
import { SkillsClient } from "@modelcontextprotocol/client/ext/skills";
import { fromJsonSchema } from "@modelcontextprotocol/server";
import { StdioServerTransport } from "@modelcontextprotocol/server/stdio";
import { serveStdio } from "../src/index.js";
import { gatewayOf } from "./many-servers.js";
import { fixture } from "./session.js";

export const MODERN = { versionNegotiation: { mode: { pin: "2026-07-28" } } };

/** An SDK 2 client, through a gateway, of servers that `extension-server.mjs` builds from `specs`. */
export async function withExtensions(specs, yaml = "", options = {}) {
  const servers = Object.entries(specs).map(([label, spec]) => {
    const args = [fixture("extension-server.mjs"), JSON.stringify({ label, ...spec })];
    return [label, { command: process.execPath, args }];
  });
  const audits = [];
  const setup = gatewayOf(Object.fromEntries(servers), yaml, {
    onAudit: (one) => audits.push(one),
  });
  const [input, output] = [new PassThrough(), new PassThrough()];
  serveStdio(setup.gateway, { input, output });
  const client = new Client({ name: "test", version: "1" }, options);
  await client.connect(new StdioServerTransport(output, input));
  const ask = (method, params = {}) =>
    client.request({ method, params }, fromJsonSchema({ type: "object" }));
  const read = async (uri) => (await client.readResource({ uri })).contents[0].text;
  return { ...setup, client, audits, ask, read, skills: new SkillsClient(client) };
}
