import type { Persona } from "../persona/persona.js";
import { createPolicy } from "../policy/create-policy.js";
import { DOMAINS_KEY } from "../policy/host-guard.js";
import { parseCommandPattern } from "../policy/shell/verdict/command-pattern.js";
import { type ToolPlan, ToolPlanner } from "../policy/tool-plan.js";
import type { Decision, Policy, PolicyOptions } from "../policy/types.js";
import type { Rule } from "../rules/rule.js";
import { findBuiltInTool } from "../tools/built-in-tools.js";
import { profileTool } from "../tools/tool-profile.js";
import { codeRunners, spellsRunner } from "./code-runners.js";

/** A limit that code started from the shell can pass, because only the line's text is checked. */
export interface AdvisoryLimit {
  readonly kind: "read" | "write" | "network" | "command";
  /** The rule as written, or `sandbox.allowed_domains`. */
  readonly limit: string;
  /** The rule that lets the code run. Absent when the persona has no allow list. */
  readonly through: Rule | undefined;
  /** The code runs only after a person has approved the call. */
  readonly needsApproval: boolean;
}

type Opening = Pick<AdvisoryLimit, "through" | "needsApproval">;
type Limit = Pick<AdvisoryLimit, "kind" | "limit">;

/** Stands for any script or argument. No deny is likely to name it. */
const ANY_WORD = "zq0";

/**
 * The limits that bare `Bash`, or an allowed interpreter, shell or build runner, makes advisory.
 * A host should turn an OS sandbox on when there are any of the file or network kinds.
 *
 * @throws PersonaError when the persona's `extends` is unresolved.
 */
export function advisoryLimits(persona: Persona, options: PolicyOptions = {}): AdvisoryLimit[] {
  const policy = createPolicy(persona, options);
  const planner = new ToolPlanner(persona);
  const plan = (name: string) => planner.plan(profileTool({ name }), persona.allow);
  const limits = limitsOf(persona, plan);
  if (limits.length === 0) return [];

  const byText = new Map(
    [...persona.ask, ...persona.allow.flatMap(({ rules }) => rules)].map((rule) => [
      rule.text,
      rule,
    ]),
  );
  let opening: Opening | undefined;
  for (const tool of ["Bash", "shell_background", "Monitor", "PowerShell"]) {
    for (const { verdict, rule } of attempts(plan(tool), policy.check)) {
      if (verdict === "deny" || (opening && verdict === "ask")) continue;
      opening = { through: byText.get(rule ?? ""), needsApproval: verdict === "ask" };
      if (verdict === "allow") break;
    }
    if (opening?.needsApproval === false) break;
  }
  const found = opening;
  return found ? limits.map((limit) => ({ ...limit, ...found })) : [];
}

/** The decisions on calls that would run unseen code. The policy knows which other rules stop them. */
function* attempts(plan: ToolPlan, check: Policy["check"]): Iterable<Decision> {
  const { decision, grants, profile } = plan;
  if (decision.verdict === "deny") return;
  // No list of denies names every program that runs code.
  if (grants.length === 0) {
    yield decision;
    return;
  }
  const runners = codeRunners();
  const spelt = grants
    .flatMap(({ rules }) => rules)
    .map((rule) => parseCommandPattern(rule, "~").words.join(" "))
    .filter((pattern) => spellsRunner(pattern, runners))
    .map((pattern) => pattern.replace(/ \*/g, ` ${ANY_WORD}`).replaceAll("*", ""));
  for (const command of [...spelt, ...[...runners].map((start) => `${start} ${ANY_WORD}`)]) {
    yield check({ tool: profile.name, input: { command } });
  }
}

function limitsOf(persona: Persona, plan: (tool: string) => ToolPlan): Limit[] {
  const restrictions = [...persona.deny, ...persona.ask.filter(({ scope }) => scope)];
  const pathAllows = ["Read", "Write", "Edit"]
    .map(plan)
    .filter(({ decision }) => decision.verdict !== "deny")
    .flatMap(({ grants }) => grants.flatMap(({ rules }) => rules));
  const limits = [...new Set([...restrictions, ...pathAllows])].flatMap((rule): Limit[] => {
    const kind = kindOf(rule);
    return kind ? [{ kind, limit: rule.text }] : [];
  });
  return persona.allowedDomains ? [{ kind: "network", limit: DOMAINS_KEY }, ...limits] : limits;
}

function kindOf({ tool, scope }: Rule): Limit["kind"] | undefined {
  if (tool === "Read") return "read";
  // A bare `Edit` removes one tool, and says nothing about files.
  if (tool === "Write" || (tool === "Edit" && scope)) return "write";
  if (scope?.kind === "domain") return "network";
  return scope && findBuiltInTool(tool)?.action === "shell" ? "command" : undefined;
}
