import type { AllowList, Persona } from "../persona/persona.js";
import type { Rule } from "../persona/rules/rule.js";
import { DOMAINS_KEY } from "../policy/domain-limits.js";

/** One limit of a persona. */
export interface Limit {
  /** Unique within the persona, such as `deny Bash(git push*)`. */
  readonly name: string;
  /** `tools` limits go by a tool's name alone. */
  readonly kind: "tools" | "path" | "command" | "domain" | "name" | "skills" | "network";
  readonly effect: "allow" | "ask" | "deny";
  /** Absent for a whole list. */
  readonly rule?: Rule;
  /** The allow list, for the limit that it sets on tools. */
  readonly list?: AllowList;
}

/** How a host holds one limit. */
export interface LimitReport {
  /** The limit's `name`. */
  readonly limit: string;
  /** `narrowed`: the host allows less than the persona does. `lost`: more, which is an error. */
  readonly status: "enforced" | "narrowed" | "lost";
  /** How it is held. For a lost limit, also the cure. */
  readonly reason: string;
}

/** Every limit that an adapter has to answer for. */
export function listLimits(persona: Persona): Limit[] {
  const limits = new Map<string, Limit>();
  const add = (
    effect: Limit["effect"],
    kind: Limit["kind"],
    text: string,
    source?: Pick<Limit, "rule" | "list">,
  ): void => {
    const name = `${effect} ${text}`;
    limits.set(name, { name, kind, effect, ...source });
  };
  const addRules = (effect: Limit["effect"], rules: readonly Rule[]): void => {
    for (const rule of rules) add(effect, rule.scope?.kind ?? "tools", rule.text, { rule });
  };
  for (const list of persona.allow) {
    add("allow", "tools", `only ${list.key}`, { list });
    addRules(
      "allow",
      list.rules.filter(({ scope }) => scope),
    );
  }
  addRules("ask", persona.ask);
  addRules("deny", [...persona.deny, ...persona.remove]);
  if (persona.skills) add("allow", "skills", "only skills");
  if (persona.allowedDomains) add("allow", "network", `only ${DOMAINS_KEY}`);
  return [...limits.values()];
}
