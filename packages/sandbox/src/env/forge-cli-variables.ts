import { join } from "node:path";
import type { Launch } from "@personakit/core";
import type { Env } from "../shims/context.js";

/**
 * The variables that let glab and tea start with the persona's token. Each stops unless it can
 * create its settings folder, and the user's home is read-only, so they are given `scratch`.
 */
export function forgeCliVariables({ gitLogin, policy }: Launch, env: Env, scratch: string): Env {
  if (!gitLogin) return {};
  const readsOwn = policy.persona.sandbox?.readable?.some((path) => path.includes("glab"));
  return {
    ...(!readsOwn && { GLAB_CONFIG_DIR: join(scratch, "glab") }),
    // tea has no variable of its own, and tries these folders after the user's.
    XDG_CONFIG_DIRS: `${env.XDG_CONFIG_DIRS || "/etc/xdg"}:${scratch}`,
  };
}
