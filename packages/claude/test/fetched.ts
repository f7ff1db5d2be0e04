import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

/** The `node_modules` of a package. It is fetched on first use, so that it stays out of the default install. */
export function fetched(spec) {
  const name = spec.replaceAll("/", "+");
  const folder = fileURLToPath(new URL(`../../../node_modules/.cache/${name}`, import.meta.url));
  if (!existsSync(folder)) {
    mkdirSync(dirname(folder), { recursive: true });
    // Another test file may want it at the same time.
    const cwd = mkdtempSync(`${folder}-`);
    execFileSync("npm", ["install", "--prefix", cwd, "--no-save", spec], { cwd, stdio: "pipe" });
    execFileSync("chmod", ["755", cwd]);
    if (existsSync(folder)) rmSync(cwd, { recursive: true });
    else renameSync(cwd, folder);
  }
  return join(folder, "node_modules");
}
