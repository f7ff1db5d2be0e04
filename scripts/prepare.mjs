// Builds the `persona` command when npm installs this repository from a git URL.
import { existsSync, mkdirSync, readFileSync, realpathSync, unlinkSync } from "node:fs";
import { join } from "node:path";

const { env } = process;
const manifest = JSON.parse(readFileSync("package.json", "utf8"));

/** With -g, npm links to its temporary clone, unpacks through the link, then deletes the clone. */
function replaceLinkToClone() {
  const link = join(env.npm_config_global_prefix, "lib", "node_modules", manifest.name);
  if (!existsSync(link) || realpathSync(link) !== process.cwd() || link === process.cwd()) return;
  unlinkSync(link);
  mkdirSync(link);
}

// pnpm runs this script too, and run.mjs runs pnpm.
if (!env.PERSONAKIT_BOOTSTRAP && !env.npm_config_user_agent?.startsWith("pnpm/")) {
  if (!existsSync(manifest.bin.persona)) await import("./run.mjs");
  if (env.npm_config_global === "true" && env._PACOTE_NO_PREPARE_) replaceLinkToClone();
}
