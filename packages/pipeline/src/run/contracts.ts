import { readFile, rm } from "node:fs/promises";
import { compileSchema } from "../formats/json-schema.js";
import type { Contract } from "../model/pipeline.js";
import { fillPlaceholders } from "../placeholders/fill-placeholders.js";
import { confine } from "../workspace/paths.js";
import type { Attempt } from "./attempt.js";
import { runShell } from "./shell.js";

/** Checks the step's contracts in order. Throws at a broken one whose `on_failure` is `fail`. */
export async function checkContracts(attempt: Attempt): Promise<void> {
  const { run, step, signal, log } = attempt;
  for (const [index, contract] of step.contracts.entries()) {
    const problem = await check(contract, { ...attempt, log: `${log}.contract-${index + 1}` }).then(
      () => undefined,
      (error: Error) => error.message,
    );
    signal.throwIfAborted();
    run.emit({ type: "contract", step: step.id, contract: contract.type, problem });
    if (problem === undefined) continue;
    const message = `The ${contract.type} contract of ${step.id} is broken. ${problem}`;
    if (contract.onFailure === "fail") throw new Error(message);
    const diagnostic = { severity: "warning", code: "contract-broken", message } as const;
    run.emit({ type: "warning", step: step.id, diagnostic });
    if (contract.onFailure === "skip") return;
  }
}

async function check(contract: Contract, { run, step, workspace, signal, log }: Attempt) {
  if (contract.type === "test_suite") {
    const { text, env } = fillPlaceholders(contract.command, step.values, { shell: true });
    if (!text.trim()) throw new Error("Its command is empty, so nothing was tested.");
    await workspace.copyDependencies();
    const cwd = confine(workspace.dir, contract.dir);
    const { root } = run.pipeline;
    return runShell(text, { root, cwd, env: { ...run.ready.commandEnv, ...env }, signal, log });
  }
  const { source } = contract;
  if (!(await workspace.take(source, log))) throw new Error(`${source} does not exist.`);
  const text = new TextDecoder().decode(await readFile(log));
  await rm(log);
  if (!text.trim()) throw new Error(`${source} is empty.`);
  const problem = contract.type === "json_schema" && (await compileSchema(contract.schema))(text);
  if (problem) throw new Error(`${source} ${problem}`);
}
