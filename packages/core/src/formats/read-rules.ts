import { type Diagnostic, PersonaError, type Place } from "../diagnostics.js";
import { LIMITS } from "../limits.js";
import { ruleCounter } from "../persona/rule-count.js";
import { parseRule, ruleWarning } from "../persona/rules/parse-rule.js";
import type { Rule } from "../persona/rules/rule.js";
import { findBuiltInTool, suggestTool } from "../tools/built-in-tools.js";
import { type Entry, entriesOf } from "./lists.js";
import { lookalikeInValue } from "./lookalikes.js";
import { readLongRule } from "./read-long-rule.js";
import type { Located } from "./yaml.js";

/**
 * What a list does with its rules. An entry that is no rule is skipped in one that `allows`. With
 * a fallback, a list that matches nothing allows everything, so there it is an error.
 */
export type ListRole = "allows" | "allows-or-falls-back" | "restricts";

/** An entry such as `!Write` or `except Bash` was meant to take something away. */
const TAKES_AWAY =
  /^[!^~-]\S|^\* ?[!-]|(?:^|\s)(?:not?|never|but|minus|without|except|exclud\w+|den(?:y|ied)|disallow\w*|ask|only|when|unless|max_calls)[\s:]/i;

/** Returns a reader for one persona's rule lists. */
export function ruleReader(
  persona: Place,
  diagnostics: Diagnostic[],
): (node: Located, role?: ListRole) => Rule[] | undefined {
  const count = ruleCounter(persona);
  const warn = (code: string, message: string, place: Place) =>
    diagnostics.push({ severity: "warning", code, message, ...place });

  function parse({ text, place, mapping }: Entry, role: ListRole): Rule | undefined {
    const lookalike = lookalikeInValue("rule", text, place);
    if (lookalike) throw lookalike;
    if (text.includes("(") && !text.includes(")")) {
      const message = `The rule ${JSON.stringify(text)} has no closing bracket. Add it, or put the whole rule in quotes: YAML cuts an unquoted one at " #", and at a comma inside [ ].`;
      throw PersonaError.of("invalid-rule", message, place);
    }
    try {
      return parseRule(text, place);
    } catch (error) {
      if (role !== "allows" || mapping || !maySkip(text)) throw error;
      warn(
        "skipped-rule",
        `${(error as PersonaError).diagnostics[0]?.message} Until then it allows nothing.`,
        place,
      );
      return undefined;
    }
  }

  function read(entry: Entry, role: ListRole): Rule[] {
    const { text, place, mapping } = entry;
    const rule = parse(entry, role);
    if (!rule) return [];
    const restricts = role === "restricts";
    const message = ruleWarning(rule);
    const meant = restricts && suggestTool(rule.tool, 1);
    // In an allow these mistakes only narrow. In a deny or an ask they would lose the limit.
    if (restricts && message) throw PersonaError.of("invalid-rule", message, place);
    if (meant) {
      const cure = `Did you mean ${meant}? For a tool that is really called so, write "${rule.tool}*".`;
      throw PersonaError.of("invalid-rule", `"${text}" names no known tool. ${cure}`, place);
    }
    if (message) warn("suspect-rule", message, place);
    return [mapping ? readLongRule(rule, mapping, restricts) : rule];
  }

  return (node, role = "allows") => {
    const written = entriesOf(node);
    const entries = written && rejoinAgents(written).flatMap(oneForEachAgent);
    count(entries?.length ?? 0);
    return entries?.flatMap((entry) => read(entry, role));
  };
}

/** Unpaired brackets mean that a rule was cut, or has swallowed the ones after it. */
function maySkip(text: string): boolean {
  const isPaired = text.split("(").length === text.split(")").length;
  const outside = text.replace(/\(.*\)/s, " ");
  return text.length <= LIMITS.ruleLength && isPaired && !TAKES_AWAY.test(`${outside} `);
}

const opensAgents = (text: string): boolean =>
  text.includes("(") && findBuiltInTool(text.split("(", 1)[0]?.trim() ?? "")?.name === "Agent";

/** Inside `[ ]`, YAML cuts an unquoted `Agent(a, b)` at its commas. */
function rejoinAgents(entries: readonly Entry[]): Entry[] {
  const joined: Entry[] = [];
  let open: number | undefined;
  for (const entry of entries) {
    const { text, mapping } = entry;
    joined.push(entry);
    if (mapping || text.includes("("))
      open = !mapping && !text.includes(")") && opensAgents(text) ? joined.length - 1 : undefined;
    else if (open !== undefined && text.endsWith(")")) {
      const parts = joined.splice(open);
      joined.push({
        place: parts[0]?.place ?? entry.place,
        text: parts.map((part) => part.text).join(", "),
      });
      open = undefined;
    }
  }
  return joined;
}

/** Claude Code writes several agents as `Agent(worker, researcher)`. */
function oneForEachAgent(entry: Entry): Entry[] {
  const { text, mapping } = entry;
  if (!text.includes(",") || !opensAgents(text)) return [entry];
  const [, tool, list = ""] = /^([^()]+)\(([^()]+)\)$/.exec(text) ?? [];
  const names = list
    .split(",")
    .flatMap((name) => name.trim().replace(/^(["'])(.*)\1$/, "$2") || []);
  if (names.length > 1 && mapping?.at("max_calls").value !== undefined) {
    const message = `\`max_calls\` counts one rule, and "${text}" is one for each agent. Write "${tool}" with \`when: { subagent_type: [${names.join(", ")}] }\`.`;
    throw PersonaError.of("invalid-rule", message, entry.place);
  }
  return names.length > 0 ? names.map((name) => ({ ...entry, text: `${tool}(${name})` })) : [entry];
}
