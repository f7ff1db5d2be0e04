import { type Limit, type LimitReport, listLimits, type Persona } from "@personakit/core";
import type { SubagentTools } from "./subagent-tools.js";

const HOOK_SKIPPED =
  "It needs the hook, and Claude Code silently skips the hooks of a project's subagents until that project is trusted. Export to your own agents folder, which is the default.";

/** How a subagent file holds each limit, apart from those that need a sandbox. */
export function reportLimits(
  persona: Persona,
  { suffice, unwatched, tools }: SubagentTools,
  hookRuns: boolean,
): LimitReport[] {
  const leftOut = (names: readonly string[]) =>
    `${names.join(", ")} ${names.length > 1 ? "are" : "is"} left out, as the hook cannot follow the work started there.`;
  const lists = new Map(persona.allow.map((list) => [`allow only ${list.key}`, list]));

  function narrowing({ name, kind, rule }: Limit): string | undefined {
    const tool = kind === "skills" ? "Skill" : rule?.tool;
    if (tool && unwatched.includes(tool)) return leftOut([tool]);
    const list = lists.get(name);
    const reasons = [
      list && unwatched.length > 0 && leftOut(unwatched),
      list?.readOnly &&
        tools &&
        "MCP tools need a rule, as a hook is not told which are read-only.",
      list?.fallback && "Its fallback is dropped.",
    ];
    return reasons.filter(Boolean).join(" ") || undefined;
  }

  return listLimits(persona).map((limit): LimitReport => {
    if (!suffice && !hookRuns) return { limit: limit.name, status: "lost", reason: HOOK_SKIPPED };
    const narrowed = narrowing(limit);
    if (narrowed) return { limit: limit.name, status: "narrowed", reason: narrowed };
    const reason = suffice ? "By the list of tools." : "By the hook, on every call.";
    return { limit: limit.name, status: "enforced", reason };
  });
}
