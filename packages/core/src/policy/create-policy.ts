import { resolve } from "node:path";
import { PersonaError } from "../diagnostics.js";
import { nodeFileSystem } from "../file-system.js";
import { Project } from "../paths/project.js";
import { readingsOf } from "../paths/tool-paths.js";
import { atWidest } from "../persona/at-widest.js";
import { forAnyCall } from "../persona/for-any-call.js";
import type { Persona } from "../persona/persona.js";
import { parentNames } from "../persona/rule-set.js";
import { describeRule } from "../persona/rules/describe-rule.js";
import type { Host, ToolCall } from "../tools/types.js";
import { ClosedStores } from "./closed-stores.js";
import { allow, deny, stricter } from "./decision.js";
import { createDomainLimits } from "./domain-limits.js";
import { FileLimits } from "./file-limits.js";
import { ToolPlanner } from "./tool-plan.js";
import { type SharedRules, ToolSet } from "./tool-set.js";
import type { Decision, Policy, PolicyOptions, ToolAccess } from "./types.js";

const NO_INPUT = Object.freeze({});

/** Whether a persona limits tools in any way. */
export function hasLimits({ allow, ask, deny, remove, skills, allowedDomains }: Persona): boolean {
  return (
    allow.length + ask.length + deny.length + remove.length > 0 || !!(skills ?? allowedDomains)
  );
}

/** Compiles a persona for deciding. Throws a `PersonaError` if its `extends` is unresolved. */
export function createPolicy(persona: Persona, options: PolicyOptions = {}): Policy {
  if (persona.extends !== undefined) {
    const message = `${persona.name} extends ${parentNames(persona).join(", ")}, whose limits would be lost. Merge them with extendPersona first.`;
    throw PersonaError.of("unresolved-extends", message, { file: persona.path });
  }
  const project = new Project(
    options.root ?? ".",
    options.fs ?? nodeFileSystem,
    persona.ignoresCase,
  );
  const { programs, onWarning = () => {} } = options;
  const limited = hasLimits(persona);
  const protect = limited ? (options.protect ?? []) : undefined;
  const general = forAnyCall(persona);
  const stores = limited ? new ClosedStores(general, project) : undefined;
  const files = new FileLimits(general, project, { stores, protect, confined: false });
  let confined: FileLimits | undefined;
  const shared: SharedRules = {
    persona: general,
    lists: persona.allow,
    programs,
    planner: new ToolPlanner(persona),
    domains: createDomainLimits(persona),
    warn: onWarning,
    filesFor(unattended) {
      if (!unattended) return limited ? files : undefined;
      confined ??= new FileLimits(general, project, { stores, protect, confined: true });
      return confined;
    },
  };
  const ownTools = new ToolSet(shared, {});
  const hostTools = new WeakMap<Host, ToolSet>();

  function toolsOf(host: Host | undefined): ToolSet {
    if (!host) return ownTools;
    if (!hostTools.has(host)) hostTools.set(host, new ToolSet(shared, host.table));
    return hostTools.get(host) as ToolSet;
  }

  function check(call: ToolCall): Decision {
    try {
      const input = call.input ?? NO_INPUT;
      const tool = toolsOf(call.host).find(call.tool, call.unattended, input);
      const check = tool.conditional ?? tool.check;
      if (!check) return tool.plan.decision;
      const isRoot = call.cwd === undefined || call.cwd === project.root;
      const cwd = isRoot ? undefined : resolve(project.root, call.cwd);
      return check.decide(input, cwd, call);
    } catch (error) {
      return cannotJudge(error);
    }
  }

  function checkPath(argument: string, access: "read" | "write"): Decision {
    try {
      let decision = allow(null, "No deny covers this path.");
      for (const path of limited ? readingsOf(argument, project) : []) {
        decision = stricter(
          decision,
          files.checkBlanket({ access, path }) ?? files.check({ access, path }),
        );
      }
      return decision;
    } catch (error) {
      return cannotJudge(error);
    }
  }

  function access(name: string, host?: Host): ToolAccess {
    const { plan, check, conditional } = toolsOf(host).find(name);
    const { verdict, rule, reason } = plan.decision;
    if (verdict !== "allow")
      return { access: verdict === "ask" ? "conditional" : "hidden", rule, reason };
    if (conditional) {
      const { text } = conditional.firstRule;
      const described = describeRule(conditional.firstRule);
      return {
        access: "conditional",
        rule: text,
        reason: `Each call is checked against ${described} and the persona's other rules.`,
      };
    }
    if (!check?.limit) return { access: "allowed", rule, reason };
    return {
      access: "conditional",
      rule: check.limit,
      reason: `Each call is checked against ${check.limit} and the persona's other rules.`,
    };
  }

  const filter: Policy["filter"] = (tools, host) => toolsOf(host).filter(tools);
  function filterSkills(skills: readonly string[]): string[] {
    const widest = atWidest(persona);
    const judge = widest === persona ? check : createPolicy(widest, options).check;
    return skills.filter((skill) => judge({ tool: "Skill", input: { skill } }).verdict !== "deny");
  }

  return {
    persona,
    root: project.root,
    protect: options.protect,
    programs: options.programs,
    tally: options.tally,
    log: options.log,
    filter,
    filterSkills,
    access,
    check,
    checkPath,
  };
}

function cannotJudge(error: unknown): Decision {
  const cause = error instanceof Error ? error.message : String(error);
  return deny(null, `The call cannot be checked: ${cause}.`, "Make a smaller or simpler call.");
}
