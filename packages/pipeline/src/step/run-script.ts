import { fillScript } from "../placeholders/fill-script.js";
import { confine } from "../workspace/paths.js";
import { runShell } from "./shell.js";
import type { Attempt } from "./types.js";

/** Runs a command step's script or a test suite, in `dir` of the workspace. Throws if it fails. */
export async function runScript(attempt: Attempt, script: string, dir = "."): Promise<void> {
  const { run, request, step, workspace, signal, log } = attempt;
  const { text, env } = fillScript(script, step.values);
  if (!text.trim()) throw new Error("Its command is empty, so nothing ran.");
  await workspace.copyDependencies();
  await runShell(text, {
    root: run.ready.pipeline.root,
    cwd: confine(workspace.projectDir, dir),
    env: { ...run.ready.commandEnv, ...request.variables, ...env },
    signal,
    log,
  });
}
