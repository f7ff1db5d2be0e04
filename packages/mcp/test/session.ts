import * as fs from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { PassThrough } from "node:stream";
import { fileURLToPath } from "node:url";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { ListRootsRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { createPolicy, parsePersona } from "@personakit/core";
import { onTestFinished, vi } from "vitest";
import { serveStdio } from "../src/index.js";

export const fixture = (name) => fileURLToPath(new URL(name, import.meta.url));
export const eventually = (check) => vi.waitFor(check, { timeout: 20_000, interval: 20 });

export function isRunning(pid) {
  try {
    process.kill(pid, 0);
    // In a container, nothing may collect an orphan that has died.
    return (
      process.platform !== "linux" || !/\) Z /.test(fs.readFileSync(`/proc/${pid}/stat`, "utf8"))
    );
  } catch {
    return false;
  }
}

const reference = (name) =>
  createRequire(import.meta.url).resolve(`@modelcontextprotocol/server-${name}/dist/index.js`);
export const SERVERS = {
  everything: [reference("everything"), "stdio"],
  fs: [reference("filesystem"), "."],
  memory: [reference("memory")],
  notes: [fixture("notes-server.mjs")],
  fickle: [fixture("fickle-server.mjs")],
};

export function project() {
  const root = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), "personakit-mcp-")));
  const files = { ".env": "SECRET", "README.md": "Hello", "docs/a.md": "A", "src/a.ts": "code" };
  for (const [name, text] of Object.entries(files)) {
    fs.mkdirSync(dirname(join(root, name)), { recursive: true });
    fs.writeFileSync(join(root, name), text);
  }
  onTestFinished(() => fs.rmSync(root, { recursive: true }));
  return root;
}

export const policyOf = (yaml, root) =>
  createPolicy(parsePersona(`---\nname: test\n${yaml}\n---\nHelp.`, { path: "PERSONA.md" }), {
    root,
  });

/** A gateway in front of a real server process, with a record of what that server is sent. */
function start(name, yaml = "", flags = []) {
  const root = project();
  const log = join(root, "received.log");
  const [input, output, warnings] = [new PassThrough(), new PassThrough(), []];
  fs.writeFileSync(log, "");
  const done = serveStdio({
    policy: policyOf(yaml, root),
    name,
    server: {
      command: process.execPath,
      args: [fixture("tap.mjs"), log, ...SERVERS[name], ...flags],
      env: { MEMORY_FILE_PATH: join(root, "memory.jsonl") },
      cwd: root,
    },
    input,
    output,
    onWarning: (warning) => warnings.push(warning),
  });
  const settled = done.catch(() => {});
  onTestFinished(async () => {
    output.destroy();
    await settled;
  });
  const bytes = () => fs.readFileSync(log, "utf8");
  const received = (method) =>
    bytes()
      .split("\n")
      .filter(Boolean)
      .map((line) => JSON.parse(line))
      .filter((message) => !method || message.method === method);
  const path = (file) => join(root, file);
  const read = (file) => (fs.existsSync(path(file)) ? fs.readFileSync(path(file), "utf8") : null);
  return { root, path, read, input, output, warnings, done, bytes, received };
}

/** A session through the SDK's client. */
export async function connect(name, yaml, flags) {
  const session = start(name, yaml, flags);
  const client = new Client({ name: "test", version: "1" }, { capabilities: { roots: {} } });
  const heard = [];
  client.fallbackNotificationHandler = async ({ method }) => void heard.push(method);
  client.setRequestHandler(ListRootsRequestSchema, () => ({
    roots: [{ uri: `file://${session.root}` }],
  }));
  // Despite its name, this is the SDK's transport over any pair of streams.
  await client.connect(new StdioServerTransport(session.output, session.input));
  const call = async (tool, args = {}) => {
    const { content, isError = false } = await client.callTool({ name: tool, arguments: args });
    return { text: content[0].text, isError };
  };
  const tools = async () => (await client.listTools()).tools.map((tool) => tool.name).sort();
  return { ...session, client, heard, call, tools };
}

/** A session for messages that the SDK's client would not send. */
export async function connectRaw(name, yaml, flags) {
  const session = start(name, yaml, flags);
  const answers = [];
  const lines = createInterface(session.output).on("line", (line) =>
    answers.push(JSON.parse(line)),
  );
  const send = (...messages) => {
    const text = (one) =>
      typeof one === "string" ? one : JSON.stringify({ jsonrpc: "2.0", ...one });
    session.input.write(`${messages.map(text).join("\n")}\n`);
  };
  const answer = async (id) => {
    const find = () => answers.find((message) => message.id === id && !message.method);
    return vi.waitUntil(find, { timeout: 30_000, interval: 10 });
  };
  const clientInfo = { name: "test", version: "1" };
  const params = { protocolVersion: "2025-06-18", capabilities: {}, clientInfo };
  send({ id: "hello", method: "initialize", params });
  await answer("hello");
  send({ method: "notifications/initialized" });
  return { ...session, lines, answers, send, answer };
}

export const toolCall = (id, name, args) => ({
  id,
  method: "tools/call",
  params: { name, arguments: args },
});
