import { readFile, stat, writeFile } from "node:fs/promises";
import type { Diagnostic, Policy } from "@personakit/core";
import { fillText } from "../placeholders/syntax.js";
import { putFile } from "../workspace/handover.js";
import { confineEntry, entryAt } from "../workspace/paths.js";
import { launchStep } from "./launch-step.js";
import { composePrompt, unwrapFence } from "./step-prompt.js";
import type { Attempt } from "./types.js";

/** The audit log has them all. */
const KEPT_REFUSALS = 20;
const INLINED_BYTES = 2 * 1024 * 1024;

/**
 * Runs a prompt step in a new conversation, and puts the reply where an output wants it. Returns
 * the file that the reply stands in for, if the persona was to write it and did not.
 */
export async function askPersona(attempt: Attempt, source: string): Promise<string | undefined> {
  const { run, step, workspace, model, signal, log, lastError, tally, notes } = attempt;
  const onWarning = (diagnostic: Diagnostic) =>
    run.emit({ type: "warning", step: step.path, diagnostic });
  const { dir, neighbours } = workspace;
  const launched = await launchStep(run, step, {
    dir,
    neighbours,
    model,
    tally,
    log: run.options.log,
    onWarning,
  });
  if (canRunProject(launched.launch.policy)) await workspace.copyDependencies();
  const outputs = step.outputs.map((output) => ({
    ...output,
    schema: step.contracts.flatMap((each) =>
      each.type === "json_schema" && each.source === output.path ? [each.schema] : [],
    )[0],
  }));
  const prompt = composePrompt({
    source: fillText(source, step.values),
    mounts: step.workspace.mounts,
    inputs: await listInputs(attempt, launched.launch.policy),
    outputs,
    lastError,
  });

  let reply: string | undefined;
  for await (const event of launched.run({ prompt, signal })) {
    if (event.type === "warning") onWarning(event.diagnostic);
    if (event.type === "decision") run.emit({ ...event, step: step.path });
    if (event.type === "decision" && event.decision.verdict !== "allow")
      if (notes.refusals.size < KEPT_REFUSALS)
        notes.refusals.add(event.decision.reason.slice(0, 300));
    if (event.type === "done" && event.status === "completed") reply = event.reply;
  }
  signal.throwIfAborted();
  if (reply === undefined) throw new Error("The host ended the turn before it was complete.");

  notes.reply = `${log}.reply`;
  await writeFile(notes.reply, reply);
  const draft = async (text: string, { path, schema }: (typeof outputs)[number]) => {
    const isJson = schema !== undefined || /\.json$/i.test(path);
    await writeFile(`${log}.output`, isJson ? unwrapFence(text) : text);
    return `${log}.output`;
  };
  const replies = outputs.filter((each) => each.isReply);
  for (const output of replies) {
    if (!reply.trim() && output.required)
      throw new Error(`The reply was to become ${output.path}, and is empty.`);
    await workspace.put(output.path, await draft(reply, output));
  }

  const [absent, ...more] = outputs.filter(
    ({ path, required }) => required && !entryAt(confineEntry(workspace.dir, path)),
  );
  if (!absent || more.length + replies.length > 0 || !reply.trim()) return undefined;
  const message = `${step.path} did not write ${absent.path}, so its reply is used instead.`;
  onWarning({ severity: "warning", code: "reply-as-output", message });
  // Not `workspace.put`: the file counts as the step's work, so later changes to it are saved.
  await putFile(workspace.dir, absent.path, await draft(reply, absent));
  return absent.path;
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

async function listInputs({ run, request }: Attempt, policy: Policy) {
  const inputs: { path: string; text?: string }[] = [];
  let room = INLINED_BYTES;
  for (const { path, artifact } of request.deliveries.filter(({ listed }) => listed)) {
    const read = { tool: "Read", input: { file_path: path }, unattended: true };
    if (policy.check(read).verdict === "allow") {
      inputs.push({ path });
      continue;
    }
    const file = run.folder.at(artifact.file);
    room -= (await stat(file)).size;
    if (room < 0)
      throw new Error(
        `${path} is too large for a prompt. Allow ${policy.persona.name} to read it.`,
      );
    inputs.push({ path, text: await readFile(file, "utf8") });
  }
  return inputs;
}
