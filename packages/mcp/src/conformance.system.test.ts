import { type ChildProcessWithoutNullStreams, execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { fixture, policyOf } from "../test/session.js";
import { createGateway, serveHttp } from "./index.js";

const run = promisify(execFile);
const FIXTURE = fixture("conformance-server.mjs");
// The suite needs a newer Node than the project does, so neither is in the default install.
const PACKAGES = ["@modelcontextprotocol/conformance@0.2.0-alpha.12", "node@22"];
const folder = mkdtempSync(join(tmpdir(), "personakit-conformance-"));
let server: ChildProcessWithoutNullStreams;
let url = "";

beforeAll(async () => {
  await run("npm", ["install", "--prefix", folder, "--no-audit", "--prefer-offline", ...PACKAGES]);
  server = spawn(process.execPath, [FIXTURE, "--http"]);
  url = String(await once(server.stdout, "data")).trim();
}, 300_000);

afterAll(() => {
  server?.kill();
  rmSync(folder, { recursive: true });
});

/** Runs the scenarios of a revision, and gives each check as a line with its outcome. */
async function outcomes(target, revision) {
  const out = mkdtempSync(join(folder, "out-"));
  const suite = "node_modules/@modelcontextprotocol/conformance/dist/index.js";
  const args = [suite, "server", "--url", target, "--requirements", revision, "-o", out];
  // It exits with 1 when a check fails, which the lines then show.
  await run(join(folder, "node_modules/.bin/node"), args, { cwd: folder }).catch(() => {});
  // The fixture has no tasks, which are an extension that no revision requires.
  const scenarios = readdirSync(out).filter((name) => !name.startsWith("server-tasks-"));
  return scenarios.sort().flatMap((name) =>
    JSON.parse(readFileSync(join(out, name, "checks.json"), "utf8"))
      .filter(({ status }) => status !== "INFO")
      .map(({ id, status, errorMessage = "" }) =>
        [status, name.replace(/^server-|-\d{4}-\d\d-\d\dT.*/g, ""), id, errorMessage].join(" "),
      ),
  );
}

describe.each([
  ["2025-11-25", 60],
  ["2026-07-28", 100],
])("the official conformance suite for %s", (revision, leastChecks) => {
  let direct = [];
  beforeAll(async () => {
    direct = await outcomes(url, revision);
  }, 240_000);

  test("passes directly", () => {
    expect(direct.filter((line) => line.startsWith("FAILURE"))).toEqual([]);
    expect(direct.filter((line) => line.startsWith("SUCCESS")).length).toBeGreaterThan(leastChecks);
  });

  test.each(["HTTP", "stdio"])(
    "gives the same through the gateway, to a server on %s",
    async (kind) => {
      const source = kind === "HTTP" ? { url } : { command: process.execPath, args: [FIXTURE] };
      const policy = policyOf("permissions:\n  allowed_tools: [mcp__fixture]", folder);
      const gateway = createGateway({ policy, servers: { fixture: source }, prompt: "You test." });
      const endpoint = await serveHttp(gateway, { port: 0, maxSessions: 6 });
      onTestFinished(() => endpoint.close().then(() => gateway.close()));
      expect(await outcomes(endpoint.url, revision)).toEqual(direct);
    },
    240_000,
  );
});
