import { copyFileSync, mkdirSync, statSync, utimesSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { realPath } from "@personakit/core/internal";
import { HANDOVER_FOLDERS, type Mount } from "../model/pipeline.js";
import { restoreBundle } from "./bundle.js";
import { Dependencies } from "./dependencies.js";
import { git } from "./git.js";
import { putFile, takeFile } from "./handover.js";
import { linkText, redirectLink } from "./links.js";
import { addSource, addTarget, checkMount, isReadOnly } from "./mounts.js";
import { type Baseline, extendBaseline } from "./patch.js";
import { confine, removeFolder } from "./paths.js";
import { copyFiles, stampFiles } from "./readonly-changes.js";
import { type Repository, VERBATIM, writeRepository } from "./repository.js";
import { type SavedWork, type SaveTargets, WorkSaver } from "./save-work.js";
import { onBranch, type Start } from "./start.js";

/** The workspace that a step asks for, with its placeholders filled. */
export interface WorkspaceRequest {
  readonly type?: "copy" | "worktree" | undefined;
  readonly branch?: string | undefined;
  readonly base?: string | undefined;
  readonly mounts?: readonly Mount[] | undefined;
}

/** A private copy of the project. Paths given to it are relative to `dir`. */
export interface Workspace {
  /** Where the step runs. */
  readonly dir: string;
  /** The project's files: `dir`, or a readonly mount of `./` in it. Scripts start here. */
  readonly projectDir: string;
  /** Not for the step to read: the run's other workspaces, present or to come, and the checkout's secrets. */
  readonly hidden: readonly string[];
  /** Where the step's file really is, or would be. Throws if that is outside the workspace. */
  locate(path: string): string;
  /** Copies an artifact in. It stays out of the patch. */
  put(path: string, fromFile: string): Promise<void>;
  /** Copies an output out; false if absent. Throws unless it is a regular file in the workspace. */
  take(path: string, toFile: string): Promise<boolean>;
  /** The checkout's `node_modules` and their like. */
  readonly dependencies: Dependencies;
  /**
   * Saves every change since the workspace began, so a shared workspace's later patch includes
   * its earlier ones. False if there is none. Works after the run's signal has aborted.
   */
  savePatch(toFile: string, options?: { exclude?: readonly string[] }): Promise<boolean>;
  /** Like `savePatch`, and also saves what the steps did in git, if anything. */
  save(to: SaveTargets, options?: { exclude?: readonly string[] }): Promise<SavedWork>;
  /** Copies out the files written under readonly mounts, which no patch holds, and lists them. */
  saveReadOnlyChanges(toFolder: string, options?: { exclude?: readonly string[] }): string[];
  remove(): Promise<void>;
}

/** What a workspace is made from. */
export interface Origin {
  readonly root: string;
  readonly top: string;
  readonly repository: Repository;
  readonly start: Start;
  readonly hidden: readonly string[];
  readonly patch: string | undefined;
  readonly bundle: string | undefined;
  readonly largeFiles: ReadonlySet<string>;
  readonly signal: AbortSignal | undefined;
}

/** Keeps a step's `git add -A` from committing its inputs and outputs. Patches do not go by it. */
const NOT_TO_COMMIT = HANDOVER_FOLDERS.map((folder) => `**/${folder}/*\n`).join("");

/** Builds a workspace in the empty `folder`. */
export async function buildWorkspace(
  folder: string,
  request: WorkspaceRequest,
  origin: Origin,
): Promise<Workspace> {
  const { root, top, start } = origin;
  const mounts = (request.mounts ?? []).map((mount) => checkMount(root, mount));
  const work = join(folder, "work");
  const dir = join(work, relative(top, root));
  // A project that is only to be read is checked out at its mount, and nowhere else.
  const whole = mounts.every(isReadOnly) && mounts.find(({ source }) => source === ".");
  const copy =
    whole && root === top && request.type !== "worktree" ? join(work, whole.target) : work;
  const project = join(copy, relative(top, root));
  const mirror = { original: top, copy };

  // Patches are made through a repository of our own, so the step's settings never apply.
  const gitDir = join(folder, "baseline");
  const tree = copy === work ? start.tree : undefined;
  let baseline: Baseline = { root, cwd: work, gitDir, tree, forced: [] };
  writeRepository(gitDir, { ...origin.repository, refs: {}, config: [], attributes: VERBATIM });
  mkdirSync(project, { recursive: true });
  const own = join(work, ".git");
  const repository = await checkOut({ work, copy, gitDir, own }, request, origin);

  const redirected = start.links
    .map((link) => join(copy, link))
    .filter((link) => realPath(dirname(link)) === dirname(link) && redirectLink(link, mirror))
    .map((link) => ({ link, text: linkText(link) }));
  const outsidePatch = new Set<string>();
  const places = { root, project, dir, mirror };
  for (const mount of mounts) {
    const source = await addSource(mount, places);
    if (source && isReadOnly(mount)) outsidePatch.add(source);
    else if (source) baseline = await extendBaseline(baseline, relative(work, source));
  }
  const parts = { baseline, own, repository };
  const saver = new WorkSaver(parts, origin.largeFiles);
  if (origin.bundle) await restoreBundle(parts, origin.bundle);
  else if (origin.patch)
    await git(baseline, ["apply", "--whitespace=nowarn", resolve(origin.patch)]);
  for (const mount of mounts) {
    for (const path of await addTarget(mount, places)) outsidePatch.add(path);
  }

  const mounted = [...outsidePatch];
  const stamps = stampFiles(mounted);
  const save: Workspace["save"] = (to, { exclude = [] } = {}) => {
    const paths = [
      ...outsidePatch,
      ...exclude.map((path) => resolve(dir, path)),
      ...redirected.filter(({ link, text }) => linkText(link) === text).map(({ link }) => link),
    ];
    return saver.save(
      to,
      paths.map((path) => relative(work, path) || "."),
    );
  };

  return {
    dir,
    projectDir: project,
    hidden: origin.hidden,
    locate: (path) => confine(dir, path),
    async put(path, fromFile) {
      outsidePatch.add(await putFile(dir, path, fromFile));
    },
    take: (path, toFile) => takeFile(dir, path, toFile),
    dependencies: new Dependencies({
      root,
      mirror,
      candidates: start.dependencies,
      objects: origin.repository.borrows,
      scratch: folder,
      onAdded: (path) => outsidePatch.add(path),
    }),
    save,
    savePatch: async (patch, options) => (await save({ patch }, options)).hasPatch,
    saveReadOnlyChanges(toFolder, { exclude = [] } = {}) {
      const skipped = new Set(exclude.map((path) => resolve(dir, path)));
      const isHandover = (path: string) => outsidePatch.has(path) && !mounted.includes(path);
      const changed = [...stampFiles(mounted)]
        .filter(([path, stamp]) => stamps.get(path) !== stamp)
        .map(([path]) => path)
        .filter((path) => !skipped.has(path) && !isHandover(path));
      copyFiles(changed, work, toFolder);
      return changed;
    },
    remove: () => removeFolder(folder, root),
  };
}

/** Writes the files, and the repository that the step sees. */
async function checkOut(
  { work, copy, gitDir, own }: Record<"work" | "copy" | "gitDir" | "own", string>,
  request: WorkspaceRequest,
  { root, repository, start, signal }: Origin,
): Promise<Repository> {
  const isElsewhere = copy !== work;
  const begun =
    request.type === "worktree" ? onBranch(repository, start.commit, request.branch) : repository;
  const elsewhere = isElsewhere ? [["core.worktree", copy] as const] : [];
  const exclude = NOT_TO_COMMIT + begun.exclude;
  const written = { ...begun, exclude, config: [...(begun.config ?? []), ...elsewhere] };
  writeRepository(own, written);
  const index = join(gitDir, isElsewhere ? "mount-index" : "index");
  await git({ root, cwd: copy, gitDir, index, signal }, ["read-tree", "--reset", "-u", start.tree]);
  if (!start.commit) return written;

  // Git uses the index's modification time to spot changed files, so the copy keeps it.
  const ownIndex = join(own, "index");
  const { atime, mtime } = statSync(index);
  copyFileSync(index, ownIndex);
  utimesSync(ownIndex, atime, mtime);
  // Uncommitted work shows as uncommitted.
  if (start.isClean) return written;
  await git({ root, cwd: copy, gitDir, index: ownIndex, signal }, [
    "read-tree",
    "--reset",
    start.commit,
  ]);
  return written;
}
