import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { type Launch, PersonaError } from "@personakit/core";
import { realPath } from "@personakit/core/internal";

const OLDEST = "0.72.0";

/** Refuses a Gemini CLI whose hooks and policies we have not tested. */
export function checkVersion(program: string, { env }: Launch): void {
  const version = versionOf(program, env);
  if (/^\d/.test(version) && version.localeCompare(OLDEST, "en", { numeric: true }) >= 0) return;
  const message = `Personakit needs Gemini CLI ${OLDEST} or later, and ${program} is ${version || "of no known version"}. Update it with: npm install --global @google/gemini-cli`;
  throw PersonaError.of("gemini-too-old", message);
}

/** `--version` takes as long as a whole launch, so it is only for a copy that npm did not install. */
function versionOf(program: string, env: Launch["env"]): string {
  const manifest = join(realPath(program), "../../package.json");
  const { name, version }: Record<string, unknown> = existsSync(manifest)
    ? JSON.parse(readFileSync(manifest, "utf8"))
    : {};
  if (name === "@google/gemini-cli") return String(version);
  return execFileSync(program, ["--version"], { cwd: "/", env, encoding: "utf8" }).trim();
}
