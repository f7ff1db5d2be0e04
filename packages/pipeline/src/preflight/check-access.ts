import { join } from "node:path";
import type { Policy } from "@personakit/core";
import { quoteWord } from "@personakit/core/internal";
import type { Step } from "../model/pipeline.js";
import type { Findings } from "./findings.js";

/** Whether a persona can, unattended, write a file with the file tool or through the shell. */
function canWrite(policy: Policy, path: string): boolean {
  const file = join(policy.root, path);
  const command = `echo x > ${quoteWord(file)}`;
  return [
    { tool: "Write", input: { file_path: file } },
    { tool: "Bash", input: { command } },
  ].some((call) => policy.check(call).verdict === "allow");
}

/**
 * Checks that a persona can produce its outputs.
 * Returns the name of the output that it must give as its reply, if there is one.
 */
export function checkAccess(
  step: Step,
  policy: Policy,
  fill: (text: string) => string,
  findings: Findings,
): string | undefined {
  const { name } = policy.persona;
  const unwritable = step.outputs.filter(
    ({ source, path }) => source === "file" && !canWrite(policy, fill(path)),
  );
  const [first] = unwritable;
  if (!first) return undefined;
  const isReplyTaken = step.outputs.some(({ source }) => source === "stdout");
  if (unwritable.length === 1 && !isReplyTaken) return first.name;
  const paths = unwritable.map(({ path }) => path).join(", ");
  const message = `${name} cannot write ${paths}, and its reply can stand for only one output. Allow "Write(${first.path})", or split the step.`;
  findings.add("error", "unwritable-output", message, step);
  return undefined;
}
