import { once } from "node:events";
import { createServer } from "node:http";
import { Client } from "@modelcontextprotocol/client";
import { SkillsClient } from "@modelcontextprotocol/client/ext/skills";
import { toNodeHandler } from "@modelcontextprotocol/node";
import { createMcpHandler, fromJsonSchema } from "@modelcontextprotocol/server";
import { onTestFinished } from "vitest";
import { createGateway, serveHttp } from "../src/index.js";
import { httpTo, stdioTo } from "./eras.js";
import { extensionServer } from "./extension-server.mjs";
import { fixture, policyOf, project } from "./session.js";

export const MODERN = { versionNegotiation: { mode: { pin: "2026-07-28" } } };

const WIRES = {
  stdio: {
    toServer: (spec) => ({
      command: process.execPath,
      args: [fixture("extension-process.mjs"), JSON.stringify(spec)],
    }),
    toGateway: stdioTo,
  },
  HTTP: {
    async toServer(spec) {
      const http = createServer(toNodeHandler(createMcpHandler(await extensionServer(spec))));
      await once(http.listen(0, "127.0.0.1"), "listening");
      onTestFinished(() => void http.close().closeAllConnections());
      return { url: `http://127.0.0.1:${http.address().port}/mcp` };
    },
    async toGateway(gateway) {
      const endpoint = await serveHttp(gateway, { port: 0 });
      onTestFinished(() => endpoint.close());
      return httpTo("2", endpoint.url);
    },
  },
};

/** An SDK 2 client, through a gateway, of the servers that `extensionServer` builds from `specs`. */
export async function withExtensions(specs, yaml = "", { wire = "stdio", ...options } = {}) {
  const [root, servers, audits, warnings] = [project(), {}, [], []];
  for (const [label, spec] of Object.entries(specs)) {
    servers[label] = await WIRES[wire].toServer({ label, ...spec });
  }
  const gateway = createGateway({
    policy: policyOf(yaml, root),
    servers,
    onAudit: (event) => audits.push(event),
    onWarning: (warning) => warnings.push(warning),
  });
  onTestFinished(() => gateway.close());
  const client = new Client({ name: "test", version: "1" }, options);
  await client.connect(await WIRES[wire].toGateway(gateway));
  const become = (next) => gateway.setPersona({ policy: policyOf(next, root) });
  const ask = (method, params = {}) =>
    client.request({ method, params }, fromJsonSchema({ type: "object" }));
  const read = async (uri) => (await client.readResource({ uri })).contents[0].text;
  return { client, audits, warnings, become, ask, read, skills: new SkillsClient(client) };
}
