import { existsSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { writeWhole } from "../state/whole-file.js";
import { git, toBytes } from "./git.js";
import { removeFolder } from "./paths.js";
import { findProject, listCheckout, listFolder, type Project } from "./project.js";
import { headCommit, VERBATIM, writeRepository } from "./repository.js";

/** The project as it was when the run began. */
export interface Snapshot extends Project {
  /** The git tree of its files, uncommitted work included. */
  readonly tree: string;
}

const RECORD = "snapshot.json";

/** The snapshot in `gitDir`, if it has been taken. */
export function readSnapshot(gitDir: string): Snapshot | undefined {
  const record = join(gitDir, RECORD);
  return existsSync(record) ? JSON.parse(readFileSync(record, "utf8")) : undefined;
}

/** Its commit and its files, the same on any machine. */
export const sourceOf = ({ repository, tree }: Snapshot): string =>
  `${headCommit(repository) ?? "none"} ${tree}`;

/** Reads the snapshot in `gitDir`, or takes it. Only what git does not hold yet is stored. */
export async function loadSnapshot(
  root: string,
  gitDir: string,
  signal?: AbortSignal,
): Promise<Snapshot> {
  const taken = readSnapshot(gitDir);
  if (taken) return taken;

  await removeFolder(gitDir, root);
  const project = await findProject(root, signal);
  writeRepository(gitDir, { ...project.repository, attributes: VERBATIM });
  const prefix = toBytes(relative(project.top, root));
  const files = project.isTracked
    ? await listCheckout({ root, cwd: project.top, signal })
    : (await listFolder({ root, cwd: root, gitDir, signal })).map((file) => join(prefix, file));
  const place = { root, cwd: project.top, gitDir, signal };
  const listing = files.map((file) => `${file}\0`).join("");
  await git(place, ["update-index", "--add", "--remove", "-z", "--stdin"], listing);
  const snapshot = { ...project, tree: (await git(place, ["write-tree"])).trim() };
  recordSnapshot(gitDir, snapshot);
  return snapshot;
}

/** Call it last, so that a snapshot that a kill cut short is taken again. */
export function recordSnapshot(gitDir: string, snapshot: Snapshot): void {
  writeWhole(join(gitDir, RECORD), JSON.stringify(snapshot));
}
