import { PersonaError, type Place } from "../diagnostics.js";
import { normalizeAllowedDomain } from "../persona/rules/domain.js";
import { splitRules } from "../persona/rules/parse-rule.js";
import { isMapping, type Located } from "./yaml.js";

/** One entry of a list. */
export interface Entry {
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
