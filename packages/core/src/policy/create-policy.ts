import { resolve } from "node:path";
import { PersonaError } from "../diagnostics.js";
import { nodeFileSystem } from "../file-system.js";
import { Project } from "../paths/project.js";
import { readingsOf } from "../paths/tool-paths.js";
import type { Persona } from "../persona/persona.js";
import { profileTool } from "../tools/tool-profile.js";
import type { ToolCall, ToolInfo } from "../tools/types.js";
import type { CheckContext, ToolCheck } from "./checks/check.js";
import { createCheck } from "./checks/create-check.js";
import { allow, deny, stricter } from "./decision.js";
import { createDomainLimits } from "./domain-limits.js";
import { FileLimits } from "./file-limits.js";
import { type ToolPlan, ToolPlanner } from "./tool-plan.js";
import type { Decision, Policy, PolicyOptions, ToolAccess } from "./types.js";

/** A model can invent names without end, so compiled tools are dropped past this count. */
const MAX_COMPILED_TOOLS = 20_000;

const NO_INPUT = Object.freeze({});

interface CompiledTool {
  readonly plan: ToolPlan;
  readonly check: ToolCheck | undefined;
}

/** The checks for calls with, or without, a person present. */
interface Mode {
  readonly context: CheckContext;
  readonly compiled: Map<string, CompiledTool>;
}

/** Whether a persona limits tools in any way. */
export function hasLimits({ allow, ask, deny, remove, skills, allowedDomains }: Persona): boolean {
  return (
    allow.length + ask.length + deny.length + remove.length > 0 || !!(skills ?? allowedDomains)
  );
}

/** Compiles a persona for deciding. Throws a `PersonaError` if its `extends` is unresolved. */
export function createPolicy(persona: Persona, options: PolicyOptions = {}): Policy {
  if (persona.extends !== undefined) {
    const message = `${persona.name} extends ${persona.extends}, whose limits would be lost. Merge them with extendPersona first.`;
    throw PersonaError.of("unresolved-extends", message, { file: persona.path });
  }
  const project = new Project(options.root ?? ".", options.fs ?? nodeFileSystem);
  const planner = new ToolPlanner(persona);
  const domains = createDomainLimits(persona);
  const limited = hasLimits(persona);
  const protect = limited ? (options.protect ?? []) : undefined;
  const described = new Map<string, ToolInfo>();
  let lists = persona.allow;

  const planTool = (name: string): ToolPlan =>
    planner.plan(profileTool(described.get(name) ?? { name }), lists);
  const createMode = (confined: boolean): Mode => ({
    context: {
      persona,
      files: new FileLimits(persona, project, { protect, confined }),
      domains,
      programs: options.programs,
      planTool,
    },
    compiled: new Map(),
  });
  const attended = createMode(false);
  const { files } = attended.context;
  let unattended: Mode | undefined;

  function compile(name: string, mode = attended): CompiledTool {
    let tool = mode.compiled.get(name);
    if (!tool) {
      const plan = planTool(name);
      Object.freeze(plan.decision);
      tool = {
        plan,
        check: limited || mode !== attended ? createCheck(plan, mode.context) : undefined,
      };
      if (mode.compiled.size >= MAX_COMPILED_TOOLS) mode.compiled.clear();
      mode.compiled.set(name, tool);
    }
    return tool;
  }

  function check(call: ToolCall): Decision {
    try {
      if (call.unattended) unattended ??= createMode(true);
      const { plan, check } = compile(call.tool, call.unattended ? unattended : attended);
      const cwd =
        call.cwd === undefined || call.cwd === project.root
          ? undefined
          : resolve(project.root, call.cwd);
      return check ? check.decide(call.input ?? NO_INPUT, cwd, call.shell) : plan.decision;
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

  function access(name: string): ToolAccess {
    const { plan, check } = compile(name);
    const { verdict, rule, reason } = plan.decision;
    if (verdict !== "allow")
      return { access: verdict === "ask" ? "conditional" : "hidden", rule, reason };
    if (!check?.limit) return { access: "allowed", rule, reason };
    return {
      access: "conditional",
      rule: check.limit,
      reason: `Each call is checked against ${check.limit} and the persona's other rules.`,
    };
  }

  function filter<Tool extends string | ToolInfo>(tools: readonly Tool[]): Tool[] {
    const infos = tools.map(
      (tool): ToolInfo =>
        typeof tool === "string" ? (described.get(tool) ?? { name: tool }) : tool,
    );
    for (const info of infos) described.set(info.name, info);
    attended.compiled.clear();
    unattended?.compiled.clear();
    const warn = (code: string, message: string): void =>
      options.onWarning?.({ severity: "warning", code, message, file: persona.path });

    lists = persona.allow.filter((list) => {
      if (!list.fallback || infos.length === 0) return true;
      // Every tool seen so far counts, so that a later call with only some of them lifts nothing.
      for (const info of described.values())
        if (planner.grants(list, profileTool(info))) return true;
      warn("filter-fallback", `${list.key} matches no tool, so its fallback keeps them all.`);
      return false;
    });
    const offered = tools.filter(
      (_, at) => planTool(infos[at]?.name ?? "").decision.verdict !== "deny",
    );
    if (
      offered.length === 0 &&
      tools.length > 0 &&
      lists.every((list) => list.readOnly || list.rules.length > 0)
    ) {
      const example = infos[0]?.name;
      warn(
        "no-tools",
        `${persona.name} allows none of the ${tools.length} tools. Rules must use full names, such as ${example}.`,
      );
    }
    return offered;
  }

  const filterSkills = (skills: readonly string[]): string[] =>
    skills.filter((skill) => check({ tool: "Skill", input: { skill } }).verdict !== "deny");

  return {
    persona,
    root: project.root,
    programs: options.programs,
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
