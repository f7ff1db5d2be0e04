import { existsSync, mkdirSync } from "node:fs";
import { delimiter, isAbsolute, join } from "node:path";
import { findProgram, isWithin, realPath } from "@personakit/core/internal";
import type { Env } from "../shims/context.js";
import { pnpmHome, pnpmStore, userSetting, usesPnpm } from "./pnpm-store.js";

/** The caches of each program, where the user's variables and settings put them. */
function cachesByProgram(root: string, home: string, env: Env): Record<string, string[]> {
  const under = (moved: string | undefined, usual: string, ...names: string[]) =>
    names.map((name) => join(moved || join(home, usual), name));
  const set = (key: string) => userSetting(key, root, home, env) ?? [];
  return {
    sh: [join(home, process.platform === "darwin" ? "Library/Caches" : ".cache")],
    npm: [join(home, ".npm"), set("cache")].flat(),
    pnpm: [
      pnpmStore(root, home, env),
      join(pnpmHome(home, env), ".tools"),
      under(env.XDG_STATE_HOME, ".local/state", "pnpm"),
      set("cache-dir"),
    ].flat(),
    yarn: [
      ...under(env.YARN_GLOBAL_FOLDER, ".yarn/berry", "."),
      ...(env.XDG_DATA_HOME ? [join(env.XDG_DATA_HOME, "yarn/berry")] : []),
    ],
    bun: under(env.BUN_INSTALL, ".bun", "install/cache"),
    cargo: under(env.CARGO_HOME, ".cargo", "registry", "git", ".package-cache", ".global-cache"),
    go: under(env.GOPATH?.split(delimiter)[0], "go", "pkg"),
    gradle: under(env.GRADLE_USER_HOME, ".gradle", "caches", "wrapper", "native", "daemon", ".tmp"),
    mvn: [join(home, ".m2/repository"), ...under(env.MAVEN_USER_HOME, ".m2", "wrapper")],
    dotnet: under(env.NUGET_PACKAGES, ".nuget/packages", "."),
  };
}

/** A file at the root shows that a program is in use, although it may come through another. */
const WRAPPERS: Readonly<Record<string, string>> = { gradle: "gradlew", mvn: "mvnw" };
const CACHE_VARIABLE =
  /^(?:XDG_CACHE_HOME|p?npm_config_(?:cache|cache_dir|store_dir)|(?:PIP|PIPENV|PDM|UV|POETRY|BUN_INSTALL|RUFF|MYPY)_CACHE_DIR|S?CCACHE_DIR|PYTHONPYCACHEPREFIX|YARN_CACHE_FOLDER|GO(?:MOD)?CACHE|CARGO_TARGET_DIR|(?:COREPACK|PRE_COMMIT)_HOME)$/i;
/** These two are files. */
const NEVER_CREATED = /\/\.(?:package|global)-cache$/;

/** The package and build caches that programs may write. A missing one is made if its program is there. */
export function findCaches(root: string, home: string, env: Env): string[] {
  const isUsed = (program: string) =>
    (program === "pnpm" && usesPnpm(root)) ||
    (WRAPPERS[program] && existsSync(join(root, WRAPPERS[program]))) ||
    findProgram(program, { root, env });
  const own = Object.entries(cachesByProgram(root, home, env)).flatMap(([program, folders]) =>
    folders.filter(
      (folder) => existsSync(folder) || (!NEVER_CREATED.test(folder) && isUsed(program)),
    ),
  );
  const moved = Object.entries(env).flatMap(([name, value = ""]) =>
    CACHE_VARIABLE.test(name) ? value : [],
  );
  // A program could have made a path in the project a link to anywhere.
  const outside = [...own, ...moved].filter((path) => isAbsolute(path) && !isWithin(root, path));
  return outside.flatMap((folder) => {
    try {
      if (!existsSync(folder)) mkdirSync(folder, { recursive: true });
      return realPath(folder);
    } catch {
      // The program could not have made it either.
      return [];
    }
  });
}
