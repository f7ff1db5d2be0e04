// Passes on the lines between the adapter and Claude Code, until a file in `faults` says otherwise.
import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";

const [faults, program, ...args] = process.argv.slice(2);
const has = (fault) => existsSync(join(faults, fault));
const claude = spawn(program, args, { stdio: ["pipe", "pipe", "inherit"] });
claude.on("close", (status) => process.exit(status ?? 1));
claude.stdin.on("error", () => {});

createInterface({ input: process.stdin })
  .on("line", (line) => {
    const message = JSON.parse(line);
    if (has("drop") && message.request?.hooks) message.request.hooks = {};
    claude.stdin.write(`${JSON.stringify(message)}\n`);
  })
  .on("close", () => claude.stdin.end());

createInterface({ input: claude.stdout }).on("line", (line) => {
  if (has("cut") && JSON.parse(line).request?.subtype === "hook_callback") claude.stdin.end();
  else console.log(line);
});
