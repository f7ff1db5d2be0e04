import { blockEvent } from "@personakit/sandbox";
import { fillScript } from "../placeholders/fill-script.js";
import { confine } from "../workspace/paths.js";
import { launchScript } from "./launch-script.js";
import { inWorkspace } from "./launch-step.js";
import { borrowDependencies, noteDecision } from "./turn.js";
import type { Attempt } from "./types.js";

const TAIL_LENGTH = 2000;
const WANTS_TOKEN = /\b(?:GH|GITHUB|GITLAB|GITEA)_TOKEN\b|\b(?:gh|glab) auth login/;

/** Runs a command step's script or a test suite, in `dir` of the workspace. Throws if it fails. */
export async function runScript(attempt: Attempt, script: string, dir = "."): Promise<void> {
  const { run, request, step, workspace, signal, log } = attempt;
  const filled = fillScript(script, step.values);
  if (!filled.text.trim()) throw new Error("Its command is empty, so nothing ran.");
  const borrowed = borrowDependencies(attempt);
  const place = { dir: workspace.dir, hidden: workspace.hidden };
  // After a rework, a test suite runs the code of two steps, and is held to the limits of both.
  const checked = run.ready.pipelines.get(request.pipeline);
  const mender = step.id === request.step ? undefined : checked?.personas.get(request.step);
  const exec = checked?.steps.get(request.step)?.exec ?? step.exec;
  const author = mender ? { ...step, exec, checkedPersona: mender } : step;
  const earlier = mender && step.checkedPersona;
  const { plan, env } = launchScript(run, author, {
    ...place,
    borrowed,
    log: run.options.log,
    variables: { ...request.variables, ...filled.env },
  });
  if (!plan.mountsBorrowed) await borrowed.copy();
  signal.throwIfAborted();
  const sandbox = plan.open({
    onBlock: (block) => noteDecision(attempt, blockEvent(block)),
    narrowBy: earlier && inWorkspace(run, earlier, step.workspace.mounts, place).persona,
  });
  const { status, stdout, stderr } = await sandbox
    .run(filled.text, { cwd: confine(workspace.projectDir, dir), env, signal, log })
    .finally(() => sandbox.close());
  signal.throwIfAborted();
  if (status === 0) return;
  const said = [stdout, stderr].map((text) => text.slice(-TAIL_LENGTH).trim()).filter(Boolean);
  const lacksToken = exec.type === "command" && !author.checkedPersona?.tokenScopes.length;
  if (lacksToken && WANTS_TOKEN.test(stderr))
    said.push("A script gets a forge token only if its step has token_scopes.");
  throw new Error([`The command exited with status ${status}.`, ...said].join("\n"));
}
