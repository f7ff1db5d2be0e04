import { randomBytes } from "node:crypto";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { formatRefusal } from "@personakit/core";
import { programLimits } from "@personakit/core/internal";
import { createGitGuard } from "../git/git-guard.js";
import { installGitShim, isStepOfGit } from "../git/git-shim.js";
import { CommandRules } from "./command-rules.js";
import type { ShimContext, Shims } from "./context.js";
import { ProgramShims } from "./program-shims.js";
import { type Answer, askFunction, fail, serveShim } from "./shim-call.js";

/** Writes the shims of one run, and starts to answer them. */
export async function createShims(context: ShimContext): Promise<Shims> {
  const limits = programLimits(context.policy);
  const rules = new CommandRules(limits);
  const git = createGitGuard(context);

  const answer: Answer = async (call) => {
    const isGit = call.words[0] === "git";
    const block = isGit && isStepOfGit(call) ? undefined : rules.check(call);
    if (!block) return (isGit && (await git?.answer(call))) || "";
    context.report(block);
    return fail(formatRefusal(block.decision));
  };

  const key = randomBytes(16).toString("hex");
  const ask = askFunction(await context.listen((socket) => serveShim(socket, key, answer)), key);
  const bin = join(context.folder, "bin");
  mkdirSync(bin);
  const gitMounts = await installGitShim(context, bin, ask, limits.rules);
  const names = limits.programs.filter((name) => name !== "git");
  const programs = new ProgramShims(context, bin, ask, names);

  return {
    async prepare(env, approved, line) {
      const approval = approved === undefined ? "" : rules.approve(approved, line);
      return {
        env: { ...programs.prepare(env), PERSONAKIT_APPROVAL: approval },
        mounts: context.isolated ? [...gitMounts, ...(git?.mounts() ?? [])] : [],
      };
    },
    finish: async () => git?.finish(),
  };
}
