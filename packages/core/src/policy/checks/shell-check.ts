import { hostOf } from "../../persona/rules/domain.js";
import { analyzeLine } from "../../shell/analysis/analyze-line.js";
import type { LineEffects } from "../../shell/analysis/effects.js";
import { programFinder } from "../../shell/programs/index.js";
import type { FindProgram } from "../../shell/programs/program.js";
import type { HowItRuns } from "../../tools/types.js";
import { deny, missingArgument, stricter } from "../decision.js";
import { advise } from "../shell/advice/advise.js";
import { LineJudge } from "../shell/line-judge.js";
import { asZshReads, uncheckedInZsh } from "../shell/refusals.js";
import type { ToolPlan } from "../tool-plan.js";
import type { Decision } from "../types.js";
import { type CheckContext, ownLimit, type ToolCheck } from "./check.js";
import { startFolder } from "./host-arguments.js";

/** Judges `Bash` and the other tools that run a shell line by all that their line would do. */
export function createShellCheck(plan: ToolPlan, context: CheckContext): ToolCheck {
  const { files, domains } = context;
  const { name } = plan.profile;
  const fileRule =
    files.allWrites ?? files.allReads ?? files.firstRule("write") ?? files.firstRule("read");
  const limit = ownLimit(plan) ?? fileRule?.text ?? domains.limit;
  let programs: FindProgram | undefined;
  let judge: LineJudge | undefined;

  function decideLine(
    line: string,
    cwd: string,
    runs: HowItRuns | undefined,
    advises = true,
  ): Decision {
    // Listing a persona's tools needs only `limit`, so the rest waits for the first line.
    programs ??= programFinder(context.programs);
    judge ??= new LineJudge(plan, context, programs);
    let effects: LineEffects;
    try {
      effects = analyzeLine(line, cwd, files.project, programs, runs?.shell ?? "bash or zsh");
    } catch (error) {
      const cause = error instanceof RangeError ? "it nests too deeply" : (error as Error).message;
      return deny(
        limit ?? plan.decision.rule,
        `The line cannot be checked: ${cause}.`,
        "Mend it, or split it into simpler calls.",
      );
    }
    const judged = judge.judge(line, effects, runs);
    const { decision } = judged;
    if (decision.verdict === "deny") {
      const passes = (other: string) => decideLine(other, cwd, runs, false).verdict === "allow";
      return advises ? advise(line, effects, judged, context, passes) : decision;
    }
    if (effects.zshDifferences.length === 0) return decision;
    const atStake = limit ?? (files.boundsWrites ? "protected files" : undefined);
    if (atStake === undefined) return decision;
    const { inZsh = effects } = effects;
    const unfollowed = [...effects.zshDifferences, ...inZsh.zshDifferences].find(
      ({ followed }) => !followed,
    );
    if (unfollowed) return uncheckedInZsh(atStake, unfollowed);
    return stricter(
      decision,
      asZshReads(judge.judge(line, inZsh, runs).decision, effects.zshDifferences),
    );
  }

  /** `Monitor` can watch a WebSocket in place of a command. */
  function decideSocket(url: unknown): Decision {
    const host = typeof url === "string" ? hostOf(url) : undefined;
    if (host === undefined || plan.grants.length > 0)
      return limit ? missingArgument(limit, name, "command") : plan.decision;
    return stricter(plan.decision, domains.check(host, String(url)));
  }

  return {
    limit,
    decide({ command, ws, cwd: folder }, cwd, runs) {
      if (name === "PowerShell" && limit) {
        return deny(limit, `PowerShell cannot be checked against ${limit}.`, "Use Bash.");
      }
      const url = (ws as { url?: unknown } | undefined)?.url;
      if (typeof command !== "string") return decideSocket(url);
      if (name === "PowerShell") return plan.decision;
      const start = startFolder(folder, cwd, files.project);
      const decision = files.project.lookingOnce(() => decideLine(command, start, runs));
      return url === undefined ? decision : stricter(decision, decideSocket(url));
    },
  };
}
