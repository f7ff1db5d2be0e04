import { join } from "node:path";
import type { Persona } from "@personakit/core";
import { launchScript } from "../step/launch-script.js";
import type { Run } from "../step/types.js";

/** How a machine installs a checkout's dependencies. */
export interface SetUp {
  /** A shell line, such as `npm ci`. It runs once in each checkout, in the sandbox. */
  readonly setup?: string | undefined;
  /** Whose sandbox it runs in, for a private registry's login. By default it gets no secret. */
  readonly setupPersona?: Persona | undefined;
}

/** Runs the set-up in the root of a run's checkout, as a command step would be. Throws if it fails. */
export async function runSetUp(
  run: Run,
  { setup, setupPersona }: SetUp,
  logs: string,
): Promise<void> {
  if (!setup) return;
  const { root } = run.ready.pipeline;
  const step = {
    checkedPersona: setupPersona,
    exec: { type: "command", script: setup },
    workspace: { type: "copy", mounts: [] },
  } as const;
  const { plan, env } = launchScript(run, step, { dir: root });
  const sandbox = plan.open({});
  const { status, stdout, stderr } = await sandbox
    .run(setup, { cwd: root, env, signal: run.signal, log: join(logs, "setup") })
    .finally(() => sandbox.close());
  if (status !== 0)
    throw new Error(
      `The worker's --setup exited with status ${status}.\n${(stdout + stderr).slice(-2000).trim()}`,
    );
}
