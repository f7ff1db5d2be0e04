import { PersonaError } from "@personakit/core";
import { dependencyFolders } from "./dependencies.js";
import { entries, type GitPlace, git, toBytes, toText } from "./git.js";
import type { Repository, Setting } from "./repository.js";
import type { Snapshot } from "./snapshot.js";

/** What a workspace holds before its step runs. Paths are relative to the top of the checkout. */
export interface Start {
  readonly tree: string;
  /** Absent in a project with no commits. */
  readonly commit: string | undefined;
  /** Whether the tree is exactly the commit's. */
  readonly isClean: boolean;
  readonly links: readonly string[];
  /** Where the checkout may have dependencies installed. */
  readonly dependencies: readonly string[];
}

// The rules of git-check-ref-format(1).
const BAD_BRANCH = /[\0- \x7f~^:?*[\\]|\.\.|@\{|\/\/|(^|\/)\.|\.lock(\/|$)|^[-/]|[/.]$|^(@|HEAD)$/;

/** Describes the commit `base`, or without one the snapshot. */
export async function findStart(
  store: GitPlace,
  snapshot: Snapshot,
  base?: string,
): Promise<Start> {
  // A fresh clone has most branches only as origin's.
  const names = base === undefined ? ["HEAD"] : [base, `origin/${base}`];
  const queries = names.flatMap((name) => [`${name}^{commit}\0`, `${name}^{tree}\0`]).join("");
  const ask = ["cat-file", "--batch-check=%(objectname)", "-z"];
  const answers = await git(store, ask, toBytes(queries));
  const [commit, committed] = answers.split("\n").filter((line) => /^[0-9a-f]{40,}$/.test(line));
  const tree = base === undefined ? snapshot.tree : committed;
  if (!tree) {
    throw PersonaError.of(
      "workspace-base",
      `The project has no commit ${JSON.stringify(base)}. Fetch it, or change workspace.base.`,
    );
  }
  const files = entries(toText(await git(store, ["ls-tree", "-rz", tree])));
  const pathOf = (entry: string) => entry.slice(entry.indexOf("\t") + 1);
  return {
    tree,
    commit,
    isClean: tree === committed,
    links: files.filter((entry) => entry.startsWith("120000")).map(pathOf),
    dependencies: dependencyFolders(files.map(pathOf)),
  };
}

/** The commit of a branch that the project has, or else that its `origin` had at the last fetch. */
export function findBranch({ refs }: Repository, branch?: string): string | undefined {
  return branch
    ? (refs[`refs/heads/${branch}`] ?? refs[`refs/remotes/origin/${branch}`])
    : undefined;
}

/** The repository with `branch` checked out at `commit`. With no branch, HEAD is detached. */
export function onBranch(repository: Repository, commit?: string, branch?: string): Repository {
  if (!branch) return { ...repository, head: commit ?? repository.head };
  if (BAD_BRANCH.test(branch)) {
    throw PersonaError.of(
      "workspace-branch",
      `${JSON.stringify(branch)} cannot name a git branch. Change workspace.branch.`,
    );
  }
  const head = `refs/heads/${branch}`;
  const { refs, config = [] } = repository;
  const upstream: Setting[] =
    !refs[head] && findBranch(repository, branch)
      ? [
          [`branch.${branch}.remote`, "origin"],
          [`branch.${branch}.merge`, head],
        ]
      : [];
  return {
    ...repository,
    head,
    refs: { ...refs, ...(commit && { [head]: commit }) },
    config: [...config, ...upstream],
  };
}
