import { join } from "node:path";
import type { Launch } from "@personakit/core";
import { patternOf } from "@personakit/core/internal";
import { configFolder } from "../folders.js";

/**
 * Patterns for a policy's `protect`: the folder of the hook's program, and the user's Claude Code
 * files that decide whether the hook runs at all.
 */
export function hookFiles(program: string, env: Launch["env"] = process.env): string[] {
  const settings = ["agents", "settings.json"].map((name) => join(configFolder(env), name));
  return [program, ...settings].map(patternOf);
}
