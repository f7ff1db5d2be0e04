import { spawn } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test, vi } from "vitest";
import {
  browse,
  expireTokens,
  startProtectedServer,
} from "../../../../packages/mcp/test/oauth-server.js";
import { main, project } from "../../test/cli.js";
import { FILESYSTEM } from "../../test/servers.js";

const OAUTH = "home/.local/state/personakit/oauth";

async function setUp(more = {}) {
  const { url, issuer } = await startProtectedServer();
  const { root } = project({
    "my servers.json": JSON.stringify({ mcpServers: { notes: { type: "http", url }, ...more } }),
    "p.md": "---\nname: p\ntools: [Read, mcp__notes, mcp__fs]\n---\nHelp.",
  });
  // The only programs on PATH note the address, and open nothing.
  fs.mkdirSync(join(root, "bin"));
  for (const name of ["open", "xdg-open"])
    fs.writeFileSync(join(root, "bin", name), '#!/bin/sh\necho "$1" > opened\n', { mode: 0o755 });
  const env = { HOME: join(root, "home"), PATH: join(root, "bin") };
  const config = ["--config", "my servers.json"];
  const start = (...args) => {
    const child = spawn(process.execPath, [main, ...args, ...config], { cwd: root, env });
    const closed = once(child, "close");
    onTestFinished(async () => void (child.kill() && (await closed)));
    return Object.assign(child, { closed });
  };
  const run = async (...args) => {
    const child = start(...args);
    const said = [];
    createInterface(child.stderr).on("line", (line) => {
      said.push(line);
      if (line.startsWith(issuer.url)) browse(line);
    });
    const [stdout, [status]] = await Promise.all([text(child.stdout), child.closed]);
    return { stdout, status, stderr: said.join("\n") };
  };
  const gateway = async () => {
    const { stdin, stdout } = start("mcp", "p.md");
    const answers = new Map();
    createInterface(stdout).on("line", (line) => answers.set(JSON.parse(line).id, line));
    const send = (message) => stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
    const ask = (method, params, id = crypto.randomUUID()) => {
      send({ id, method, params });
      return vi.waitUntil(() => answers.get(id), { timeout: 30_000, interval: 10 });
    };
    const clientInfo = { name: "test", version: "1" };
    await ask("initialize", { protocolVersion: "2025-06-18", capabilities: {}, clientInfo });
    send({ method: "notifications/initialized" });
    return (name, input = {}) => ask("tools/call", { name, arguments: input });
  };
  return { root, issuer, run, gateway };
}

test("a gateway names the command, and only that command opens the browser", async () => {
  const { root, issuer, run } = await setUp();
  const opened = join(root, "opened");
  const refused = await run("tools", "p.md");
  expect(refused.stderr).toContain(`persona login --config '${root}/my servers.json' notes`);
  expect([refused.status, fs.existsSync(opened)]).toEqual([2, false]);
  expect(await run("login", "notes")).toMatchObject({ status: 0, stdout: "notes: logged in\n" });
  await vi.waitFor(() => expect(fs.readFileSync(opened, "utf8")).toContain(issuer.url), 20_000);
  expect((await run("tools", "p.md")).stdout).toContain("mcp__notes__read");
  expect((await run("login")).stdout).toBe("notes: already logged in\n");
  expect(JSON.parse((await run("logout", "--json")).stdout)).toEqual({
    results: [{ server: "notes", status: "logged-out" }],
  });
  expect(fs.readdirSync(join(root, OAUTH))).toEqual([]);
  expect(await run("login", "nots")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("Choose from: notes"),
  });
});

test("a bad entry is reported, and the others are logged in", async () => {
  const { run } = await setUp({ bad: { url: `http://127.0.0.1:\${UNSET}/` } });
  const stderr = expect.stringContaining("UNSET");
  expect(await run("login", "bad")).toMatchObject({ status: 2, stderr });
  expect(await run("login", "--no-browser")).toEqual({
    status: 0,
    stdout: "notes: logged in\n",
    stderr,
  });
});

test.each([
  ["alone", {}, "read"],
  ["beside another", { fs: { command: FILESYSTEM[0], args: FILESYSTEM.slice(1) } }, "notes__read"],
])("a server that starts before the first login works after it, %s", async (_, more, tool) => {
  const { run, gateway } = await setUp(more);
  const call = await gateway();
  for (let tries = 0; tries < 4; tries++) expect(await call(tool)).toContain("persona login");
  await run("login", "--no-browser");
  expect(await call(tool)).toContain("a note");
});

test("gateways share a refresh, and outlive a refused one", async () => {
  const { root, issuer, run, gateway } = await setUp();
  await run("login", "--no-browser");
  const calls = await Promise.all([gateway(), gateway(), gateway()]);
  const read = () => Promise.all(calls.map((call) => call("read")));
  const all = (words) => Array(3).fill(expect.stringContaining(words));
  expect(await read()).toEqual(all("a note"));
  expireTokens();
  expect([await read(), issuer.refreshes]).toEqual([all("a note"), 1]);
  await issuer.revoke();
  expireTokens();
  expect(await read()).toEqual(all("persona login --config"));
  await run("login", "--no-browser", "notes");
  expect(await read()).toEqual(all("a note"));
  expect(fs.existsSync(join(root, "opened"))).toBe(false);
});

test("a persona gets no token from a filesystem server, an echo or the log", async () => {
  const [command, ...args] = FILESYSTEM;
  const { root, issuer, run, gateway } = await setUp({ fs: { command, args } });
  await run("login", "--no-browser");
  const path = join(root, OAUTH, fs.readdirSync(join(root, OAUTH))[0]);
  fs.symlinkSync(path, join(root, "link"));
  const call = await gateway();
  expect(await call("fs__read_text_file", { path: join(root, "p.md") })).toContain("Help.");
  for (const each of [path, join(root, "link")])
    expect(await call("fs__read_text_file", { path: each })).toContain("credential");
  expect(await call("fs__read_multiple_files", { paths: [path] })).toContain("credential");
  expect(await call("notes__whoami")).toContain("Bearer [token]");
  const logs = join(root, OAUTH, "../logs");
  const logged = fs.readdirSync(logs).map((name) => fs.readFileSync(join(logs, name), "utf8"));
  for (const token of issuer.issued) expect(logged.join()).not.toContain(token);
});
