import { existsSync, mkdirSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import { findProgram, realPath } from "@personakit/core/internal";
import type { Env } from "../shims/context.js";

/** Under the home folder, by the program that would make them. */
const CACHES: Readonly<Record<string, readonly string[]>> = {
  sh: [process.platform === "darwin" ? "Library/Caches" : ".cache"],
  npm: [".npm"],
  pnpm: [
    ".local/share/pnpm/store",
    ".local/share/pnpm/.tools",
    ".local/state/pnpm",
    "Library/pnpm/store",
  ],
  yarn: [".yarn/berry"],
  bun: [".bun/install/cache"],
  cargo: [".cargo/registry", ".cargo/git", ".cargo/.package-cache", ".cargo/.global-cache"],
  go: ["go/pkg"],
  gradle: [".gradle/caches", ".gradle/wrapper", ".gradle/native", ".gradle/daemon", ".gradle/.tmp"],
  mvn: [".m2/repository", ".m2/wrapper"],
  dotnet: [".nuget/packages"],
};
/** A file at the root shows that a program is in use, although it may come through another. */
const PROJECT_FILES: Readonly<Record<string, string>> = {
  pnpm: "pnpm-lock.yaml",
  gradle: "gradlew",
  mvn: "mvnw",
};
const CACHE_VARIABLE =
  /^(?:XDG_CACHE_HOME|npm_config_(?:cache|store_dir)|(?:PIP|UV|POETRY)_CACHE_DIR|YARN_CACHE_FOLDER|GO(?:MOD)?CACHE|CARGO_TARGET_DIR|COREPACK_HOME)$/i;
const NEVER_CREATED =
  process.platform === "darwin" ? /\.\w+-cache$|^\.local/ : /\.\w+-cache$|^Library/;

/** The package and build caches that programs may write. A missing one is made if its program is there. */
export function findCaches(root: string, home: string, env: Env): string[] {
  const own = Object.entries(CACHES).flatMap(([program, folders]) => {
    const isUsed = () => usesByFile(root, program) || findProgram(program, { root, env });
    return folders.filter(
      (folder) => existsSync(join(home, folder)) || (!NEVER_CREATED.test(folder) && isUsed()),
    );
  });
  const moved = Object.entries(env).flatMap(([name, value = ""]) =>
    CACHE_VARIABLE.test(name) && isAbsolute(value) ? value : [],
  );
  return [...own.map((folder) => join(home, folder)), ...moved].flatMap((folder) => {
    try {
      if (!existsSync(folder)) mkdirSync(folder, { recursive: true });
      return realPath(folder);
    } catch {
      // The program could not have made it either.
      return [];
    }
  });
}

/** pnpm cannot link across mounts, and would then start a store inside the checkout. */
export function cacheVariables(root: string, home: string, env: Env): Record<string, string> {
  const names = ["npm_config_store_dir", "pnpm_config_store_dir"];
  const isChosen = Object.keys(env).some((name) => names.includes(name.toLowerCase()));
  if (isChosen || !usesByFile(root, "pnpm") || process.platform !== "linux") return {};
  return Object.fromEntries(names.map((name) => [name, join(home, ".local/share/pnpm/store")]));
}

function usesByFile(root: string, program: string): boolean {
  const files = [PROJECT_FILES[program], program === "pnpm" && "pnpm-workspace.yaml"];
  return files.some((file) => file && existsSync(join(root, file)));
}
