import type { Diagnostic } from "../../diagnostics.js";
import { createWildcardSet } from "../../persona/matching/wildcard-set.js";
import type { Rule } from "../../persona/rules/rule.js";
import { DOMAINS_KEY } from "../../policy/domain-limits.js";
import { parseCommandPattern } from "../../policy/shell/command-pattern.js";
import { profileTool } from "../../tools/tool-profile.js";
import { type LintContext, memoize, warning } from "../lint-context.js";

/** Allows that no call can use, although no deny covers them. */
export function* deadRules({ persona, planner, project }: LintContext): Iterable<Diagnostic> {
  const allows = persona.allow.flatMap(({ rules }) => rules);
  const outsideDomains = outsideOf(persona.allowedDomains);
  const outsideSkills = outsideOf(persona.skills);
  const namesMcp = allows.some(({ tool }) => tool.startsWith("mcp__"));

  const listWithout = memoize((tool) => {
    // A rule on these also grants the tools of a file server.
    if (tool.includes("*") || (namesMcp && /^(?:Read|Write|Edit)$/.test(tool))) return undefined;
    const profile = profileTool({ name: tool });
    // Only its server can say whether an MCP tool is read-only.
    const certain = persona.allow.filter(
      ({ fallback, readOnly }) => !fallback && (profile.builtIn || !readOnly),
    );
    return certain.find((list) => !planner.grants(list, profile))?.key;
  });

  function causeOf(rule: Rule): string | undefined {
    const { tool, scope } = rule;
    const key = listWithout(tool);
    if (key)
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
  if (!list?.length) return () => list !== undefined;
  const find = createWildcardSet(list, (entry) => [entry]);
  const parents = new Set(
    list.flatMap((entry) => [...entry.matchAll(/\./g)].map(({ index }) => entry.slice(index))),
  );
  return (pattern) => {
    if (find(pattern) !== undefined) return false;
    return (
      !pattern.includes("*") || (/^\*\.[^*]+$/.test(pattern) && !parents.has(pattern.slice(1)))
    );
  };
}
