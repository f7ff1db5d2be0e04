import { memoize } from "../../memoize.js";
import { atWidest } from "../../persona/at-widest.js";
import { forAnyCall } from "../../persona/for-any-call.js";
import type { Persona } from "../../persona/persona.js";
import type { Rule } from "../../persona/rules/rule.js";
import { quoteWord } from "../../quote-word.js";
import { findBuiltInTool } from "../../tools/built-in-tools.js";
import { profileTool } from "../../tools/tool-profile.js";
import { createPolicy, hasLimits } from "../create-policy.js";
import { DOMAINS_KEY } from "../domain-limits.js";
import { type CommandPattern, parseCommandPattern } from "../shell/command-pattern.js";
import { namesRemoteBranch } from "../shell/default-branch.js";
import { type ToolPlan, ToolPlanner } from "../tool-plan.js";
import type { Decision, Policy, PolicyOptions } from "../types.js";
import { codeRunners, createCodeTest, spellsRunner } from "./code-runners.js";

/** A limit that code started from the shell can pass, because only the line's text is checked. */
export interface AdvisoryLimit {
  readonly kind: "read" | "write" | "network" | "command";
  /** The rule as written, or `sandbox.allowed_domains`. */
  readonly limit: string;
  /** The rule that lets the code run. Absent when the persona has no allow list. */
  readonly through: Rule | undefined;
  /** The code runs only after a person has approved the call. */
  readonly needsApproval: boolean;
  /** The program is known to run code. Otherwise, it is not known to run none. */
  readonly certain: boolean;
}

type CodeAccess = Pick<AdvisoryLimit, "through" | "needsApproval" | "certain">;
type Limit = Pick<AdvisoryLimit, "kind" | "limit">;

/** Stands for any script or argument. No deny is likely to name it. */
const ANY_WORD = "zq0";

/**
 * The limits that bare `Bash`, or an allowed interpreter, shell, build runner, script or unknown
 * program, makes advisory.
 * A host should turn an OS sandbox on when there are any of the file or network kinds.
 *
 * @throws PersonaError when the persona's `extends` is unresolved.
 */
export function advisoryLimits(persona: Persona, options: PolicyOptions = {}): AdvisoryLimit[] {
  const policy = createPolicy(persona, options);
  const limits = limitsOf(persona, plannerOf(persona));
  const access = limits.length > 0 ? findCodeAccess(policy, options) : undefined;
  return access ? limits.map((limit) => ({ ...limit, ...access })) : [];
}

/** Whether a persona has a limit, and a shell that may do what its text does not show. */
export function needsSandbox(policy: Policy): boolean {
  const { persona, root, programs } = policy;
  if (!hasLimits(persona)) return false;
  // A variable such as LD_PRELOAD makes any program run other code.
  const setsVariables = Object.keys(persona.sandbox?.env?.set ?? {}).length > 0;
  const limitsPushes = [...persona.deny, ...persona.ask].some(namesRemoteBranch);
  if ((setsVariables || limitsPushes) && policy.access("Bash").access !== "hidden") return true;
  return !codeAccesses(policy, { root, programs }).next().done;
}

function plannerOf(persona: Persona): (name: string) => ToolPlan {
  const planner = new ToolPlanner(persona);
  return (name) => planner.plan(profileTool({ name }), persona.allow);
}

/** The freest way to run unseen code: with no approval if there is one, and then a certain one. */
function findCodeAccess(policy: Policy, options: PolicyOptions): CodeAccess | undefined {
  let best: CodeAccess | undefined;
  for (const access of codeAccesses(policy, options)) {
    if (!best || (!access.needsApproval && (best.needsApproval || access.certain))) best = access;
    if (!best.needsApproval && best.certain) break;
  }
  return best;
}

function* codeAccesses(policy: Policy, options: PolicyOptions): Generator<CodeAccess> {
  const { persona } = policy;
  const widest = atWidest(persona);
  const { check } = widest === persona ? policy : createPolicy(widest, options);
  const plan = plannerOf(widest);
  const byText = new Map(
    [...persona.ask, ...persona.allow.flatMap(({ rules }) => rules)].map((rule) => [
      rule.text,
      rule,
    ]),
  );
  const mayRunCode = memoize(createCodeTest(options));
  for (const tool of ["Bash", "shell_background", "Monitor", "PowerShell"]) {
    for (const [{ verdict, rule }, certain] of attempts(plan(tool), check, mayRunCode)) {
      if (verdict !== "deny")
        yield { through: byText.get(rule ?? ""), needsApproval: verdict === "ask", certain };
    }
  }
}

/** The decisions on calls that do, or may, run unseen code. The policy knows which other rules stop them. */
function* attempts(
  { decision, grants, profile }: ToolPlan,
  check: Policy["check"],
  mayRunCode: (line: string) => boolean,
): Iterable<[Decision, certain: boolean]> {
  if (decision.verdict === "deny") return;
  // No list of denies names every program that runs code.
  if (grants.length === 0) {
    yield [decision, true];
    return;
  }
  const decide = (command: string) =>
    check({ tool: profile.name, input: { command }, shell: "bash" });
  const runners = codeRunners();
  const patterns = grants
    .flatMap(({ rules }) => rules)
    .map((rule) => parseCommandPattern(rule, "~"));
  for (const pattern of patterns) {
    if (!spellsRunner(pattern.words.join(" "), runners)) continue;
    for (const line of samplesOf(pattern)) yield [decide(line), true];
  }
  for (const start of runners) yield [decide(`${start} ${ANY_WORD}`), true];
  for (const line of patterns.flatMap(samplesOf)) if (mayRunCode(line)) yield [decide(line), false];
}

/** Lines that a pattern allows. */
function samplesOf({ rule, words, hasOperator }: CommandPattern): string[] {
  if (hasOperator) return [rule.scope?.pattern ?? ""];
  const quote = (word: string) =>
    /^[\w@%+=:,./~-]+$/.test(word)
      ? word
      : word.replace(/^(\w+=)?(.*)$/s, (_, name = "", text) => name + quoteWord(text));
  const fill = (filler: string) =>
    words.map((word) => quote(word === "*" ? ANY_WORD : word.replaceAll("*", filler))).join(" ");
  // `find -exec` needs its end.
  const end = words.some((word) => /^-(?:exec|ok)/.test(word)) ? [`${fill("")} ';'`] : [];
  return [...new Set([fill(""), fill(ANY_WORD), ...end])];
}

function limitsOf(persona: Persona, plan: (tool: string) => ToolPlan): Limit[] {
  const { deny, ask } = forAnyCall(persona);
  const restrictions = [...deny, ...ask.filter(({ scope }) => scope)];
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
