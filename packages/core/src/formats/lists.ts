import { type Diagnostic, PersonaError, type Place } from "../diagnostics.js";
import { ruleCounter } from "../persona/rule-count.js";
import { normalizeAllowedDomain } from "../persona/rules/domain.js";
import { parseRule, ruleWarning, splitRules } from "../persona/rules/parse-rule.js";
import type { Rule } from "../persona/rules/rule.js";
import { suggestTool } from "../tools/built-in-tools.js";
import { readLongRule } from "./read-long-rule.js";
import { isMapping, type Located } from "./yaml.js";

interface Entry {
  readonly text: string;
  readonly place: Place;
  /** The whole entry, when it is a rule in the long form. */
  readonly mapping?: Located;
}

/** The entries of a list or a comma string, each with its place. `undefined` when not written. */
export function entriesOf(node: Located): Entry[] | undefined {
  if (node.value === undefined || node.value === null) return undefined;
  const items = Array.isArray(node.value) ? node.value.map((_, index) => node.at(index)) : [node];
  const entries: Entry[] = [];
  for (const item of items) {
    const { value, place } = item;
    if (isMapping(value)) {
      entries.push({ text: String(value.rule ?? ""), place, mapping: item });
      continue;
    }
    const texts = splitRules(String(value));
    if (texts.length === 0) {
      throw PersonaError.of("invalid-value", "The value is blank. Write [] for none.", place);
    }
    for (const text of texts) entries.push({ text, place });
  }
  return entries;
}

/** A list of skills, personas or token scopes. */
export function readNames(node: Located): string[] | undefined {
  return entriesOf(node)?.map(({ text }) => text);
}

/** A list of hosts. */
export function readDomains(node: Located): string[] | undefined {
  return entriesOf(node)?.map(({ text, place }) => {
    const domain = normalizeAllowedDomain(text);
    if (domain !== undefined) return domain;
    const message = `${JSON.stringify(text)} is not a host name. Write it like example.com or "*.example.com". Only this machine takes a port, as in "localhost:5432".`;
    throw PersonaError.of("invalid-domain", message, place);
  });
}

/** Returns a reader for one persona's rule lists, which `restricts` for denies and asks. */
export function ruleReader(
  persona: Place,
  diagnostics: Diagnostic[],
): (node: Located, restricts?: boolean) => Rule[] | undefined {
  const count = ruleCounter(persona);
  return (node, restricts) => {
    const entries = entriesOf(node);
    count(entries?.length ?? 0);
    return entries?.map(({ text, place, mapping }) => {
      if (text.includes("(") && !text.includes(")")) {
        const message = `The rule ${JSON.stringify(text)} has no closing bracket. Add it, or put the whole rule in quotes: YAML cuts an unquoted one at " #", and at a comma inside [ ].`;
        throw PersonaError.of("invalid-rule", message, place);
      }
      const rule = parseRule(text, place);
      const message = ruleWarning(rule);
      const meant = restricts && suggestTool(rule.tool, 1);
      // In an allow these mistakes only narrow. In a deny or an ask they would lose the limit.
      if (restricts && message) throw PersonaError.of("invalid-rule", message, place);
      if (meant) {
        const cure = `Did you mean ${meant}? For a tool that is really called so, write "${rule.tool}*".`;
        throw PersonaError.of("invalid-rule", `"${text}" names no known tool. ${cure}`, place);
      }
      if (message)
        diagnostics.push({ severity: "warning", code: "suspect-rule", message, ...place });
      return mapping ? readLongRule(rule, mapping, restricts === true) : rule;
    });
  };
}
