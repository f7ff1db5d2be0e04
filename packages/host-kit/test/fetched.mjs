// Agent hosts are too large for the default install, so system tests fetch them on first use:
// `hostProgram("codex")` is the pinned Codex, and `fetched(spec)` is any other package.
import { execFileSync } from "node:child_process";
import { chmodSync, existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import PINNED from "./pinned-hosts.json" with { type: "json" };

/** The `node_modules` of a package, such as `name@1.2.3`. */
export function fetched(spec) {
  const name = spec.replaceAll("/", "+");
  const folder = fileURLToPath(new URL(`../../../node_modules/.cache/${name}`, import.meta.url));
  if (!existsSync(folder)) install(spec, folder);
  return join(folder, "node_modules");
}

/** The `node_modules` of a package in `pinned-hosts.json`, by its key there. */
export const pinned = (key) => fetched(PINNED[key]);

/** The program of `codex`, `opencode`, `gemini` or `copilot`. */
export const hostProgram = (command) => join(pinned(command), ".bin", command);

/** The folder appears whole or not at all, since another test file may want it at the same time. */
function install(spec, folder) {
  mkdirSync(dirname(folder), { recursive: true });
  const cwd = mkdtempSync(`${folder}-`);
  try {
    execFileSync("npm", ["install", "--prefix", cwd, "--no-save", spec], { cwd, stdio: "pipe" });
    chmodSync(cwd, 0o755);
    renameSync(cwd, folder);
  } catch (error) {
    rmSync(cwd, { recursive: true, force: true });
    if (!existsSync(folder)) throw error;
  }
}
