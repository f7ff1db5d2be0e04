// Stands between the adapter and the real Copilot: `faulty-relay.mjs FAULT_FILE PROGRAM ARGS…`.
// The file names the fault: the hook is `cut` or `dropped`, or Copilot says that it is `old`.
import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { StreamMessageReader, StreamMessageWriter } from "vscode-jsonrpc/node";

const [file, program, ...args] = process.argv.slice(2);
const has = (fault) => readFileSync(file, "utf8") === fault;
const host = spawn(program, args, { stdio: ["pipe", "pipe", "inherit"] });
const [toHost, toAdapter] = [host.stdin, process.stdout].map((to) => new StreamMessageWriter(to));
host.on("exit", (code) => process.exit(code ?? 1));

new StreamMessageReader(process.stdin).listen((message) => {
  if (has("dropped") && message.method === "session.create") message.params.hooks = false;
  toHost.write(message);
});
new StreamMessageReader(host.stdout).listen((message) => {
  if (has("old") && message.result?.version) message.result.version = "1.0.99";
  if (has("cut") && message.method === "hooks.invoke")
    toHost.write({ jsonrpc: "2.0", id: message.id, error: { code: -32603, message: "Cut" } });
  else toAdapter.write(message);
});
