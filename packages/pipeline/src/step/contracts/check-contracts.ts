import { compileSchema } from "../../formats/json-schema.js";
import type { Contract } from "../../model/contract.js";
import { hasContent, readWhole, workFile } from "../files.js";
import { runScript } from "../run-script.js";
import { withTimeout } from "../timeout.js";
import { warn } from "../turn.js";
import type { Attempt } from "../types.js";
import { countTests } from "./count-tests.js";
import { judge } from "./judge.js";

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
    const problem = await checkInTime(contract, { ...attempt, step: owner, log }).catch(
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
    warn(attempt, "contract-broken", message);
    if (onFailure === "skip") return;
  }
}

function checkInTime(contract: Contract, attempt: Attempt): Promise<string | undefined> {
  return withTimeout("It", contract.timeoutMs, attempt.signal, (signal) =>
    // Whatever a check makes of being cut short, the reason is the timeout.
    check(contract, { ...attempt, signal }).finally(() => signal.throwIfAborted()),
  );
}

/** Says what is wrong with the work, or nothing. Throws if the work cannot be judged. */
async function check(contract: Contract, attempt: Attempt): Promise<string | undefined> {
  switch (contract.type) {
    case "test_suite":
      return runScript(attempt, contract.command, contract.dir).then(
        () => undefined,
        ({ message }: Error) => message,
      );
    case "agent_review":
    case "llm_judge":
      return judge(contract, attempt);
    case "test_diff":
    case "test_count_baseline":
      return countTests(contract, attempt);
  }
  const { source } = contract;
  const file = workFile(attempt.workspace, source);
  const isEmpty = !(await hasContent(file, attempt.signal));
  if (contract.type === "non_empty_file") return isEmpty ? `${source} is empty.` : undefined;
  if (isEmpty) throw new Error(`${source} is empty.`);
  return (await compileSchema(contract.schema))(await readWhole(file, source), source);
}
