import {
  type Limit,
  type LimitReport,
  type Policy,
  type ReportOptions,
  reportLimits,
} from "@personakit/core";
import type { SubagentTools } from "./subagent-tools.js";

const HOOK_SKIPPED =
  "It needs the hook, and Claude Code silently skips the hooks of a project's subagents until that project is trusted. Export to your own agents folder, which is the default.";

const BY_SUBAGENT = { status: "enforced", reason: "By the subagent's own `maxTurns`." } as const;

/** How a subagent file holds each limit. */
export function reportSubagentLimits(
  policy: Policy,
  { suffice, unwatched, tools }: SubagentTools,
  hookRuns: boolean,
  pastText: ReportOptions["pastText"],
): LimitReport[] {
  const leftOut = (names: readonly string[]) =>
    `${names.join(", ")} ${names.length > 1 ? "are" : "is"} left out, as the hook cannot follow the work started there.`;

  function narrowing({ kind, rule, list }: Limit): string | undefined {
    const tool = kind === "skills" ? "Skill" : rule?.tool;
    if (tool && unwatched.includes(tool)) return leftOut([tool]);
    const reasons = [
      list && unwatched.length > 0 && leftOut(unwatched),
      list?.readOnly &&
        tools &&
        "MCP tools need a rule, as a hook is not told which are read-only.",
      list?.fallback && "Its fallback is dropped.",
    ];
    return reasons.filter(Boolean).join(" ") || undefined;
  }

  if (!suffice && !hookRuns)
    return reportLimits(policy, {
      hasShell: false,
      turns: BY_SUBAGENT,
      hold: () => ({ status: "lost", reason: HOOK_SKIPPED }),
    });
  const reason = suffice ? "By the list of tools." : "By the hook, on every call.";
  return reportLimits(policy, {
    pastText,
    turns: BY_SUBAGENT,
    hold(limit) {
      const narrowed = narrowing(limit);
      return narrowed ? { status: "narrowed", reason: narrowed } : { status: "enforced", reason };
    },
  });
}
