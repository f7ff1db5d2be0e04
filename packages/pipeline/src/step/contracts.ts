import { readFile, rm } from "node:fs/promises";
import { compileSchema } from "../formats/json-schema.js";
import type { Contract } from "../model/contract.js";
import { runScript } from "./run-script.js";
import type { Attempt } from "./types.js";

/** A broken contract that ends the attempt. */
export class BrokenContract extends Error {
  constructor(
    message: string,
    readonly onFailure: Contract["onFailure"],
    readonly rework: Contract["rework"],
  ) {
    super(message);
  }
}

/** Checks a step's contracts in order, after those of the step that it mends. */
export async function checkContracts(attempt: Attempt): Promise<void> {
  const { run, step, signal, notes } = attempt;
  const owners = step.mended ? [step.mended, step] : [step];
  const all = owners.flatMap((owner) => owner.contracts.map((contract) => ({ owner, contract })));
  for (const [index, { owner, contract }] of all.entries()) {
    let { onFailure } = contract;
    const log = `${attempt.log}.contract-${index + 1}`;
    const problem = await check(contract, { ...attempt, step: owner, log }).catch(
      (error: Error) => {
        // Work that could not be judged is not work that was turned down.
        if (onFailure === "rejected") onFailure = "fail";
        return error.message;
      },
    );
    signal.throwIfAborted();
    run.emit({ type: "contract", step: step.path, contract: contract.type, problem });
    if (problem === undefined) continue;
    const message = `The ${contract.type} contract of ${step.path} is broken. ${problem}`;
    if (onFailure !== "warn" && onFailure !== "skip")
      throw new BrokenContract(message, onFailure, contract.rework);
    notes.brokenContracts.push(`${contract.type}: ${problem}`);
    const diagnostic = { severity: "warning", code: "contract-broken", message } as const;
    run.emit({ type: "warning", step: step.path, diagnostic });
    if (onFailure === "skip") return;
  }
}

/** Says what is wrong with the work, or nothing. Throws if the work cannot be judged. */
async function check(contract: Contract, attempt: Attempt): Promise<string | undefined> {
  const { workspace, log } = attempt;
  if (contract.type === "test_suite")
    return runScript(attempt, contract.command, contract.dir).then(
      () => undefined,
      ({ message }: Error) => message,
    );
  const { source } = contract;
  if (!(await workspace.take(source, log))) throw new Error(`${source} does not exist.`);
  const text = new TextDecoder().decode(await readFile(log));
  await rm(log);
  if (contract.type === "non_empty_file") return text.trim() ? undefined : `${source} is empty.`;
  if (!text.trim()) throw new Error(`${source} is empty.`);
  return (await compileSchema(contract.schema))(text, source);
}
