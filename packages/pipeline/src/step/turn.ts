import type { Borrowed, Diagnostic, Policy, RunEvent } from "@personakit/core";
import type { LaunchedPersona } from "@personakit/runtime";
import type { Adviser } from "../model/contract.js";
import { launchStep } from "./launch-step.js";
import type { Attempt, ResolvedStep } from "./types.js";

/** The audit log has them all. */
const KEPT_REFUSALS = 20;

/** Reports a warning about the attempt's step. */
export function warn(
  { run, step }: Pick<Attempt, "run" | "step">,
  code: string,
  message: string,
): void {
  run.emit({
    type: "warning",
    step: step.path,
    diagnostic: { severity: "warning", code, message },
  });
}

/** Compiles the step's persona in its workspace. */
export async function launchIn({
  run,
  step,
  workspace,
  model,
  tally,
}: Pick<Attempt, Launching> & Partial<Pick<Attempt, "tally">>): Promise<LaunchedPersona> {
  const { dir, hidden } = workspace;
  const onWarning = (diagnostic: Diagnostic) =>
    run.emit({ type: "warning", step: step.path, diagnostic });
  const borrowed = borrowDependencies({ run, step, workspace });
  const { log } = run.options;
  const launched = await launchStep(run, step, {
    dir,
    hidden,
    borrowed,
    model,
    tally,
    log,
    onWarning,
  });
  if (!launched.mountsBorrowed && canRunProject(launched.launch.policy)) await borrowed.copy();
  return launched;
}
type Launching = "run" | "step" | "workspace" | "model";

/** The checkout's dependencies for one launch, with a warning if they have to be copied after all. */
export function borrowDependencies(attempt: Pick<Attempt, "run" | "step" | "workspace">): Borrowed {
  return attempt.workspace.dependencies.lend((reason) => {
    const message = `Dependencies are copied into the workspace, which is slow, since ${reason}.`;
    warn(attempt, "dependencies-copied", message);
  });
}

/** A shell that is only for git has no use for `node_modules`, which is slow to copy. */
function canRunProject(policy: Policy): boolean {
  const mayFallBack = policy.persona.allow.some(({ fallback }) => fallback);
  if (!mayFallBack && policy.access("Bash").access === "hidden") return false;
  return !policy.persona.allow.some(({ rules }) => {
    const shell = rules.filter(({ tool }) => tool === "Bash");
    return shell.length > 0 && shell.every(({ scope }) => scope?.pattern.startsWith("git "));
  });
}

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
  attempt: Attempt,
  launched: LaunchedPersona,
  prompt: string,
): Promise<string> {
  const { run, step, workspace, signal } = attempt;
  let reply: string | undefined;
  const unlink = workspace.dependencies.linkForFileTools();
  try {
    for await (const event of launched.run({ prompt, signal })) {
      if (event.type === "warning") run.emit({ ...event, step: step.path });
      noteDecision(attempt, event);
      if (event.type === "done" && event.status === "completed") reply = event.reply;
    }
  } finally {
    unlink();
  }
  signal.throwIfAborted();
  if (reply === undefined) throw new Error("The host ended the turn before it was complete.");
  return reply;
}

/** Passes a decision on, and keeps a refusal for the step's record. */
export function noteDecision({ run, step, notes }: Attempt, event: RunEvent): void {
  if (event.type !== "decision") return;
  run.emit({ ...event, step: step.path });
  if (event.decision.verdict !== "allow" && notes.refusals.size < KEPT_REFUSALS)
    notes.refusals.add(event.decision.reason.slice(0, 300));
}
