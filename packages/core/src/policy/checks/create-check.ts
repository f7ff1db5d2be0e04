import type { ToolPlan } from "../tool-plan.js";
import type { CheckContext, ToolCheck } from "./check.js";
import { createFileCheck, createKnownMcpCheck, createPatchCheck } from "./file-check.js";
import { withHostNames, withOtherPaths, withShellArguments } from "./host-arguments.js";
import { createOtherToolCheck } from "./other-tool-check.js";
import { createSearchCheck } from "./search-check.js";
import { createShellCheck } from "./shell-check.js";
import { createFetchCheck, createNameCheck } from "./text-check.js";

const BY_ACTION = {
  read: createFileCheck,
  write: createFileCheck,
  edit: createFileCheck,
  patch: createPatchCheck,
  search: createSearchCheck,
  list: createSearchCheck,
  shell: (plan: ToolPlan, context: CheckContext) =>
    withShellArguments(createShellCheck(plan, context), plan.profile),
  fetch: createFetchCheck,
  name: createNameCheck,
};

/** Picks and compiles the judge of a tool's arguments. None is needed when its name decides. */
export function createCheck(plan: ToolPlan, context: CheckContext): ToolCheck | undefined {
  if (plan.decision.verdict === "deny") return undefined;
  const { profile } = plan;
  const own = checkOfKind(plan, context);
  if (!own || !profile.mapped) return own;
  const check = profile.mapped.args ? withHostNames(own, profile) : own;
  const isFileTool = /^(?:read|write|edit)$/.test(profile.builtIn?.action ?? "");
  return profile.mapped.guess && isFileTool ? withOtherPaths(check, profile, context) : check;
}

function checkOfKind(plan: ToolPlan, context: CheckContext): ToolCheck | undefined {
  const { builtIn, known } = plan.profile;
  if (builtIn) return builtIn.action && BY_ACTION[builtIn.action](plan, context);
  return known
    ? createKnownMcpCheck(plan, known.files, context)
    : createOtherToolCheck(plan, context);
}
