import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

/** The first version that reports `hook_on_failure_supported`, and the one before it. */
export const [OLDEST, TOO_OLD] = ["2.1.317", "2.1.316"];

/** Another version of Claude Code. It is fetched on first use, so that it stays out of the default install. */
export function claudeOfVersion(version) {
  const name = `@anthropic-ai/claude-code-${process.platform}-${process.arch}`;
  const cache = fileURLToPath(
    new URL(`../../../node_modules/.cache/claude-${version}`, import.meta.url),
  );
  const program = join(cache, "node_modules", name, "claude");
  if (!existsSync(program)) {
    mkdirSync(cache, { recursive: true });
    execFileSync("npm", ["install", "--prefix", cache, "--no-save", `${name}@${version}`], {
      cwd: cache,
      stdio: "pipe",
    });
  }
  return program;
}
