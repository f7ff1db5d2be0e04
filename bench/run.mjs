// Runs every suite, or those named: `npm run bench -- gateway`.
import { execFileSync } from "node:child_process";
import { availableParallelism, cpus } from "node:os";
import { fileURLToPath } from "node:url";

// Each is a file in suites/ whose default export returns rows.
const SUITES = [
  "decisions", // beside casbin, Cedar and Microsoft's toolkit
  "scaling", // 1,000 rules beside 20
  "shell", // beside cc-safety-net, and on very long lines
  "folder", // a decision that looks through 100,000 files, beside find
  "diff", // two personas compared, beside a tenth of the rules
  "gateway", // beside a direct connection and a peer proxy
  "discovery", // beside bare node and a gray-matter loop
  "render", // beside minijinja-js and bare node
  "hook", // beside cc-safety-net's hook and bare node
  "hosts", // a call on four more hosts, beside each alone
  "sandbox", // beside sandbox-runtime
  "startup", // beside bare node
  "launch", // a turn, beside bare Claude Code
  "pipeline", // beside git worktree, and 200 steps beside 20
  "temporal", // 4 workers beside 1. It takes ten minutes, and needs `temporal` on PATH
];

const named = process.argv.slice(2);
const unknown = named.find((name) => !SUITES.includes(name));
if (unknown !== undefined) {
  console.error(`There is no suite "${unknown}". Choose from: ${SUITES.join(", ")}.`);
  process.exit(2);
}

console.log(`Node ${process.version}, ${availableParallelism()} × ${cpus()[0]?.model}`);
// A process each, so that no suite warms the compiler or fills the heap for the next.
const runSuite = fileURLToPath(new URL("run-suite.mjs", import.meta.url));
for (const name of named.length > 0 ? named : SUITES) {
  execFileSync(process.execPath, [runSuite, name], { stdio: "inherit" });
}
