import { readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { isWithin, realPath } from "@personakit/core/internal";
import type { FilePlan } from "../files/file-plan.js";
import { statOf } from "../files/paths.js";
import { TEMP } from "../files/temp-view.js";
import type { IsolationContext } from "../isolation.js";
import type { Mount } from "../mount.js";
import type { Place } from "./profile.js";

/** What builds and test runners make. A confined persona's programs may, where git ignores it. */
const OUTPUT_NAMES = `node_modules .venv venv dist build out target coverage .coverage .next .turbo
  .cache .pytest_cache .mypy_cache .ruff_cache __pycache__`.split(/\s+/);

/** What every command may do outside the project. */
export function systemPlaces({ files, temp, folder }: IsolationContext): Place[] {
  const shared = realPath(TEMP);
  const beside = dirname(folder.path);
  return [
    // There is no private /tmp, so programs get new names in the machine's, as the file tools do.
    { path: shared, access: "write", sockets: true },
    ...readdirSync(shared).map((name): Place => ({ path: join(shared, name), access: "read" })),
    // The system's mktemp may ignore TMPDIR.
    { path: join(beside, "tmp."), access: "write", isPrefix: true },
    // The folders of runs hold their keys.
    { path: join(beside, "personakit-"), access: "none", isPrefix: true },
    { path: temp.folder, access: "write", sockets: true },
    { path: files.root, access: "read" },
    ...files.rules
      .readablePlaces()
      .map(({ path }) => realPath(path))
      .filter((path) => statOf(path)?.isSocket())
      .map((path): Place => ({ path, access: "read", sockets: true })),
  ];
}

/** The places that mounts amount to. One that shows another file has none, so the real file keeps its rules. */
export function placesOf(mounts: readonly Mount[], hasSockets: (mount: Mount) => boolean): Place[] {
  return mounts
    .filter(({ source, kind }) => source === undefined && kind !== "empty")
    .map((mount) => ({
      path: mount.path,
      access: mount.kind === "writable" ? "write" : "read",
      sockets: hasSockets(mount),
    }));
}

/** What a confined persona's programs may write, although it may not exist yet. */
export function missingOutput(files: FilePlan): string[] {
  const { root, rules, repository, dependencies } = files;
  if (!rules.confinedBy) return [];
  const packages = new Set([root, ...dependencies.map((path) => dirname(path))]);
  const folders = [...packages].flatMap((each) => OUTPUT_NAMES.map((name) => `${each}/${name}/`));
  const granted = rules
    .writablePlaces()
    .filter(({ path, exact }) => exact && path !== root && isWithin(root, path))
    .map(({ path }) => path)
    .filter(
      (path) => rules.grants(path, true) || (rules.grants(path) && !statOf(path)?.isDirectory()),
    );
  const output = [...repository.ignored(folders)].map((path) => path.slice(0, -1));
  return [...output, ...granted].filter((path) => !rules.lockedBy(path));
}

/** The locked paths that rules spell out. Unlike a mount, a profile can keep one from being created. */
export function namedLocks({ rules, root, repository }: FilePlan): string[] {
  const isLocked = (path: string) =>
    statOf(path)?.isDirectory() ? rules.lockedBy(path, true) : rules.lockedBy(path);
  return (
    rules
      .lockedPlaces()
      .flatMap(({ path, exact }) => (exact && isWithin(root, path) && isLocked(path) ? path : []))
      // `git init` writes settings and hooks.
      .filter((path) => repository.commonDir || !isWithin(join(root, ".git"), path))
  );
}
