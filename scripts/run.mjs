// Installs, builds, then runs the given tool. Needs only Node and npm: pnpm comes through npx.
// Type declarations take most of a build, and few commands need them, so they wait for `--types`.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";

const root = new URL("..", import.meta.url);
const { packageManager } = JSON.parse(readFileSync(new URL("package.json", root), "utf8"));

// Settings inherited from an outer npx would redirect the inner one.
const { npm_config_global, npm_config_call, npm_config_package, ...inherited } = process.env;
const env = { ...inherited, TURBO_TELEMETRY_DISABLED: "1", PERSONAKIT_BOOTSTRAP: "1" };

function pnpm(args, stdio) {
  const { status, error } = spawnSync("npx", ["--yes", packageManager, ...args], {
    cwd: root,
    env,
    stdio,
  });
  if (error) throw error;
  if (status !== 0) process.exit(status ?? 1);
}

const withTypes = process.argv[2] === "--types";
const tool = process.argv.slice(withTypes ? 3 : 2);

// Standard input and output belong to the program that runs next.
const quiet = ["ignore", 2, 2];
pnpm(["install", "--frozen-lockfile", "--config.confirmModulesPurge=false"], quiet);
pnpm(["exec", "turbo", "run", "build", ...(withTypes ? ["types"] : [])], quiet);
if (tool.length > 0) pnpm(["exec", ...tool], "inherit");
