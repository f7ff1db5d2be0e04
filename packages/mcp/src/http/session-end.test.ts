import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { expect, onTestFinished, test, vi } from "vitest";
import { allow, gatewayOf } from "../../test/many-servers.js";
import { project, SERVERS } from "../../test/session.js";
import { serveHttp } from "../index.js";

test("an HTTP session's servers end with it, and another session's go on", async () => {
  const root = project();
  const notePid = `data:text/javascript,import fs from "node:fs"; fs.appendFileSync("pids", process.pid + " ")`;
  const args = ["--import", notePid, ...SERVERS.memory.filter((word) => word !== process.execPath)];
  const memory = { command: process.execPath, args, cwd: root };
  const { gateway } = gatewayOf({ memory }, allow("mcp__memory"));
  const endpoint = await serveHttp(gateway, { port: 0 });
  onTestFinished(() => endpoint.close());
  const enter = async () => {
    const client = new Client({ name: "test", version: "1" });
    await client.connect(new StreamableHTTPClientTransport(new URL(endpoint.url)));
    onTestFinished(() => client.close());
    return client;
  };
  const [first, second] = [await enter(), await enter()];
  const pid = Number.parseInt(readFileSync(join(root, "pids"), "utf8"), 10);
  expect(process.kill(pid, 0)).toBe(true);

  await first.transport.terminateSession();
  await vi.waitFor(() => expect(() => process.kill(pid, 0)).toThrow("ESRCH"), 5000);
  expect((await second.listTools()).tools).toHaveLength(9);
});
