import { type Diagnostic, type Launch, listLimits } from "@personakit/core";
import { preparePersona } from "@personakit/runtime";
import { planSandbox, type SandboxPlan } from "@personakit/sandbox";
import { scriptPersona } from "../preflight/script-persona.js";
import { inWorkspace, type StepPlace } from "./launch-step.js";
import type { ResolvedStep, Run } from "./types.js";

type ScriptOwner = Pick<ResolvedStep, "checkedPersona" | "exec" | "workspace">;

/** Works out how a step's script and test suites will be held. Nothing starts yet. */
export function launchScript(
  run: Pick<Run, "options" | "ready">,
  step: ScriptOwner,
  place: StepPlace & { variables?: Readonly<Record<string, string>> },
): { plan: SandboxPlan; env: Launch["env"] } {
  const { options, ready } = run;
  const { dir, borrowed, variables = {} } = place;
  const persona = scriptPersona(step, step.checkedPersona);
  const held = inWorkspace(run, persona, step.workspace.mounts, place);
  const launch = preparePersona(held.persona, {
    ...options,
    checked: ready.scopes,
    root: dir,
    cwd: dir,
    log: held.log,
    hostName: "pipeline",
  });
  // A placeholder's text is the script's own, even if it looks secret.
  const grantedVariables = [...(launch.grantedVariables ?? []), ...Object.keys(variables)];
  const plan = planSandbox(
    { ...launch, borrowed, grantedVariables },
    { noSandbox: options.noSandbox, runsCode: true },
  );
  return { plan, env: { ...launch.env, ...variables } };
}

/** What would keep a step's scripts out of the sandbox on this machine, with the cure. */
export function checkScript(run: Pick<Run, "options" | "ready">, step: ScriptOwner): Diagnostic[] {
  const { root, path: file } = run.ready.pipeline;
  const { limits, diagnostics } = launchScript(run, step, { dir: root }).plan;
  // Counting turns is the host's job, and a script has none.
  const turns =
    step.checkedPersona && listLimits(step.checkedPersona).find(({ kind }) => kind === "turns");
  const lost = limits.find(({ limit, status }) => status === "lost" && limit !== turns?.name);
  if (!lost) return [...diagnostics];
  const whose = step.checkedPersona ? ` under ${step.checkedPersona.name}` : "";
  const message = `The pipeline's scripts cannot run${whose}. ${lost.reason}`;
  return [{ severity: "error", code: "lost-limit", message, file }];
}
