import { createHash, randomBytes } from "node:crypto";
import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { cp, mkdir, mkdtemp, readFile, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import { PersonaError } from "@personakit/core";
import { isWithin, realPath } from "@personakit/core/internal";
import { removeFolder } from "./paths.js";
import { sharedSettings } from "./project.js";
import { headCommit } from "./repository.js";
import { findSecretFiles } from "./secret-files.js";
import { loadSnapshot, readSnapshot, type Snapshot, sourceOf } from "./snapshot.js";
import { findBranch, findStart, type Start } from "./start.js";
import { buildWorkspace, type Workspace, type WorkspaceRequest } from "./workspace.js";

/** The workspaces of one run. */
export interface Workspaces {
  /** The commit and the files that they start from. */
  readonly source: string;
  /**
   * Makes a workspace; sharing one by `ref` is the caller's job. `saved` names the files of the last
   * save in an earlier life of this workspace, which is then built again.
   */
  create(
    id: string,
    request?: WorkspaceRequest,
    saved?: { patch?: string | undefined; bundle?: string | undefined },
  ): Promise<Workspace>;
  /** Leaves the workspaces to the user: no resume removes them. Needs no room on any disk. */
  keep(): void;
  /** Removes every workspace. The snapshot stays in the run folder. */
  close(): Promise<void>;
}

/** A run, and the project that it works on. */
interface RunPlace {
  readonly root: string;
  readonly runDir: string;
  readonly signal?: AbortSignal | undefined;
}

/** In the run folder, the repository that holds the snapshot. */
export const SNAPSHOT = "snapshot";
/** In the run folder, the file that names the run's temporary folder. */
const HOME_RECORD = "workspaces-path";
/** In that folder, a file that says not to remove it. */
const KEPT = "kept";

/** What the run in `runDir` started from, if it has started. */
export function sourceOfRun(runDir: string): string | undefined {
  const snapshot = readSnapshot(join(runDir, SNAPSHOT));
  return snapshot && sourceOf(snapshot);
}

/** Takes a snapshot of the project, or reuses the one in `runDir`. The user's checkout is only read. */
export async function snapshotFor(options: RunPlace): Promise<Snapshot> {
  const root = realPath(resolve(options.root));
  const runDir = realPath(resolve(options.runDir));
  if (isWithin(runDir, root) || isWithin(root, realPath(tmpdir()))) {
    throw PersonaError.of(
      "workspace-place",
      `${root} must not hold the temporary folder (TMPDIR), nor lie in the run folder. Run from the project's own folder.`,
    );
  }
  await mkdir(runDir, { recursive: true });
  // Keeps this run out of `git status`, and out of its own snapshot and later ones.
  await writeFile(join(runDir, ".gitignore"), "*\n");
  return loadSnapshot(root, join(runDir, SNAPSHOT), options.signal);
}

/** Prepares a run's workspaces, and removes those that a killed run of `runDir` left. */
export async function openWorkspaces(options: RunPlace): Promise<Workspaces> {
  const { signal } = options;
  const root = realPath(resolve(options.root));
  const runDir = realPath(resolve(options.runDir));
  const snapshot = await snapshotFor(options);
  const own = join(runDir, SNAPSHOT);
  const checkout = snapshot.isTracked
    ? { cwd: snapshot.top }
    : { cwd: root, gitDir: own, index: join(own, "no-index") };
  const [config, secrets] = await Promise.all([
    sharedSettings(snapshot),
    findSecretFiles({ root, signal, ...checkout }),
  ]);

  const home = await makeHome(runDir, root);
  // Steps borrow from a copy, so that nothing in a workspace names the run folder.
  const gitDir = join(home, "snapshot");
  await cp(own, gitDir, { recursive: true }).catch(discarding(home, root));
  const borrows = [join(gitDir, "objects"), ...snapshot.repository.borrows];
  const repository = { ...snapshot.repository, borrows, config };
  const largeFiles = new Set(snapshot.largeFiles);
  const starts = new Map<string | undefined, Promise<Start>>();
  let made = 0;

  return {
    source: sourceOf(snapshot),
    async create(id, request = {}, { patch, bundle } = {}) {
      const base =
        request.type === "worktree"
          ? findBranch(repository, request.branch) || request.base || headCommit(repository)
          : undefined;
      const found =
        starts.get(base) ?? findStart({ root, cwd: home, gitDir, signal }, snapshot, base);
      starts.set(base, found);
      const start = await found;
      const { parent, neighbours } = makePlace(home, made++);
      const folder = await mkdtemp(join(parent, `${id.replace(/\W/g, "-").slice(0, 40)}-`));
      const origin = {
        root,
        top: snapshot.top,
        repository,
        start,
        hidden: [...neighbours, ...secrets],
        ...{ patch, bundle, largeFiles },
        signal,
      };
      return buildWorkspace(folder, request, origin).catch(discarding(folder, root));
    },
    keep() {
      // Either is enough, and either folder may be the one that cannot be written.
      try {
        rmSync(join(runDir, HOME_RECORD), { force: true });
      } catch {
        writeFileSync(join(home, KEPT), "");
      }
    },
    close: () => removeFolder(home, root),
  };
}

const homePrefix = (runDir: string): string =>
  `personakit-${createHash("sha256").update(runDir).digest("hex").slice(0, 12)}-`;

/** Removes the workspaces that a killed run of `runDir` left. */
export async function removeLeftWorkspaces(runDir: string, root: string): Promise<void> {
  const record = join(runDir, HOME_RECORD);
  const earlier = existsSync(record) ? await readFile(record, "utf8") : "";
  // The record could have been edited, so only a folder with this run's prefix is removed.
  if (basename(earlier).startsWith(homePrefix(runDir)) && !existsSync(join(earlier, KEPT)))
    await removeFolder(earlier, root);
}

/** Makes the run's private temporary folder. It is recorded first, so no kill can orphan it. */
async function makeHome(runDir: string, root: string): Promise<string> {
  await removeLeftWorkspaces(runDir, root);
  const record = join(runDir, HOME_RECORD);
  const home = join(realPath(tmpdir()), homePrefix(runDir) + randomBytes(6).toString("hex"));
  await writeFile(record, home);
  await mkdir(home, { mode: 0o700 }).catch(({ code }: NodeJS.ErrnoException) => {
    const message = `No workspace can be made in ${tmpdir()} (${code}). Set TMPDIR to a folder that exists and that you can write.`;
    throw PersonaError.of("workspace-place", message);
  });
  return home;
}

/**
 * Puts each workspace at a leaf of a binary tree of folders. A step is denied the sibling folder
 * at each level, which covers all other workspaces with few rules: 15 for the 200th. The way to a
 * leaf is its number in Elias gamma code, so none leads through another.
 */
function makePlace(home: string, number: number) {
  const neighbours: string[] = [];
  const digits = (number + 1).toString(2);
  let parent = home;
  for (const own of "0".repeat(digits.length - 1) + digits) {
    const other = own === "0" ? "1" : "0";
    // A sandbox can hide only a folder that exists.
    for (const name of [own, other]) mkdirSync(join(parent, name), { recursive: true });
    neighbours.push(join(parent, other));
    parent = join(parent, own);
  }
  return { parent, neighbours };
}

const discarding = (folder: string, root: string) => async (error: unknown) => {
  await removeFolder(folder, root);
  throw error;
};
