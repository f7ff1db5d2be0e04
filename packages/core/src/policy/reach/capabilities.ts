import type { Persona } from "../../persona/persona.js";
import type { Rule } from "../../persona/rules/rule.js";
import { BUILT_IN_TOOLS, type ToolAction } from "../../tools/built-in-tools.js";
import { profileTool, type ToolProfile } from "../../tools/tool-profile.js";
import { ToolPlanner } from "../tool-plan.js";

/** `conditional` means only for some arguments, with approval, or only through the shell. */
export type Capability = "allow" | "conditional" | "deny";

/** What a persona can do with a host's built-in tools. */
export interface Capabilities {
  readonly read: Capability;
  readonly write: Capability;
  readonly execute: Capability;
  readonly network: Capability;
}

const doorsTo = (...actions: ToolAction[]): ToolProfile[] =>
  BUILT_IN_TOOLS.filter(({ action }) => action && actions.includes(action)).map(profileTool);

const READ = doorsTo("read", "search");
const WRITE = doorsTo("write", "edit");
const SHELL = doorsTo("shell");
const WEB = [...doorsTo("fetch"), profileTool({ name: "WebSearch" })];

/** The summary depends on which tools the rules name, not on their patterns, so it is often known. */
const summaries = new Map<string, Capabilities>();
const MAX_SUMMARIES = 1000;

const shapeOf = (rules: readonly Rule[]): string =>
  rules
    .map(
      ({ tool, scope, when, maxCalls }) =>
        `${tool}${scope ? "(" : ""}${when || maxCalls ? "?" : ""}`,
    )
    .join();

/**
 * Sums up a merged persona's rules. A tool that is allowed apart from some scoped denies counts as
 * allowed. MCP tools are not counted, since only their server knows what they do.
 */
export function capabilitiesOf(persona: Persona): Capabilities {
  const { allow, ask, deny, remove, allowedDomains } = persona;
  let shape = `${allowedDomains?.length}\n${shapeOf(ask)}\n${shapeOf(deny)}\n${shapeOf(remove)}`;
  for (const list of allow) shape += `\n${list.grantsAsks} ${list.readOnly} ${shapeOf(list.rules)}`;
  let summary = summaries.get(shape);
  if (!summary) {
    if (summaries.size >= MAX_SUMMARIES) summaries.clear();
    summary = Object.freeze(summarize(persona));
    summaries.set(shape, summary);
  }
  return summary;
}

function summarize(persona: Persona): Capabilities {
  const planner = new ToolPlanner(persona);
  const unconditional = planner.under(new Set());
  const through = (tools: readonly ToolProfile[]): Capability => {
    let widest: Capability = "deny";
    for (const tool of tools) {
      const { decision, grants } = unconditional.plan(tool, persona.allow);
      if (decision.verdict === "allow" && grants.length === 0) return "allow";
      if (planner.plan(tool, persona.allow).decision.verdict !== "deny") widest = "conditional";
    }
    return widest;
  };
  const execute = through(SHELL);
  const orShell = (direct: Capability, closed: boolean): Capability =>
    direct === "deny" && execute !== "deny" && !closed ? "conditional" : direct;
  const deniesAll = (name: string) =>
    persona.deny.some(({ tool, scope, when }) => tool === name && !scope && !when);

  const hosts = persona.allowedDomains;
  const online = execute === "allow" ? "allow" : orShell(through(WEB), false);
  const confined = hosts?.length === 0 || online === "deny" ? "deny" : "conditional";
  return {
    read: orShell(through(READ), deniesAll("Read")),
    write: orShell(through(WRITE), deniesAll("Write")),
    execute,
    network: hosts ? confined : online,
  };
}
