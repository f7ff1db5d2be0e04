import { createHash } from "node:crypto";
import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { placeWhole, writeWhole } from "../state/whole-file.js";
import { type GitChanges, type Parts, writeBundle } from "./bundle.js";
import { git, toBytes } from "./git.js";
import { listChanges, listEntries } from "./index-entries.js";
import { type Baseline, emptyTree, makePatch, stageChanges } from "./patch.js";
import { findPatchBase } from "./patch-base.js";
import { headCommit, parseSettings, VERBATIM, writeRepository } from "./repository.js";
import { changedSettings, withoutLogins } from "./saved-settings.js";
import { type GitState, readGitState, startingPoints } from "./step-repository.js";

/** Where a workspace's work goes. */
export interface SaveTargets {
  /** For the user's `git apply`. */
  readonly patch: string;
  /** For the user's `git fetch`, and to build the workspace again. */
  readonly bundle?: string;
}

/** Which files were written. With no bundle, the patch is all that has changed. */
export interface SavedWork {
  readonly hasPatch: boolean;
  readonly hasBundle: boolean;
  /** Those with new commits. `HEAD` stands for commits on no branch. */
  readonly branches: readonly string[];
}

const NOTHING = Buffer.alloc(0);

/** Saves all that has changed in a workspace since this was made. With no change, git runs once. */
export class WorkSaver {
  readonly #first: GitState;
  #last: { digest: string; file: string; newRefs: readonly string[] } | undefined;

  /** `largeFiles` are those that Git LFS holds in the project. */
  constructor(
    private readonly parts: Parts,
    private readonly largeFiles: ReadonlySet<string>,
  ) {
    this.#first = readGitState(parts.own) as GitState;
  }

  /** Leaves the files beneath `exclude` out of the patch. */
  async save(to: SaveTargets, exclude: readonly string[]): Promise<SavedWork> {
    const { baseline, own, repository } = this.parts;
    const now = readGitState(own) ?? this.#first;
    const isUntouched = isDeepStrictEqual(now, this.#first);
    const reader = isUntouched ? baseline : this.#reader();
    const staged = now.indexStamp === this.#first.indexStamp ? [] : await this.#staged(reader, now);
    // A project that is checked out at a readonly mount has no files in the baseline.
    const added = baseline.tree ? staged.filter(({ status }) => status === "A") : [];
    const files = await stageChanges(
      baseline,
      exclude,
      added.map(({ path }) => path),
    );
    const exact = files.index ? await makePatch({ ...baseline, index: files.index }) : NOTHING;

    const from = headCommit(repository);
    const points = startingPoints(now, from ?? "");
    const point = points.get(headCommit(now) ?? "");
    const base = await findPatchBase(reader, {
      moved: from && point && point !== from ? { from, to: point } : undefined,
      largeFiles: files.changed.filter((path) => this.largeFiles.has(path)),
    });
    const index = files.index ?? join(baseline.gitDir, "index");
    const patch = base ? await makePatch({ ...reader, index, tree: base }, exclude) : exact;
    const hasPatch = patch.length > 0;
    if (hasPatch) writeWhole(to.patch, patch);

    const isAllInPatch =
      !base &&
      staged.length === 0 &&
      isDeepStrictEqual(this.#first, { ...now, indexStamp: this.#first.indexStamp });
    if (!to.bundle || isAllInPatch) return { hasPatch, hasBundle: false, branches: [] };
    const newRefs = await this.#bundle(await this.#changes(now, staged), exact, to.bundle);
    const fetched = new Set(
      Object.entries(now.refs)
        .filter(([name]) => name.startsWith("refs/remotes/"))
        .map(([, id]) => id),
    );
    const isMadeHere = (id = "") => (points.has(id) ? points.get(id) !== id : !fetched.has(id));
    const branches = newRefs
      .filter((name) => name === "HEAD" || name.startsWith("refs/heads/"))
      .filter((name) => isMadeHere(headCommit({ ...now, ...(name !== "HEAD" && { head: name }) })))
      .map((name) => name.replace("refs/heads/", ""));
    return { hasPatch, hasBundle: true, branches };
  }

  /** A repository of ours that reads the objects of both the baseline and the step. */
  #reader(): Baseline {
    const { baseline, own, repository } = this.parts;
    const gitDir = join(baseline.gitDir, "reader");
    const borrows = [baseline.gitDir, own].map((folder) => join(folder, "objects"));
    writeRepository(gitDir, { ...repository, borrows, refs: {}, config: [], attributes: VERBATIM });
    return { ...baseline, gitDir };
  }

  async #staged(reader: Baseline, { indexStamp }: GitState) {
    const { own, repository } = this.parts;
    // To git, an index that is missing is empty.
    const place = { ...reader, index: join(indexStamp ? own : reader.gitDir, "index") };
    const start = headCommit(repository) ?? (await emptyTree(place));
    const changes = await listChanges(place, [
      "diff-index",
      "--cached",
      "--ita-invisible-in-index",
      start,
    ]);
    const hasConflict = changes.some(({ status }) => status === "U");
    const sides = hasConflict ? await listEntries(place, "--unmerged") : [];
    return [...changes, ...sides.map((side) => ({ ...side, status: "U" }))];
  }

  async #changes(now: GitState, staged: GitChanges["staged"]): Promise<GitChanges> {
    const { baseline, repository } = this.parts;
    const first = this.#first;
    const names = Object.keys({ ...first.refs, ...now.refs });
    const before = repository.config ?? [];
    const list = ["config", "--file", "-", "--no-includes", "--list", "-z"];
    const settings =
      now.config === first.config
        ? before
        : parseSettings(await git(baseline, list, toBytes(now.config)));
    const log = now.files["logs/HEAD"];
    return {
      head: now.head,
      refs: Object.fromEntries(
        names
          .filter((name) => now.refs[name] !== first.refs[name])
          .map((name) => [name, now.refs[name] ?? null]),
      ),
      settings: changedSettings(before, settings),
      // History that a step fetched beneath the project's commits is not in the bundle.
      shallow: [...new Set(`${first.shallow}${now.shallow}`.match(/.+\n/g))].join(""),
      files: { ...now.files, ...(log && { "logs/HEAD": withoutLogins(log) }) },
      staged,
    };
  }

  async #bundle(changes: GitChanges, patch: Buffer, file: string): Promise<readonly string[]> {
    const digest = createHash("sha256").update(JSON.stringify(changes)).update(patch).digest("hex");
    const last = this.#last?.digest === digest ? this.#last : undefined;
    if (last) placeWhole(file, (draft) => copyFileSync(last.file, draft));
    const newRefs = last?.newRefs ?? (await writeBundle(this.parts, changes, patch, file));
    this.#last = { digest, file, newRefs };
    return newRefs;
  }
}
