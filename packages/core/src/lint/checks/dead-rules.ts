import type { Diagnostic } from "../../diagnostics.js";
import { memoize } from "../../memoize.js";
import { LOCALHOST } from "../../persona/rules/domain.js";
import type { Rule } from "../../persona/rules/rule.js";
import { LIKENED_TOOLS } from "../../policy/cover/resources.js";
import { textCover, textOverlap } from "../../policy/cover/text-cover.js";
import { DOMAINS_KEY } from "../../policy/domain-limits.js";
import { parseCommandPattern } from "../../policy/shell/command-pattern.js";
import { type LintContext, warning } from "../lint-context.js";

/** Allows that no call can use, although no deny covers them. */
export function* deadRules({
  persona,
  planner,
  project,
  namingRules,
}: LintContext): Iterable<Diagnostic> {
  const allows = persona.allow.flatMap(({ rules }) => rules);
  const outsideDomains = outsideOf(
    persona.allowedDomains?.flatMap((entry) =>
      entry.startsWith("localhost:") ? LOCALHOST : entry,
    ),
  );
  const outsideSkills = outsideOf(persona.skills);
  const namesMcp = allows.some(({ tool }) => tool.startsWith("mcp__"));

  const listWithout = memoize((tool) => {
    if (tool.includes("*") || (namesMcp && LIKENED_TOOLS.has(tool))) return undefined;
    if (/^(?:Write|Edit)$/.test(tool) && planner.isNamed("apply_patch")) return undefined;
    const profile = planner.profileOf({ name: tool });
    // Only its server can say whether an MCP tool is read-only.
    const certain = persona.allow.filter(
      ({ fallback, readOnly }) => !fallback && (profile.builtIn || !readOnly),
    );
    return certain.find((list) => !planner.grants(list, profile))?.key;
  });

  function causeOf(rule: Rule): string | undefined {
    const { tool, scope } = rule;
    const key = listWithout(tool);
    if (key && !namingRules.has(rule))
      return `a call must pass \`${key}\` too, which leaves ${tool} out. Allow it there, or remove the rule.`;
    if (
      scope?.kind === "command" &&
      scope.pattern.includes("*") &&
      parseCommandPattern(rule, project.home).hasOperator
    ) {
      return "each command of a line is matched apart, without operators and redirects. Write one rule for each command.";
    }
    const host = scope?.kind === "domain" ? scope.pattern : "*";
    if ((tool === "WebFetch" || tool === "WebSearch") && outsideDomains(host)) {
      return `it is outside \`${DOMAINS_KEY}\`. Add the host there, or remove the rule.`;
    }
    if (tool === "Skill" && outsideSkills(scope?.pattern.split(" ")[0] ?? "*")) {
      return "it is outside `skills`. Add the skill there, or remove the rule.";
    }
    return undefined;
  }

  for (const rule of allows) {
    const cause = causeOf(rule);
    if (cause) yield warning("never-matches", `"${rule.text}" can never match: ${cause}`, rule);
  }
}

/** Tells whether nothing that a pattern matches is in the list. An absent list holds everything. */
function outsideOf(list: readonly string[] | undefined): (pattern: string) => boolean {
  if (!list) return () => false;
  const [matches, overlaps] = [textCover(list), textOverlap(list)];
  return (pattern) => !(pattern.includes("*") ? overlaps(pattern) : matches(pattern));
}
