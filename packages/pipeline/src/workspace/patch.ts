import { link, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { realPath } from "@personakit/core/internal";
import { entries, type GitPlace, git, gitOutput, toBytes, toText } from "./git.js";
import { entryAt } from "./paths.js";
import { listFolder } from "./project.js";

/** A work tree, and our own repository whose index says how it began. */
export interface Baseline extends GitPlace {
  readonly gitDir: string;
  /** Absent if the work tree began empty. */
  readonly tree: string | undefined;
  /** Paths whose new files count even though git ignores them. */
  readonly forced: readonly string[];
}

/** Makes the files now at `path` part of the baseline. */
export async function extendBaseline(baseline: Baseline, path: string): Promise<Baseline> {
  await git(baseline, ["add", "--force", "--", `:(literal)${path}`]);
  const tree = (await git(baseline, ["write-tree"])).trim();
  return { ...baseline, tree, forced: [...baseline.forced, `:(literal)${path}`] };
}

/**
 * Puts the changes since the baseline in an index of their own, except beneath `exclude`. The files
 * in `tracked` count even if git ignores them. With no change, there is no index.
 */
export async function stageChanges(
  baseline: Baseline,
  exclude: readonly string[],
  tracked: readonly string[],
): Promise<{ index?: string; changed: string[] }> {
  const skipped = new Set(exclude.map(toBytes));
  const isKept = (path: string): boolean =>
    !skipped.has(path) && (path === "." || isKept(dirname(path)));
  const list = (...how: string[]) => git(baseline, ["ls-files", "-z", "--others", ...how]);
  let listing = await list("--modified", "--exclude-standard");
  if (baseline.forced.length > 0) listing += await list("--", ...baseline.forced);
  const gone: string[] = [];
  const present: string[] = [];
  const changed = entries(listing).filter(isKept);
  for (const listed of new Set([...changed, ...tracked])) {
    const path = listed.replace(/\/$/, "");
    if (!isKept(path)) continue;
    const whole = join(baseline.cwd, toText(path));
    const isReal = realPath(dirname(whole)) === dirname(whole);
    const entry = isReal
      ? entryAt(Buffer.from(`${toBytes(baseline.cwd)}/${path}`, "latin1"))
      : undefined;
    if (entry?.isFile() || entry?.isSymbolicLink()) present.push(path);
    else gone.push(path);
    if (!entry?.isDirectory()) continue;
    // Git does not list the files of a repository that the step made.
    for (const file of await listFolder({ ...baseline, cwd: whole })) {
      if (isKept(`${path}/${file}`)) present.push(`${path}/${file}`);
    }
  }
  if (gone.length + present.length === 0) return { changed };

  // A hard link keeps the index's modification time, which git uses to spot changed files.
  const place = { ...baseline, index: join(baseline.gitDir, "patch-index") };
  await rm(place.index, { force: true });
  if (baseline.tree) await link(join(baseline.gitDir, "index"), place.index);
  const update = async (paths: string[], ...how: string[]) =>
    paths.length > 0 &&
    git(place, ["update-index", ...how, "-z", "--stdin"], `${paths.join("\0")}\0`);
  await update(gone, "--force-remove");
  await update(present, "--add", "--replace");
  return { index: place.index, changed };
}

/** The tree with no files. */
export const emptyTree = async (place: GitPlace): Promise<string> =>
  (await git(place, ["mktree"])).trim();

/** The patch from the tree to the index, except beneath `exclude`. */
export async function makePatch(place: Baseline, exclude: readonly string[] = []): Promise<Buffer> {
  const tree = place.tree ?? (await emptyTree(place));
  const paths = exclude
    .filter((path) => !path.startsWith("../"))
    .map((path) => `:(exclude,literal)${path}`);
  // Not `--output`, with which git ignores a write that fails.
  return gitOutput(place, ["diff-index", "--cached", "--binary", tree, "--", ...paths]);
}
