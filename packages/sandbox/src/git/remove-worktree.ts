import { join, relative, resolve } from "node:path";
import { realPath } from "@personakit/core/internal";
import type { Block } from "../block.js";
import { statOf } from "../files/paths.js";
import type { ShimContext } from "../shims/context.js";
import { quoteWords } from "../shims/shim-call.js";
import type { GitCall } from "./git-call.js";
import { refusal } from "./work-tree.js";

/** Whether a call is a `git worktree remove` that git would accept. */
export const removesWorktree = ({ subcommand, given }: GitCall): boolean =>
  subcommand === "worktree" &&
  given.positionals[0] === "remove" &&
  given.positionals.length === 2 &&
  given.options.every(({ name }) => /^(?:-f|--f(?:o|or|orc|orce)?)$/.test(name));

/**
 * Git would stop at the first locked or hidden file, with the worktree half gone. So this refuses
 * whole, or does the removal itself. Resolves to the block, or to the shim's last step.
 */
export async function removeWorktree(call: GitCall, context: ShimContext): Promise<Block | string> {
  const removal = context.planRemoval((await findWorktree(call)) ?? "");
  if (!removal || (await wouldGitRefuse(call, removal.folders))) return "";
  if (removal.kept.length > 0) {
    const { root } = context.policy;
    const at = (name: string) => join(realPath(root), name);
    const names = removal.kept.map((path) => relative(at("."), path));
    const why = (name: string) => context.whyHidden(at(name)) ?? context.whyLocked(at(name));
    return refusal(call, "remove", names, why, "Leave the worktree, or ask the user to remove it.");
  }
  await call.shim.query(`command -p rm -rf -- ${quoteWords(removal.folders)}`);
  removal.finish();
  return "exit 0";
}

/** Git takes the end of a worktree's path if no other has it, or else a path. */
async function findWorktree(call: GitCall): Promise<string | undefined> {
  const name = call.given.positionals[1] ?? "";
  const listed = await call.list(["worktree", "list", "--porcelain"], "\n");
  const tops = listed.flatMap((line) => /^worktree (.+)/.exec(line)?.[1] ?? []);
  const ending = tops.filter((top) => `/${top}`.endsWith(`/${name}`));
  const { top, gitDir, prefix } = call.place;
  return realPath((ending.length === 1 && ending[0]) || resolve(top || gitDir, prefix, name));
}

/** Git makes these checks before it removes anything, and says best what is wrong. */
async function wouldGitRefuse(
  call: GitCall,
  [top, registration]: readonly [string, string],
): Promise<boolean> {
  const force = call.given.options.length;
  if (force < 2 && statOf(join(registration, "locked"))) return true;
  if (force > 0) return false;
  const { ok, text } = await call.shim.query(
    `(unset GIT_DIR GIT_WORK_TREE GIT_INDEX_FILE; "$pk_git" ${quoteWords(["-C", top])} status --porcelain --ignore-submodules=none)`,
  );
  return !ok || text !== "" || statOf(join(registration, "modules")) !== undefined;
}
