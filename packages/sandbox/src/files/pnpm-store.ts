import { existsSync } from "node:fs";
import { dirname, isAbsolute, join } from "node:path";
import { isWithin, realPath } from "@personakit/core/internal";
import { readPlainFile } from "../git/plain-file.js";
import type { Env } from "../shims/context.js";

const IS_MAC = process.platform === "darwin";
const STORE_VARIABLES = ["npm_config_store_dir", "pnpm_config_store_dir"];

const textOf = (path: string): string => String(readPlainFile(path) ?? "");

/** Where pnpm keeps its store and its other versions, unless a setting moves them. */
export function pnpmHome(home: string, env: Env): string {
  const data = env.XDG_DATA_HOME || join(home, IS_MAC ? "Library" : ".local/share");
  return env.PNPM_HOME || join(data, "pnpm");
}

/** The folder that the user's own npm or pnpm settings give a key. The project's could name any. */
export function userSetting(key: string, root: string, home: string, env: Env): string | undefined {
  const config = env.XDG_CONFIG_HOME || join(home, IS_MAC ? "Library/Preferences" : ".config");
  const line = new RegExp(`^${key} *= *"?(.*?)"?\\s*$`, "m");
  return [join(home, ".npmrc"), join(config, "pnpm/rc")]
    .filter((file) => existsSync(file) && !isWithin(root, realPath(file)))
    .flatMap((file) => line.exec(textOf(realPath(file)))?.[1] ?? [])
    .map((value) => value.replace(/^(?:~|\$\{HOME\})(?=\/)/, () => home))
    .find(isAbsolute);
}

/** The store that pnpm uses outside the sandbox. It refuses to add to an install from another. */
export function pnpmStore(root: string, home: string, env: Env): string {
  return (
    userSetting("store-dir", root, home, env) ??
    storeOfDisk(root, root) ??
    join(pnpmHome(home, env), "store")
  );
}

/** For a project on another disk than the home folder, pnpm keeps a store at the top of that disk. */
function storeOfDisk(root: string, folder: string): string | undefined {
  const store = join(folder, ".pnpm-store");
  if (existsSync(store) && textOf(join(root, "node_modules/.modules.yaml")).includes(`${store}/`))
    return store;
  return folder === "/" ? undefined : storeOfDisk(root, dirname(folder));
}

/** Whether a file at the root shows that the project uses pnpm. */
export function usesPnpm(root: string): boolean {
  return ["pnpm-lock.yaml", "pnpm-workspace.yaml"].some((file) => existsSync(join(root, file)));
}

/**
 * pnpm cannot link across mounts, and would then start a store inside the checkout. npm warns about
 * these variables, so a command gets them only if it or the project uses pnpm.
 */
export function pnpmVariables(
  command: string,
  { root, home }: { readonly root: string; readonly home: string },
  env: Env,
): Record<string, string> {
  if (process.platform !== "linux" || !(usesPnpm(root) || /\bpnp[mx][ @]/.test(command))) return {};
  const isChosen =
    Object.keys(env).some((name) => STORE_VARIABLES.includes(name.toLowerCase())) ||
    [".npmrc", "pnpm-workspace.yaml"].some((file) =>
      /^store(?:-dir *=|Dir:)/m.test(textOf(join(root, file))),
    );
  const store = pnpmStore(root, home, env);
  if (isChosen || !existsSync(store)) return {};
  return Object.fromEntries(STORE_VARIABLES.map((name) => [name, store]));
}
