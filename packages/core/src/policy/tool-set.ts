import type { Diagnostic } from "../diagnostics.js";
import type { AllowList } from "../persona/persona.js";
import type { Rule } from "../persona/rules/rule.js";
import { fitsGuess, profileByName, type ToolProfile } from "../tools/tool-profile.js";
import type { Input, ToolInfo, ToolTable } from "../tools/types.js";
import type { CheckContext, ToolCheck } from "./checks/check.js";
import { createCheck } from "./checks/create-check.js";
import { ConditionalTool } from "./conditions/conditional-tool.js";
import type { FileLimits } from "./file-limits.js";
import type { ToolPlan, ToolPlanner } from "./tool-plan.js";

/** A model can invent names without end, so compiled tools are dropped past this count. */
const MAX_COMPILED_TOOLS = 20_000;

const NO_RULES: ReadonlySet<Rule> = new Set();

/** A tool that is ready for deciding. With no check, its name decides. */
export interface CompiledTool {
  readonly plan: ToolPlan;
  readonly check: ToolCheck | undefined;
  /** Present when rules with `when` or `max_calls` bear on it. It then decides each call. */
  readonly conditional?: ConditionalTool | undefined;
  /** For a well-known name that only a call's arguments can confirm: the tool if they do not. */
  readonly otherwise?: CompiledTool;
}

/** What all hosts of one policy share. */
export interface SharedRules extends Pick<CheckContext, "persona" | "domains" | "programs"> {
  readonly planner: ToolPlanner;
  /** The persona's own allow lists, `when` rules included. */
  readonly lists: readonly AllowList[];
  /** Undefined when no file needs a check. */
  filesFor(unattended: boolean): FileLimits | undefined;
  warn(warning: Diagnostic): void;
}

/** What a policy knows of one host's tools, and their compiled checks. */
export class ToolSet {
  readonly #shared: SharedRules;
  readonly #table: ToolTable;
  readonly #described = new Map<string, ToolInfo>();
  readonly #attended = new Map<string, CompiledTool>();
  readonly #unattended = new Map<string, CompiledTool>();
  /** The allow lists, less those whose fallback has lifted them. */
  #lists: readonly AllowList[];

  constructor(shared: SharedRules, table: ToolTable) {
    this.#shared = shared;
    this.#table = table;
    this.#lists = shared.lists;
  }

  /** The compiled form of the tool that a call with this input means. */
  find(name: string, unattended = false, input?: Input): CompiledTool {
    const compiled = unattended ? this.#unattended : this.#attended;
    let tool = compiled.get(name);
    if (!tool) {
      const profile = this.#profile(name);
      tool = this.#compile(profile, unattended);
      const info = this.#infoOf(name);
      if (profile.mapped?.guess && !info.inputSchema)
        tool = { ...tool, otherwise: this.#compile(profileByName(info), unattended) };
      if (compiled.size >= MAX_COMPILED_TOOLS) compiled.clear();
      compiled.set(name, tool);
    }
    return tool.otherwise && input && !fitsGuess(tool.plan.profile, input) ? tool.otherwise : tool;
  }

  /** Learns these tools' annotations and schemas, and returns those that may be offered. */
  filter<Tool extends string | ToolInfo>(tools: readonly Tool[]): Tool[] {
    const { persona, planner, lists } = this.#shared;
    const infos = tools.map(
      (tool): ToolInfo => (typeof tool === "string" ? this.#infoOf(tool) : tool),
    );
    for (const info of infos) this.#described.set(info.name, info);
    this.#attended.clear();
    this.#unattended.clear();
    const warn = (code: string, message: string): void =>
      this.#shared.warn({ severity: "warning", code, message, file: persona.path });

    this.#lists = lists.filter((list) => {
      if (!list.fallback || infos.length === 0) return true;
      // Every tool seen so far counts, so that a later call with only some of them lifts nothing.
      for (const name of this.#described.keys())
        if (planner.grants(list, this.#profile(name))) return true;
      warn("filter-fallback", `${list.key} matches no tool, so its fallback keeps them all.`);
      return false;
    });
    const isOffered = ({ name }: ToolInfo): boolean =>
      planner.plan(this.#profile(name), this.#lists).decision.verdict !== "deny";
    const offered = tools.filter((_, at) => isOffered(infos[at] as ToolInfo));
    const allowsSome = this.#lists.every((list) => list.readOnly || list.rules.length > 0);
    if (offered.length === 0 && infos[0] && allowsSome) {
      warn(
        "no-tools",
        `${persona.name} allows none of the ${tools.length} tools. Rules must use full names, such as ${infos[0].name}.`,
      );
    }
    return offered;
  }

  #infoOf(name: string): ToolInfo {
    return this.#described.get(name) ?? { name };
  }

  #profile(name: string): ToolProfile {
    return this.#shared.planner.profileOf(this.#infoOf(name), this.#table);
  }

  /** Until `filter` has seen the host's tools, its table says which there are, or else we do. */
  #hostsNameOf(tool: string): string | undefined {
    const names = this.#described.size > 0 ? [...this.#described.keys()] : Object.keys(this.#table);
    return names.length === 0 ? tool : names.find((name) => this.#profile(name).name === tool);
  }

  #compile(profile: ToolProfile, unattended: boolean): CompiledTool {
    const { planner } = this.#shared;
    const rules = planner.conditionalRules(profile, this.#lists);
    const conditional =
      rules &&
      new ConditionalTool(profile, rules, (holding, withAsks) => {
        const narrowed = planner.under(holding, withAsks);
        const { plan, check } = this.#compileWith(narrowed, profile, unattended);
        return check ? check.decide : () => plan.decision;
      });
    return { ...this.#compileWith(planner, profile, unattended), conditional };
  }

  #compileWith(planner: ToolPlanner, profile: ToolProfile, unattended: boolean): CompiledTool {
    const { persona, domains, programs, filesFor } = this.#shared;
    const plan = planner.plan(profile, this.#lists);
    Object.freeze(plan.decision);
    const files = filesFor(unattended);
    // Another tool's conditions are about its own calls, and so are its counts.
    const planOther = (name: string, lists: readonly AllowList[]) =>
      planner.under(NO_RULES).plan(profileByName({ name }), lists);
    const planTool = (name: string) => planOther(name, this.#lists);
    const restrictTool = (name: string) => planOther(name, []);
    const offered: CheckContext["offered"] = (tool, inputs) => {
      const name = this.#hostsNameOf(tool);
      const { plan, check, conditional } = this.find(tool, unattended);
      if (name === undefined || conditional) return undefined;
      const decide = (input: Input) => check?.decide(input, undefined) ?? plan.decision;
      return inputs.every((input) => decide(input).verdict === "allow") ? name : undefined;
    };
    const context = files && { persona, files, domains, programs, planTool, restrictTool, offered };
    return { plan, check: context && createCheck(plan, context) };
  }
}
