import type { AllowList, Persona } from "../persona/persona.js";
import { describeRule } from "../persona/rules/describe-rule.js";
import type { Rule, Scope } from "../persona/rules/rule.js";
import { DOMAINS_KEY } from "../policy/domain-limits.js";

/** One limit of a persona. */
export interface Limit {
  /** Unique within the persona, such as `deny Bash(git push*)`. */
  readonly name: string;
  /** `tools` limits go by a tool's name alone. `arguments` is a `when`, and `count` a `max_calls`. */
  readonly kind: "tools" | Scope["kind"] | "arguments" | "count" | "skills" | "network" | "turns";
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

function kindOf({ scope, when, maxCalls }: Rule): Limit["kind"] {
  if (maxCalls !== undefined) return "count";
  return when ? "arguments" : (scope?.kind ?? "tools");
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
    for (const rule of rules) add(effect, kindOf(rule), describeRule(rule), { rule });
  };
  for (const list of persona.allow) {
    add("allow", "tools", `only ${list.key}`, { list });
    addRules(
      "allow",
      list.rules.filter((rule) => kindOf(rule) !== "tools"),
    );
  }
  addRules("ask", persona.ask);
  addRules("deny", [...persona.deny, ...persona.remove]);
  if (persona.skills) add("allow", "skills", "only skills");
  if (persona.allowedDomains) add("allow", "network", `only ${DOMAINS_KEY}`);
  if (persona.maxTurns) add("allow", "turns", `only ${persona.maxTurns} turns (maxTurns)`);
  return [...limits.values()];
}
