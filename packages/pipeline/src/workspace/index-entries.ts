import { entries, type GitPlace, git } from "./git.js";

/** What a path is to hold in an index. The mode `000000` removes it. */
export interface IndexEntry {
  readonly mode: string;
  readonly id: string;
  /** In bytes, as {@link git} holds them. */
  readonly path: string;
  /** Above 0 for one side of a conflict. */
  readonly stage?: string | undefined;
}

/** Runs `diff-index` or `diff-tree`, and lists each path's new entry with git's status letter. */
export async function listChanges(
  place: GitPlace,
  [command = "", ...args]: readonly string[],
): Promise<(IndexEntry & { status: string })[]> {
  const listing = await git(place, [command, "-r", "-z", "--raw", ...args]);
  return [...listing.matchAll(/:\d+ (\d+) \w+ (\w+) (\w+)\0([^\0]+)\0/g)].map(
    ([, mode = "", id = "", status = "", path = ""]) => ({ mode, id, status, path }),
  );
}

/** The entries that `ls-files` lists with `how`, which is `--stage` or `--unmerged`. */
export async function listEntries(place: GitPlace, how: string): Promise<IndexEntry[]> {
  return entries(await git(place, ["ls-files", "-z", how])).map((line) => {
    const [mode = "", id = "", stage] = line.split(/[ \t]/, 3);
    return { mode, id, stage, path: line.slice(line.indexOf("\t") + 1) };
  });
}

/** Puts the entries in the index, in order. */
export async function setEntries(place: GitPlace, list: readonly IndexEntry[]): Promise<void> {
  const lines = list.map(({ mode, id, stage = "0", path }) => `${mode} ${id} ${stage}\t${path}\0`);
  if (lines.length > 0) await git(place, ["update-index", "-z", "--index-info"], lines.join(""));
}
