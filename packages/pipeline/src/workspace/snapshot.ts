import { existsSync } from "node:fs";
import { readFile, rename, writeFile } from "node:fs/promises";
import { join, relative } from "node:path";
import { git, toBytes } from "./git.js";
import { removeFolder } from "./paths.js";
import { findProject, listCheckout, listFolder, type Project } from "./project.js";
import { VERBATIM, writeRepository } from "./repository.js";

/** The project as it was when the run began. */
export interface Snapshot extends Project {
  /** The git tree of its files, uncommitted work included. */
  readonly tree: string;
}

/** Reads the snapshot in `gitDir`, or takes it. Only what git does not hold yet is stored. */
export async function loadSnapshot(
  root: string,
  gitDir: string,
  signal?: AbortSignal,
): Promise<Snapshot> {
  const record = join(gitDir, "snapshot.json");
  if (existsSync(record)) return JSON.parse(await readFile(record, "utf8"));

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
  // The record comes last, so a snapshot that a kill cut short is taken again.
  await writeFile(`${record}.new`, JSON.stringify(snapshot));
  await rename(`${record}.new`, record);
  return snapshot;
}
