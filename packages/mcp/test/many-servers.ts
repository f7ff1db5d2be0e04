import * as fs from "node:fs";
import { join } from "node:path";
import { PassThrough } from "node:stream";
import { Client as Client2 } from "@modelcontextprotocol/client";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { InMemoryTransport } from "@modelcontextprotocol/sdk/inMemory.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { onTestFinished } from "vitest";
import { createGateway, serveStdio } from "../src/index.js";
import { fixture, policyOf, project, SERVERS } from "./session.js";

/** A gateway over real processes. Each entry of `specs` is a config, or `[kind, ...flags]`. */
export function gatewayOf(specs, yaml, options = {}) {
  const root = project();
  const path = (file) => join(root, file);
  const read = (file) => (fs.existsSync(path(file)) ? fs.readFileSync(path(file), "utf8") : "");
  const configOf = (name, [kind, ...flags]) => ({
    command: process.execPath,
    args: [fixture("tap.mjs"), path(`${name}.log`), ...SERVERS[kind], ...flags],
    env: { MEMORY_FILE_PATH: path("memory.jsonl") },
    cwd: root,
  });
  const servers = Object.fromEntries(
    Object.entries(specs).map(([name, spec]) => [name, spec.command ? spec : configOf(name, spec)]),
  );
  const warnings = [];
  const onWarning = (warning) => warnings.push(warning);
  const gateway = createGateway({ policy: policyOf(yaml, root), servers, onWarning, ...options });
  onTestFinished(() => gateway.close());
  const become = (next, prompt) => gateway.setPersona({ policy: policyOf(next, root), prompt });

  /** The 1.x client joins through `connect`, and the 2.x client through the byte relay. */
  async function enter({ version = 1, capabilities = {}, answer } = {}) {
    const info = { name: "test", version: "1" };
    const client = new (version === 1 ? Client : Client2)(info, { capabilities });
    const heard = [];
    client.fallbackNotificationHandler = async ({ method }) => void heard.push(method);
    client.fallbackRequestHandler = answer;
    if (version === 1) {
      const [near, far] = InMemoryTransport.createLinkedPair();
      await gateway.connect(far);
      await client.connect(near);
    } else {
      const [input, output] = [new PassThrough(), new PassThrough()];
      serveStdio(gateway, { input, output });
      await client.connect(new StdioServerTransport(output, input));
    }
    const call = async (name, input = {}) =>
      (await client.callTool({ name, arguments: input })).content[0].text;
    const tools = async () => (await client.listTools()).tools.map(({ name }) => name);
    return { client, heard, call, tools };
  }
  return { gateway, root, path, read, warnings, become, enter };
}

export const allow = (rules, rest = "") => `permissions: { allowed_tools: [${rules}], ${rest} }`;
