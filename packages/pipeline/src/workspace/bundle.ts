import * as fs from "node:fs";
import { dirname, join, resolve } from "node:path";
import { type GitPlace, git, toBytes, toText } from "./git.js";
import { type IndexEntry, setEntries } from "./index-entries.js";
import type { Baseline } from "./patch.js";
import { removeFolder } from "./paths.js";
import { copyFiles } from "./readonly-changes.js";
import { headCommit, type Repository, VERBATIM, writeRepository } from "./repository.js";
import { type SavedSettings, withSettings } from "./saved-settings.js";
import { filesAt, type GitState, isStateFile } from "./step-repository.js";

// A saved workspace is a git bundle that leaves out what the project has. Besides the refs that
// changed, it has one commit with all that a bundle has no place for.

/** How a workspace's repository differs from the one that it began with. */
export interface GitChanges extends Pick<GitState, "head" | "shallow" | "files"> {
  /** Null for a ref that was deleted. */
  readonly refs: Readonly<Record<string, string | null>>;
  readonly settings: SavedSettings;
  /** How the index differs from the commit that the workspace began at. */
  readonly staged: readonly IndexEntry[];
}

/** The parts of a workspace. */
export interface Parts {
  readonly baseline: Baseline;
  /** The git folder that the step sees. */
  readonly own: string;
  /** What that held at first. */
  readonly repository: Repository;
}

const STATE_REF = "refs/personakit/workspace";
const AUTHOR = "Personakit <> 0 +0000";
const LARGE_FILES = "lfs/objects";

/** Writes the bundle, whole or not at all. Returns the refs that have commits that the project lacks. */
export async function writeBundle(
  parts: Parts,
  changes: GitChanges,
  patch: Buffer,
  toFile: string,
): Promise<string[]> {
  const { own, repository } = parts;
  const place = await makeScratch(parts);
  fs.writeFileSync(join(place.cwd, "changes.json"), JSON.stringify(changes));
  fs.writeFileSync(join(place.cwd, "files.patch"), patch);
  const isNew = (path: string) =>
    !repository.borrows.some((objects) => fs.existsSync(join(dirname(objects), path)));
  const large = filesAt(own, LARGE_FILES).filter(isNew);
  copyFiles(
    large.map((path) => join(own, path)),
    own,
    place.cwd,
  );
  await git(place, ["add", "--force", "."]);
  const blobs = changes.staged.filter(({ mode }) => /^1[02]0/.test(mode));
  await setEntries(
    place,
    blobs.map(({ id }) => ({ mode: "100644", id, path: `staged/${id}` })),
  );
  const tree = (await git(place, ["write-tree"])).trim();
  const text = `tree ${tree}\nauthor ${AUTHOR}\ncommitter ${AUTHOR}\n\nWorkspace\n`;
  const commit = await git(place, ["hash-object", "-t", "commit", "-w", "--stdin"], text);

  const { head, shallow } = changes;
  const refs = { ...present(changes.refs), [STATE_REF]: commit.trim() };
  writeRepository(place.gitDir, { ...place.repository, head, shallow, refs });
  const known = new Set([...Object.values(repository.refs), headCommit(repository) ?? []].flat());
  const named = Object.values(changes.files)
    .join("\n")
    .match(/\b[0-9a-f]{40,64}\b/g);
  const revisions = [
    ...Object.keys(refs),
    ...(head.startsWith("refs/") ? [] : ["HEAD"]),
    ...new Set(named),
    ...[...known].map((id) => `^${id}`),
  ];
  const file = resolve(toFile);
  fs.mkdirSync(dirname(file), { recursive: true });
  // Git drafts the bundle under this name, and refuses to if a killed run left one.
  fs.rmSync(`${file}.lock`, { force: true });
  const create = ["bundle", "create", "-q", file, "--ignore-missing", "--stdin"];
  await git(place, create, toBytes(`${revisions.join("\n")}\n`));
  return Object.keys(refsIn(await git(place, ["bundle", "list-heads", file])));
}

/** Turns a new workspace into the one that {@link writeBundle} saved. */
export async function restoreBundle(parts: Parts, file: string): Promise<void> {
  const { baseline, own, repository } = parts;
  const inOwn = { ...baseline, gitDir: own };
  const state = refsIn(await git(inOwn, ["bundle", "unbundle", resolve(file)]))[STATE_REF];
  const place = await makeScratch(parts);
  await git(place, ["read-tree", "--reset", "-u", state ?? STATE_REF]);
  const patch = join(place.cwd, "files.patch");
  if (fs.statSync(patch).size > 0) await git(baseline, ["apply", "--whitespace=nowarn", patch]);
  const changes: GitChanges = JSON.parse(fs.readFileSync(join(place.cwd, "changes.json"), "utf8"));
  await setEntries(inOwn, changes.staged);
  fs.rmSync(join(own, "packed-refs"), { force: true });
  writeRepository(own, {
    ...repository,
    head: changes.head,
    shallow: changes.shallow,
    refs: present({ ...repository.refs, ...changes.refs }),
    config: withSettings(repository.config ?? [], changes.settings),
  });
  for (const [path, bytes] of Object.entries(changes.files).filter(([path]) => isStateFile(path))) {
    fs.mkdirSync(dirname(join(own, path)), { recursive: true });
    fs.writeFileSync(join(own, path), bytes, "latin1");
  }
  const large = filesAt(place.cwd, LARGE_FILES).map((path) => join(place.cwd, path));
  copyFiles(large, place.cwd, own);
}

/** An empty work tree, with a repository of ours that reads the step's objects. */
async function makeScratch({ baseline, own, repository: first }: Parts) {
  const { root } = baseline;
  const folder = join(baseline.gitDir, "scratch");
  await removeFolder(folder, root);
  const place = {
    root,
    cwd: join(folder, "files"),
    gitDir: join(folder, "git"),
  } satisfies GitPlace;
  const borrows = [...first.borrows, join(own, "objects")];
  const repository = { ...first, borrows, refs: {}, config: [], attributes: VERBATIM };
  writeRepository(place.gitDir, repository);
  fs.mkdirSync(place.cwd);
  return { ...place, repository };
}

function present(refs: GitChanges["refs"]): Record<string, string> {
  return Object.fromEntries(Object.entries(refs).flatMap(([name, id]) => (id ? [[name, id]] : [])));
}

function refsIn(listing: string): Record<string, string> {
  const lines = toText(listing).split("\n").slice(0, -1);
  return Object.fromEntries(lines.map((line) => line.split(" ").reverse()));
}
