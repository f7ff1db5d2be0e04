import type { Diagnostic, Place } from "../../diagnostics.js";
import { memoize } from "../../memoize.js";
import { parseCall } from "../../persona/rules/parse-call.js";
import { suggest } from "../../suggest.js";
import { findBuiltInTool, suggestTool } from "../../tools/built-in-tools.js";
import { profileTool } from "../../tools/tool-profile.js";
import { type LintContext, warning } from "../lint-context.js";

/** Names in rules and tests that neither the built-in table nor the host knows. */
export function* unknownTools({ persona, options }: LintContext): Iterable<Diagnostic> {
  const hostTools = new Set(options.tools);
  const mcpNames = new Set(options.tools?.map((name) => profileTool({ name }).mcpName));
  const nearest = memoize((tool) => suggestTool(tool) ?? suggest(tool, hostTools));

  function* check(tool: string, place: Place): Iterable<Diagnostic> {
    if (/\*|^mcp__/.test(tool) || findBuiltInTool(tool) || hostTools.has(tool)) return;
    const meant = nearest(tool);
    const fix = meant
      ? `Did you mean ${meant}?`
      : `If it is an MCP tool, write mcp__SERVER__${tool}. If no host has it, remove it.`;
    yield warning("unknown-tool", `"${tool}" is not a known tool. ${fix}`, place);
  }

  for (const { rules } of persona.allow) for (const rule of rules) yield* check(rule.tool, rule);
  for (const rule of [...persona.deny, ...persona.ask, ...persona.remove]) {
    // These may name an MCP tool without its server.
    const mayBeMcp = options.tools
      ? mcpNames.has(rule.tool)
      : /^[a-z]/.test(rule.tool) && !nearest(rule.tool);
    if (!mayBeMcp) yield* check(rule.tool, rule);
  }
  // A misspelt tool is refused, so its `deny` test would pass and prove nothing.
  for (const test of persona.tests) yield* check(parseCall(test.call).tool, test);
}
