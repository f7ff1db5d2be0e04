import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { jsonLines, main, project } from "../../test/cli.js";
import { serversJson } from "../../test/servers.js";

test("the demo holds the real filesystem server to a persona", () => {
  const demo = fileURLToPath(new URL("../../../../examples/demo/demo.mjs", import.meta.url));
  const { status, stdout, stderr } = spawnSync(process.execPath, [demo], { encoding: "utf8" });
  expect(status, stderr).toBe(0);
  expect(stdout).toMatch(/served: The release.*refused: .*denied by Write/s);
});

test("the server starts only under a persona that loads", () => {
  const { root, run } = project({ "broken.md": "---\ntools: [Read\n---\nHi" });
  const server = ["--name", "x", "--", process.execPath, "-e", "fs.writeFileSync('started', '')"];
  expect(run(["mcp", "broken.md", ...server]).status).toBe(2);
  expect(existsSync(join(root, "started"))).toBe(false);
  run(["mcp", "writer.md", ...server]);
  expect(existsSync(join(root, "started"))).toBe(true);
});

test("a server that cannot start is named", () => {
  const args = ["mcp", "writer.md", "--name", "x", "--", "./no-such-server"];
  const { status, stdout, stderr } = project().run(args);
  expect([status, stdout]).toEqual([2, ""]);
  expect(stderr).toContain("no-such-server");
});

const clientInfo = { name: "test", version: "1" };
const message = (id, method, params) => JSON.stringify({ jsonrpc: "2.0", id, method, params });
const INITIALIZE = message(0, "initialize", {
  protocolVersion: "2025-06-18",
  capabilities: {},
  clientInfo,
});

test("--config serves the rendered prompt, and --audit records a refusal", () => {
  const { root, run } = project({
    "servers.json": serversJson(),
    "p.md": "---\nname: p\ntemplate: true\ntools: [Read]\n---\nYou are {{ persona_name }}.",
  });
  const input = [
    INITIALIZE,
    message(undefined, "notifications/initialized"),
    message(1, "tools/call", {
      name: "fs__write_file",
      arguments: { path: "a", content: "s3cret" },
    }),
  ].join("\n");
  const { stdout } = run(["mcp", "p.md", "--config", "servers.json", "--audit", "log"], { input });
  const answer = (id) => jsonLines(stdout).find((line) => line.id === id).result;
  expect(answer(0).instructions).toContain("You are p.");
  expect([answer(1).isError, existsSync(join(root, "a"))]).toEqual([true, false]);
  const log = readFileSync(join(root, "log"), "utf8");
  expect(jsonLines(log)).toMatchObject([{ tool: "mcp__fs__write_file", verdict: "deny" }]);
  expect(log).not.toContain("s3cret");
});

test("--http takes its token from the environment, and keeps it from the servers", async () => {
  const spy = {
    command: process.execPath,
    args: ["-e", "fs.writeFileSync('env', JSON.stringify(process.env))"],
  };
  const { root } = project({ "servers.json": serversJson({ spy }) });
  const args = [main, "mcp", "writer.md", "--config", "servers.json", "--http", "0"];
  const env = { HOME: root, PERSONA_MCP_TOKEN: "s3cret" };
  const gateway = spawn(process.execPath, args, { cwd: root, env });
  onTestFinished(() => void gateway.kill());
  const [url] = String(await once(gateway.stderr, "data")).match(/http:\S+/);
  const post = (authorization) => {
    const accept = "application/json, text/event-stream";
    const headers = { authorization, accept, "content-type": "application/json" };
    return fetch(url, { method: "POST", headers, body: INITIALIZE });
  };
  expect((await post("")).status).toBe(401);
  expect(await (await post("Bearer s3cret")).text()).toContain("You write the docs.");
  expect(readFileSync(join(root, "env"), "utf8")).not.toContain("s3cret");
  gateway.kill();
  expect(await once(gateway, "exit")).toEqual([0, null]);
});

test.each([
  [["--http", "x"], "takes a port"],
  [["--host", "localhost"], "needs --http"],
  [["--max-sessions", "200"], "needs --http"],
  [["--http", "0", "--max-sessions", "0"], "takes a number"],
  [["--name", "x", "--", "node"], "either"],
])("--config with %j is bad usage", (more, problem) => {
  const { status, stderr } = project().run(["mcp", "writer.md", "--config", "x.json", ...more]);
  expect([status, stderr]).toEqual([2, expect.stringContaining(problem)]);
});

test.each(["servers.json", "my [1] {a,b} (c).json"])(
  "a persona cannot rewrite %s, a file that it names, or the log",
  (config) => {
    const { root, run } = project({
      [config]: serversJson({ more: { command: "no-such-server", envFile: "vars" } }),
      vars: "A=1",
      "p.md": "---\nname: p\ntools: [Read, Write]\n---\nHi",
    });
    const files = [config, "vars", "log", "other.json"];
    const writes = files.map((path, index) =>
      message(index + 1, "tools/call", {
        name: "fs__write_file",
        arguments: { path, content: "x" },
      }),
    );
    const input = [INITIALIZE, message(undefined, "notifications/initialized"), ...writes].join(
      "\n",
    );
    run(["mcp", "p.md", "--config", config, "--audit", "log"], { input });
    const isRewritten = (file) => readFileSync(join(root, file), "utf8").startsWith("x");
    expect(files.filter(isRewritten)).toEqual(["other.json"]);
  },
);
