// The built `persona` command, with Gemini CLI on PATH.
import { execFileSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { program } from "./host.js";

export const main = fileURLToPath(new URL("../../../apps/cli/dist/main.js", import.meta.url));

/** Makes the world's project a repository, and installs the host. */
export function install(world) {
  symlinkSync(program, join(world.bin, "gemini"));
  world.write("~/.gitconfig", "[user]\nname = Test\nemail = test@example.invalid\n");
  const git = (...args) =>
    execFileSync("git", args, { cwd: world.root, env: world.env, encoding: "utf8", stdio: "pipe" });
  for (const args of [["init"], ["add", "."], ["commit", "-m", "Start"]]) git(...args);
  return git;
}
