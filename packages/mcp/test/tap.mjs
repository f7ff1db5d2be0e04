// Runs a Node server as its own child, as npx does, and records all that the server is sent.
import { spawn } from "node:child_process";
import { appendFileSync } from "node:fs";

const [log, ...args] = process.argv.slice(2);
const server = spawn(process.execPath, args, { stdio: ["pipe", "inherit", "ignore"] });
process.stdin.on("data", (chunk) => appendFileSync(log, chunk)).pipe(server.stdin);
server.on("exit", (code) => process.exit(code ?? 1));
