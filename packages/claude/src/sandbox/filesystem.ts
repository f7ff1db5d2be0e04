import { existsSync, readdirSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Launch, Rule } from "@personakit/core";
import { SandboxPaths } from "@personakit/core/internal";
import { ignoredFolders, trackedFiles } from "./git-view.js";

/** Each path is a mount that every command waits for. */
export const MAX_PATHS = 400;

/** Where package managers and compilers keep downloads and build caches, under the home folder. */
const CACHES = [
  ...[".cache", "Library/Caches", ".npm", ".local/share/pnpm/store", "Library/pnpm/store"],
  ...[".yarn/berry/cache", ".bun/install/cache", ".cargo/registry", ".cargo/git", "go/pkg"],
  ...[".gradle/caches", ".m2/repository", ".nuget/packages"],
];

/** The `sandbox.filesystem` setting. */
export interface FilesystemSettings {
  readonly disabled: false;
  readonly allowWrite: string[];
  readonly denyWrite: string[];
  readonly denyRead: string[];
}

/** The sandbox's view of the files, and what it costs. */
export interface FilesystemPlan {
  readonly settings: FilesystemSettings;
  /** Whole folders are read-only in place of the many files in them that should be. */
  readonly coarse: boolean;
  /** Hidden files that git tracks, and so takes for changed. */
  readonly hiddenTracked: string[];
}

/** Resolves the persona's path rules. `confine` says that its write allows are limits too. */
export function planFilesystem(launch: Launch, confine: boolean): FilesystemPlan {
  const { policy, env } = launch;
  const { deny, ask } = policy.persona;
  const root = realpathSync(policy.root);
  const paths = new SandboxPaths(policy);
  const scoped = (...tools: string[]): Rule[] =>
    [...deny, ...ask].filter(({ tool, scope }) => scope && tools.includes(tool));
  const noWrites = deny.some(({ tool, scope }) => tool === "Write" && !scope);

  const secret = paths.covered(scoped("Read"));
  const tracked = secret.length > 0 ? trackedFiles(launch).map((file) => join(root, file)) : [];
  const { hidden, hiddenTracked } = hideFromGit(secret, tracked);

  const exact = [
    ...paths.covered(scoped("Write", "Edit")),
    ...paths.protectedFiles(),
    ...(confine && !noWrites ? paths.outsideWriteAllows([".git", ...ignoredFolders(launch)]) : []),
  ];
  const readOnly = noWrites
    ? [root, ...exact.filter((path) => !path.startsWith(`${root}/`))]
    : [...new Set(exact)];
  const denyWrite = coarsen(readOnly);
  const caches = env.HOME ? CACHES.map((folder) => join(env.HOME ?? "", folder)) : [];
  const allowWrite = [
    ...caches.filter((folder) => existsSync(folder)),
    ...(noWrites ? [] : [root, ...paths.writableOutside()]),
  ];
  return {
    settings: {
      disabled: false,
      allowWrite,
      denyWrite: denyWrite.map(asDenyEntry),
      denyRead: hidden.map(asDenyEntry),
    },
    coarse: denyWrite !== readOnly,
    hiddenTracked,
  };
}

/**
 * A hidden folder looks empty, so `git commit -a` would delete what git tracks in it. Such a folder
 * is hidden file by file, which makes git stop instead.
 */
function hideFromGit(secret: string[], tracked: string[]) {
  const secrets = new Set(secret);
  const folders = new Set<string>();
  const hiddenTracked = tracked.filter((file) => {
    for (let path = file; path !== "/"; path = dirname(path)) {
      if (!secrets.has(path)) continue;
      if (path !== file && existsSync(path)) folders.add(path);
      return true;
    }
    return false;
  });
  const hidden = secret.flatMap((path) => (folders.has(path) ? filesIn(path) : path));
  return { hidden, hiddenTracked };
}

function filesIn(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    return entry.isDirectory() ? filesIn(path) : path;
  });
}

/** Puts folders in place of the deepest paths until few enough are left. */
function coarsen(paths: string[]): string[] {
  let left = paths;
  while (left.length > MAX_PATHS) {
    const depth = left.reduce((most, path) => Math.max(most, path.split("/").length), 0);
    const lifted = left.map((path) => (path.split("/").length === depth ? dirname(path) : path));
    left = [...new Set(lifted)];
  }
  return left;
}

/** On macOS every entry is a glob, in which `[id]` would not match itself. */
function asDenyEntry(path: string): string {
  return process.platform === "darwin" ? path.replace(/[[\]]/g, "?") : path;
}
