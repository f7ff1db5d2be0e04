import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { tmpdir } from "node:os";
import { fileURLToPath } from "node:url";
import { createPolicy, parsePersona } from "@personakit/core";
import { expect, onTestFinished, test } from "vitest";
import { createGateway, serveHttp } from "./index.js";

const path = (relative) => fileURLToPath(new URL(relative, import.meta.url));
const SUITE = path("../node_modules/@modelcontextprotocol/conformance/dist/index.js");
const FIXTURE = path("../test/conformance-server.mjs");
const PERSONA = "---\nname: tester\npermissions:\n  allowed_tools: [mcp__fixture]\n---\nYou test.";

/** Runs the official suite, and gives each scenario's count of passed checks, or 0 if one failed. */
async function scores(url) {
  const stdout = await new Promise((resolve) => {
    const args = [SUITE, "server", "--url", url];
    execFile(process.execPath, args, { cwd: tmpdir() }, (_, output) => resolve(output));
  });
  const rows = [...stdout.matchAll(/^[✓✗] (\S+): (\d+) passed, (\d+) failed/gm)];
  return Object.fromEntries(rows.map(([, name, ok, bad]) => [name, bad === "0" ? Number(ok) : 0]));
}

test("every conformance scenario passes directly, and through the gateway", async () => {
  const fixture = spawn(process.execPath, [FIXTURE, "--http"]);
  onTestFinished(() => void fixture.kill());
  const url = String(await once(fixture.stdout, "data")).trim();
  const direct = await scores(url);
  expect(Object.keys(direct)).toHaveLength(30);
  expect(Object.keys(direct).filter((name) => direct[name] === 0)).toEqual([]);

  for (const server of [{ url }, { command: process.execPath, args: [FIXTURE] }]) {
    const policy = createPolicy(parsePersona(PERSONA));
    const gateway = createGateway({ policy, servers: { fixture: server }, prompt: "You test." });
    const endpoint = await serveHttp(gateway, { port: 0, maxSessions: 4 });
    onTestFinished(() => endpoint.close().then(() => gateway.close()));
    expect(await scores(endpoint.url), Object.keys(server)[0]).toEqual(direct);
  }
}, 240_000);
