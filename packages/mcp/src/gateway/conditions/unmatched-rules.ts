import type { Decision, Diagnostic, Persona, Rule } from "@personakit/core";
import { compileWildcard, findBuiltInTool, suggest } from "@personakit/core/internal";
import type { ConditionReport } from "./check-conditions.js";

/** A server, and the names of its tools if it has listed them. */
export interface ServerTools {
  readonly name: string;
  /** Its file gives it a name that no rule can spell. */
  readonly isRenamed: boolean;
  readonly tools: readonly string[] | undefined;
}

const MAX_REPORTED = 20;
const lower = (text: string): string => text.toLowerCase();
const ruleName = (server: string, tool: string): string => `mcp__${server}__${tool}`;

/** Finds the denies and asks that match no tool, and seem meant for one of these servers. */
export function checkRuleNames(persona: Persona, servers: readonly ServerTools[]): ConditionReport {
  const rules = [...persona.deny, ...persona.ask, ...persona.remove].filter(
    ({ tool }) => !findBuiltInTool(tool),
  );
  // These rules match in any letter case, and also by a tool's own name.
  const names = new Set(
    servers.flatMap(({ name, tools = [] }) =>
      tools.flatMap((tool) => [tool, ruleName(name, tool)].map(lower)),
    ),
  );
  const isMatched = (tool: string): boolean =>
    tool.includes("*") ? [...names].some(compileWildcard(lower(tool))) : names.has(lower(tool));
  const written = new Set(rules.map(({ tool }) => lower(tool)));

  const diagnostics: Diagnostic[] = [];
  const refusals = new Map<string, Decision>();
  for (const rule of rules.filter(({ tool }) => !isMatched(tool))) {
    const { text, file, line } = rule;
    const lost = lostByRenaming(rule, servers);
    if (!lost && diagnostics.length >= MAX_REPORTED) continue;
    const cure = lost ? `Write ${lost.meant}.` : cureFor(rule.tool, servers, written);
    if (!cure) continue;
    const message = `${text} matches no tool. ${cure}`;
    diagnostics.push({ severity: lost ? "error" : "warning", code: CODE, message, file, line });
    const hint = "Tell the user to correct the rule. Until then, this tool is refused.";
    for (const name of lost?.tools ?? [])
      refusals.set(name, { verdict: "deny", rule: text, reason: message, hint });
  }
  return { diagnostics, refusals };
}

const CODE = "unmatched-rule";

/** The tools of a renamed server that a rule names with other marks between the same words. */
function lostByRenaming({ tool }: Rule, servers: readonly ServerTools[]) {
  for (const { name, tools = [] } of servers.filter(({ isRenamed }) => isRenamed)) {
    const words = name.split(/[\W_]+/).join("[_./:-]*");
    const found = new RegExp(`^mcp__[_./:-]*${words}[_./:-]*(?:$|__(.+))`, "i").exec(tool);
    if (!found) continue;
    const [, own = "*"] = found;
    const matches = compileWildcard(lower(own));
    const lost = tools.filter((each) => matches(lower(each))).map((each) => ruleName(name, each));
    if (lost.length > 0) return { meant: ruleName(name, own), tools: lost };
  }
  return undefined;
}

/** What to write instead. Nothing, when the rule may well be for another host or server. */
function cureFor(pattern: string, servers: readonly ServerTools[], written: ReadonlySet<string>) {
  const [, server = "*", own = pattern] = /^mcp__(.+?)__(.+)$/.exec(pattern) ?? [];
  const matches = compileWildcard(lower(server));
  const named = servers.filter(({ name }) => matches(lower(name)));
  const [home] = server.includes("*") ? [] : named;
  if (home) {
    if (!home.tools) return undefined;
    const near = nearestTool(own, home.tools, pattern.length);
    return near
      ? `The nearest is ${ruleName(home.name, near)}.`
      : `The server ${home.name} lists none like it.`;
  }
  for (const { name, tools = [] } of named.length > 0 ? named : servers) {
    const near =
      named.length > 0 ? misspelt(own, name, tools) : elsewhere(server, own, name, tools);
    // With a rule of its own for that tool, the persona means another by this one.
    if (near && !written.has(lower(ruleName(name, near))))
      return `Did you mean ${ruleName(name, near)}?`;
  }
  const known = named.length > 0 || server.length < 5 ? [] : servers.map(({ name }) => name);
  const meant = suggest(server, known, 1);
  return meant && `Did you mean the server ${meant}?`;
}

/** The tool behind a name that is nearly its own, or the one that some client shows for it. */
function misspelt(own: string, server: string, tools: readonly string[]): string | undefined {
  if (own.includes("*")) return undefined;
  const bare = lower(own).replace(/^mcp_+/, "");
  const hasServer = bare.startsWith(lower(server));
  const rest = hasServer ? bare.slice(server.length).replace(/^[_./:-]+/, "") : own;
  return suggest(own, tools, 1) ?? suggest(rest, tools, 1);
}

/** The tool or pattern on a server that a rule for an absent server may have been meant for. */
function elsewhere(absent: string, own: string, server: string, tools: readonly string[]) {
  const wordsOf = (name: string): string[] => lower(name).split(/[\W_]+/);
  const isAlike =
    suggest(absent, [server], absent.length < 8 ? 1 : 2) ?? wordsOf(server).includes(lower(absent));
  const matches = compileWildcard(lower(own));
  const isThere = tools.some((tool) => matches(lower(tool)));
  if (isThere) return isAlike || !own.includes("*") ? own : undefined;
  return isAlike ? nearestTool(own, tools, 2) : undefined;
}

function nearestTool(own: string, tools: readonly string[], maxEdits: number): string | undefined {
  if (!own.includes("*")) return suggest(own, tools, maxEdits);
  const [head = ""] = own.split("*");
  const starts = tools.map((tool) => tool.slice(0, head.length));
  const near = head ? suggest(head, starts) : undefined;
  return near && tools[starts.indexOf(near)];
}
