import type { ToolPlan } from "../tool-plan.js";
import type { CheckContext, ToolCheck } from "./check.js";
import { createFileCheck, createKnownMcpCheck, createOtherToolCheck } from "./file-check.js";
import { createSearchCheck } from "./search-check.js";
import { createShellCheck } from "./shell-check.js";
import { createFetchCheck, createNameCheck } from "./text-check.js";

const BY_ACTION = {
  read: createFileCheck,
  write: createFileCheck,
  edit: createFileCheck,
  search: createSearchCheck,
  list: createSearchCheck,
  shell: createShellCheck,
  fetch: createFetchCheck,
  name: createNameCheck,
};

/** Picks and compiles the judge of a tool's arguments. None is needed when its name decides. */
export function createCheck(plan: ToolPlan, context: CheckContext): ToolCheck | undefined {
  const { builtIn, known } = plan.profile;
  if (plan.decision.verdict === "deny") return undefined;
  if (builtIn) return builtIn.action && BY_ACTION[builtIn.action](plan, context);
  return known
    ? createKnownMcpCheck(plan, known.files, context)
    : createOtherToolCheck(plan, context);
}
