import { randomBytes } from "node:crypto";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { formatRefusal } from "@personakit/core";
import { namesRemoteBranch, programLimits } from "@personakit/core/internal";
import type { Block } from "../block.js";
import { splitGitCall } from "../git/arguments.js";
import { GitCall } from "../git/git-call.js";
import { createGitGuard } from "../git/git-guard.js";
import { installGitShim, isStepOfGit } from "../git/git-shim.js";
import { pushTargets } from "../git/push-targets.js";
import { CommandRules } from "./command-rules.js";
import type { ShimContext, Shims } from "./context.js";
import { checkForgeText, FORGE_CLIENTS } from "./forge-text.js";
import { ProgramShims } from "./program-shims.js";
import { type Answer, askFunction, fail, type ShimCall, serveShim } from "./shim-call.js";

/** Writes the shims of one run, and starts to answer them. */
export async function createShims(context: ShimContext): Promise<Shims> {
  const limits = programLimits(context.policy);
  const rules = new CommandRules(limits);
  const git = createGitGuard(context);

  const triesPushes = limits.rules.some(({ rule }) => namesRemoteBranch(rule));

  function refuse(block: Block): string {
    context.report(block);
    return fail(formatRefusal(block.decision));
  }

  /** The last step of a push that may not, or cannot, go on. */
  async function stopPush(call: ShimCall): Promise<string | undefined> {
    if (!triesPushes || splitGitCall(call.words).subcommand !== "push") return undefined;
    const { targets, failure } = await pushTargets(new GitCall(call, context.scratch), context.env);
    const block = targets.map((target) => rules.check(call, target)).find(Boolean);
    if (block) return refuse(block);
    if (failure === undefined) for (const { onAllowed } of targets) await onAllowed?.();
    return failure;
  }

  const answer: Answer = async (call) => {
    const isGit = call.words[0] === "git";
    const block = isGit && isStepOfGit(call) ? undefined : rules.check(call);
    if (block) return refuse(block);
    if (isGit) return (await stopPush(call)) ?? (await git?.answer(call)) ?? "";
    const outcome = context.forgeToken ? await checkForgeText(call, context) : "";
    return typeof outcome === "string" ? outcome : refuse(outcome);
  };

  const key = randomBytes(16).toString("hex");
  const ask = askFunction(await context.listen((socket) => serveShim(socket, key, answer)), key);
  const bin = join(context.folder, "bin");
  mkdirSync(bin);
  const gitMounts = await installGitShim(context, bin, ask, limits.rules);
  const names = limits.programs.filter((name) => name !== "git");
  if (context.forgeToken) names.push(...FORGE_CLIENTS);
  const programs = new ProgramShims(context, bin, ask, names);

  return {
    async prepare(command, env, approved, line) {
      const approval = approved === undefined ? "" : rules.approve(approved, line);
      return {
        env: { ...programs.prepare(env), PERSONAKIT_APPROVAL: approval },
        mounts: context.isolated ? [...gitMounts, ...(git?.mounts(command) ?? [])] : [],
      };
    },
    finish: async () => git?.finish(),
  };
}
