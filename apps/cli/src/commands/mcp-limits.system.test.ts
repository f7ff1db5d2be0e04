import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { ENVELOPE, eventsOf, HEADERS, KEY, post } from "../../../../packages/mcp/test/post.js";
import { main, project } from "../../test/cli.js";

const fixture = (name) =>
  fileURLToPath(new URL(`../../../../packages/mcp/test/${name}`, import.meta.url));
const SERVER = { command: process.execPath, args: [fixture("size-server.mjs")] };
const BYTES = 60e6;
const clientInfo = { name: "test", version: "1" };
const HELLO = { protocolVersion: "2025-06-18", capabilities: {}, clientInfo };
const json = (method, params) => JSON.stringify({ jsonrpc: "2.0", id: "mine", method, params });
const digest = (value) => createHash("sha256").update(JSON.stringify(value)).digest("hex");

function launch(flags, nodeFlags = [], server = SERVER) {
  const { root } = project({
    "p.md": "---\nname: p\ntools: [mcp__s]\n---\nHi",
    "servers.json": JSON.stringify({ mcpServers: { s: server } }),
  });
  const words = [main, "mcp", "p.md", ...flags, "--config", "servers.json"];
  const args = [...nodeFlags, ...words];
  const child = spawn(process.execPath, args, { cwd: root, env: { HOME: root } });
  onTestFinished(() => void child.kill());
  let stderr = "";
  child.stderr.on("data", (chunk) => {
    stderr += chunk;
  });
  const said = async (pattern) => (await vi.waitUntil(() => pattern.exec(stderr), 30_000))[0];
  const memory = (field) =>
    1024 * Number.parseInt(readFileSync(`/proc/${child.pid}/status`, "utf8").split(field)[1], 10);
  return { child, said, memory };
}

/** The real command, with a way to call a tool over one kind of connection. */
async function start(kind, nodeFlags) {
  const gateway = launch(kind.startsWith("HTTP") ? ["--http", "0"] : [], nodeFlags);
  const url = kind.startsWith("HTTP") && (await gateway.said(/http:\S+/));
  const lines = createInterface(gateway.child.stdout);
  const isModern = kind.endsWith("2026");
  const headers = { ...HEADERS };
  async function ask(method, params) {
    if (!url) {
      gateway.child.stdin.write(`${json(method, params)}\n`);
      return JSON.parse((await once(lines, "line"))[0]);
    }
    if (isModern) return (await post(url, method, params)).json();
    const response = await fetch(url, { method: "POST", headers, body: json(method, params) });
    headers["mcp-session-id"] ??= response.headers.get("mcp-session-id");
    return (await eventsOf(response))[0];
  }
  if (!isModern) await ask("initialize", HELLO);
  const _meta = isModern ? ENVELOPE : undefined;
  const call = (name, input) => ask("tools/call", { name, arguments: input, _meta });
  await call("digest", {});
  return { ...gateway, call };
}

const CONTENTS = {
  "one string": () => "x".repeat(BYTES),
  "source code": () => 'say("a line of code");\n'.repeat(BYTES / 26),
  "wide text": () => "€".padEnd(BYTES),
  "many strings": () => Array.from({ length: BYTES / 6000 }, (_, n) => String(n).padEnd(5997)),
};

// Each content meets both transports and both eras.
describe.each([
  ["stdio 2025", ["one string", "source code"]],
  ["stdio 2026", ["wide text", "many strings"]],
  ["HTTP 2025", ["wide text", "many strings"]],
  ["HTTP 2026", ["one string", "source code"]],
])("on %s", (kind, contents) => {
  // Elsewhere, a peak can be one inherited from the parent process.
  const onLinux = test.runIf(process.platform === "linux");
  onLinux.each(contents)("60 MB as %s takes at most 4 times that", async (name) => {
    const { call, memory } = await start(kind);
    const [idle, content] = [memory("VmRSS:"), CONTENTS[name]()];
    expect((await call("digest", { content })).result.content[0].text).toBe(digest(content));
    const times = (memory("VmHWM:") - idle) / BYTES;
    expect(times).toBeLessThanOrEqual(4);
  });

  onLinux("a result of 60 MB takes at most 4 times that", async () => {
    const { call, memory } = await start(kind);
    const idle = memory("VmRSS:");
    expect((await call("digest", { pad: BYTES })).result.structuredContent.pad.length).toBe(BYTES);
    expect((memory("VmHWM:") - idle) / BYTES).toBeLessThanOrEqual(4);
  });

  test("a heap of 128 MB carries 60 MB, and refuses what it cannot hold", async () => {
    const { call } = await start(kind, ["--max-old-space-size=128"]);
    for (const content of ["€".padEnd(BYTES), Array(5e6).fill({})]) {
      expect((await call("digest", { content })).error.message).toContain("too little memory");
    }
    const content = CONTENTS["source code"]();
    expect((await call("digest", { content })).result.content[0].text).toBe(digest(content));
  });
});

test.each(["HTTP 2025", "HTTP 2026"])("on %s a result 20,000 deep is an error", async (kind) => {
  const { call, said } = await start(kind);
  expect((await call("nest", { depth: 20_000 })).error.message).toContain("levels deep");
  await said(/levels deep/);
  expect((await call("nest", { depth: 1500 })).result.structuredContent.a).toHaveLength(1);
});

test("a heap of 128 MB survives 60 MB that needs approval, or that is for a remote server", async () => {
  const url = await launch(["--http", "0"]).said(/http:\S+/);
  const { root } = project({
    "p.md": "---\nname: p\npermissions:\n  allowed_tools: [mcp__s]\n  ask: [mcp__s__nest]\n---\nHi",
    "servers.json": JSON.stringify({ mcpServers: { s: { url } } }),
  });
  const args = ["--max-old-space-size=128", main, "mcp", "p.md", "--config", "servers.json"];
  const _meta = { ...ENVELOPE, [`${KEY}clientCapabilities`]: { elicitation: {} } };
  const answerTo = async (name) => {
    const child = spawn(process.execPath, args, { cwd: root, env: { HOME: root } });
    child.stdin.end(json("tools/call", { name, arguments: { content: "x".repeat(BYTES) }, _meta }));
    return (await child.stdout.toArray()).join("");
  };
  expect(await answerTo("nest")).toContain("input_required");
  expect(await answerTo("digest")).toContain("too little memory");
});

test("--max-sessions 200 keeps 200 sessions", async () => {
  // A remote server, because each session would start a local one of its own.
  const server = spawn(process.execPath, [fixture("conformance-server.mjs"), "--http"]);
  onTestFinished(() => void server.kill());
  const remote = { url: String(await once(server.stdout, "data")).trim() };
  const { said } = launch(["--http", "0", "--max-sessions", "200"], [], remote);
  const url = await said(/http:\S+/);
  async function send(method, params, session) {
    const headers = { ...HEADERS, ...(session && { "mcp-session-id": session }) };
    const response = await fetch(url, { method: "POST", headers, body: json(method, params) });
    return Object.assign(response, { events: await eventsOf(response) });
  }
  const join = async () => (await send("initialize", HELLO)).headers.get("mcp-session-id");
  const sessions = [];
  while (sessions.length < 200) sessions.push(await join());
  for (const session of sessions) {
    const { events } = await send("tools/call", { name: "test_simple_text" }, session);
    expect(events.at(-1).result.content[0].text).toBe("Hello");
  }
  await join();
  expect((await send("ping", {}, sessions[0])).status).toBe(404);
}, 180_000);
