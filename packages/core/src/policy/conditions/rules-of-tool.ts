import type { Persona } from "../../persona/persona.js";
import { profileTool } from "../../tools/tool-profile.js";
import type { ToolInfo } from "../../tools/types.js";
import { type ConditionalRules, ToolPlanner } from "../tool-plan.js";

/** Returns a function that finds a tool's rules with `when` or `max_calls`, if it has any. */
export function conditionalRulesOf(
  persona: Persona,
): (tool: ToolInfo) => ConditionalRules | undefined {
  const planner = new ToolPlanner(persona);
  return (tool) => planner.conditionalRules(profileTool(tool), persona.allow);
}
