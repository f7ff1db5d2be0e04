import type { Diagnostic } from "@personakit/core";
import type { LaunchedPersona } from "@personakit/runtime";
import type { Adviser } from "../model/contract.js";
import { launchStep } from "./launch-step.js";
import type { Attempt, ResolvedStep } from "./types.js";

/** The audit log has them all. */
const KEPT_REFUSALS = 20;

/** Reports a warning about the attempt's step. */
export function warn({ run, step }: Attempt, code: string, message: string): void {
  run.emit({
    type: "warning",
    step: step.path,
    diagnostic: { severity: "warning", code, message },
  });
}

/** Compiles the step's persona in its workspace. */
export function launchIn({
  run,
  step,
  workspace,
  model,
  tally,
}: Pick<Attempt, Launching> & Partial<Pick<Attempt, "tally">>): Promise<LaunchedPersona> {
  const { dir, neighbours } = workspace;
  const onWarning = (diagnostic: Diagnostic) =>
    run.emit({ type: "warning", step: step.path, diagnostic });
  return launchStep(run, step, { dir, neighbours, model, tally, log: run.options.log, onWarning });
}
type Launching = "run" | "step" | "workspace" | "model";

/** Compiles an adviser in the step's workspace. Its calls count towards its own `max_calls`. */
export function launchAdviser(
  { run, step, workspace }: Attempt,
  { persona, model }: Adviser,
): Promise<LaunchedPersona> {
  const adviser: ResolvedStep = { ...step, checkedPersona: step.advisers.get(persona) };
  return launchIn({ run, step: adviser, workspace, model });
}

/** Puts a prompt in a new conversation, records its decisions, and gives the final reply. */
export async function takeTurn(
  { run, step, signal, notes }: Attempt,
  launched: LaunchedPersona,
  prompt: string,
): Promise<string> {
  let reply: string | undefined;
  for await (const event of launched.run({ prompt, signal })) {
    if (event.type === "warning" || event.type === "decision")
      run.emit({ ...event, step: step.path });
    if (event.type === "decision" && event.decision.verdict !== "allow")
      if (notes.refusals.size < KEPT_REFUSALS)
        notes.refusals.add(event.decision.reason.slice(0, 300));
    if (event.type === "done" && event.status === "completed") reply = event.reply;
  }
  signal.throwIfAborted();
  if (reply === undefined) throw new Error("The host ended the turn before it was complete.");
  return reply;
}
