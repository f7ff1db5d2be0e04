import { createHash } from "node:crypto";
import { join } from "node:path";
import { git, gitOutput } from "./git.js";
import { type IndexEntry, listChanges, listEntries, setEntries } from "./index-entries.js";
import type { Baseline } from "./patch.js";

/** Why the user's patch cannot start from the baseline. */
export interface Departures {
  /** The commit that the workspace began at, and the one that a step then checked out. */
  readonly moved: { readonly from: string; readonly to: string } | undefined;
  /** The changed files that Git LFS holds. */
  readonly largeFiles: readonly string[];
}

const POINTER = "version https://git-lfs.github.com/spec/v1\n";

/** The tree that the user's patch starts from, or nothing if that is the baseline's. */
export async function findPatchBase(
  baseline: Baseline,
  { moved, largeFiles }: Departures,
): Promise<string | undefined> {
  const { tree } = baseline;
  if (!tree || (!moved && largeFiles.length === 0)) return undefined;
  const place = { ...baseline, index: join(baseline.gitDir, "base-index") };
  await git(place, ["read-tree", moved?.to ?? tree]);
  if (moved) {
    // The user's uncommitted work goes along to the other branch, and is not the step's.
    const uncommitted = await listChanges(place, ["diff-tree", moved.from, tree]);
    const switched = await listChanges(place, ["diff-tree", moved.from, moved.to]);
    const replaced = new Set(switched.map(({ path }) => path));
    await setEntries(
      place,
      uncommitted.filter(({ path }) => !replaced.has(path)),
    );
  }
  const large = new Set(largeFiles);
  const pointers: IndexEntry[] = [];
  for (const entry of large.size > 0 ? await listEntries(place, "--stage") : [])
    if (large.has(entry.path) && entry.mode.startsWith("100"))
      pointers.push({ ...entry, id: await pointerTo(place, entry.id) });
  await setEntries(place, pointers);
  return (await git(place, ["write-tree"])).trim();
}

/** `git apply` sees such a file as its pointer, and writes new content as it is. */
async function pointerTo(place: Baseline, id: string): Promise<string> {
  const content = await gitOutput(place, ["cat-file", "blob", id]);
  if (content.length === 0 || content.toString("latin1", 0, POINTER.length) === POINTER) return id;
  const digest = createHash("sha256").update(content).digest("hex");
  const pointer = `${POINTER}oid sha256:${digest}\nsize ${content.length}\n`;
  return (await git(place, ["hash-object", "-w", "--stdin"], pointer)).trim();
}
