// Temporal runs this file in a sandbox with no I/O, and replays it after a loss.
import { type FlowRequest, filesNamedBy, type Plan, runFlow } from "@personakit/pipeline/flow";
import { Workflow } from "./ports.js";
import type { FlowOutcome, Inheritance, RunKey } from "./protocol.js";

/** One run of one pipeline. Its children are workflows too. */
export async function pipeline(
  run: RunKey,
  plan: Plan,
  request: FlowRequest,
  inheritance: Inheritance,
): Promise<FlowOutcome> {
  const workflow = new Workflow(run, plan, inheritance);
  const result = await runFlow(plan, request, workflow.ports());
  return { result, files: workflow.stored(filesNamedBy(result)) };
}
