import { readFile, stat, writeFile } from "node:fs/promises";
import type { Policy } from "@personakit/core";
import { fillText } from "../placeholders/syntax.js";
import { writeWhole } from "../state/whole-file.js";
import { putFile } from "../workspace/handover.js";
import { confineEntry, entryAt } from "../workspace/paths.js";
import { canRead, composePrompt, unwrapFence } from "./step-prompt.js";
import { recallThread } from "./thread.js";
import { launchIn, takeTurn, warn } from "./turn.js";
import type { Attempt } from "./types.js";

const INLINED_BYTES = 2 * 1024 * 1024;

/**
 * Runs a prompt step in a new conversation, and puts the reply where an output wants it. Returns
 * the file that the reply stands in for, if the persona was to write it and did not.
 */
export async function askPersona(attempt: Attempt, source: string): Promise<string | undefined> {
  const { step, workspace, log, lastError, notes } = attempt;
  notes.thread ??= await recallThread(attempt);
  const launched = await launchIn(attempt);
  const outputs = step.outputs.map((output) => ({
    ...output,
    schema: step.contracts.flatMap((each) =>
      each.type === "json_schema" && each.source === output.path ? [each.schema] : [],
    )[0],
  }));
  const prompt = composePrompt({
    source: fillText(source, step.values),
    thread: notes.thread,
    mounts: step.workspace.mounts,
    inputs: await listInputs(attempt, launched.launch.policy),
    outputs,
    lastError,
  });

  const reply = await takeTurn(attempt, launched, prompt);
  notes.reply = `${log}.reply`;
  writeWhole(notes.reply, reply);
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
  warn(attempt, "reply-as-output", message);
  // Not `workspace.put`: the file counts as the step's work, so later changes to it are saved.
  await putFile(workspace.dir, absent.path, await draft(reply, absent));
  return absent.path;
}

async function listInputs({ run, request }: Attempt, policy: Policy) {
  const inputs: { path: string; text?: string }[] = [];
  let room = INLINED_BYTES;
  for (const { path, artifact } of request.deliveries.filter(({ listed }) => listed)) {
    if (canRead(policy, path)) {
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
