import { join } from "node:path";
import { formatRefusal } from "@personakit/core";
import { realPath } from "@personakit/core/internal";
import type { Block } from "../block.js";
import type { Mount } from "../mount.js";
import type { ShimContext } from "../shims/context.js";
import { type Answer, fail } from "../shims/shim-call.js";
import { GitCall } from "./git-call.js";
import { HiddenHistory, printsFiles } from "./hidden-history.js";
import { HookCopies } from "./hook-copies.js";
import { guardOpenedFiles } from "./opened-files.js";
import { removesWorktree, removeWorktree } from "./remove-worktree.js";
import { findProjectRepository } from "./repository.js";
import { SettingsKeeper, savesSettings } from "./settings.js";
import { createStandInMounts } from "./stand-in-filter.js";
import { guardWorkTree, usesWorkTree } from "./work-tree.js";

/** Makes git work in the project's repository, beside files that are locked or hidden. */
export interface GitGuard {
  readonly answer: Answer;
  /** Before each isolated command. */
  mounts(command: string): Mount[];
  /** After each command. */
  finish(): void;
}

/** Undefined when the project is in no repository. */
export function createGitGuard(context: ShimContext): GitGuard | undefined {
  const repository = findProjectRepository(context.policy.root);
  if (!repository) return undefined;
  const history = new HiddenHistory(context, repository);
  const settings = new SettingsKeeper(context, repository);
  const standInMounts = createStandInMounts(context, repository);
  const hooks = new HookCopies(context, [
    join(repository.commonDir, "hooks"),
    join(realPath(context.policy.root), ".husky/_"),
  ]);

  function refuse(block: Block): string {
    context.report(block);
    return fail(formatRefusal(block.decision));
  }

  return {
    async answer(shim) {
      const call = new GitCall(shim, context.scratch);
      const prints = printsFiles(call);
      const hides = prints && context.hiddenGlobs.length > 0;
      const changes = !prints && usesWorkTree(call);
      const saves = settings.isLocked && (await savesSettings(call));
      const removes = context.isolated && removesWorktree(call);
      if (!(hides || changes || saves || removes) || !(await call.locate())) return "";
      // Scratch repositories, nested clones and submodules are not the project's.
      if (realPath(call.place.commonDir) !== repository.commonDir) return "";

      if (removes) {
        const outcome = await removeWorktree(call, context);
        return typeof outcome === "string" ? outcome : refuse(outcome);
      }
      const block =
        changes && call.place.top
          ? await guardWorkTree(call, context)
          : guardOpenedFiles(call, context);
      if (block) return refuse(block);
      if (saves) return settings.run(call);
      return (hides && (await history.lastStep(call))) || call.lastStep();
    },
    mounts: (command) => [...standInMounts(command), ...hooks.mounts()],
    finish: () => hooks.finish(),
  };
}
