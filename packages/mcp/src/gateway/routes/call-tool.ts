import { type Decision, formatRefusal, type Policy, settleCall } from "@personakit/core";
import { type Fields, isFields } from "../../protocol/json.js";
import { CODES } from "../../protocol/messages.js";
import type { Job } from "../job.js";
import type { ToolEntry } from "../servers/server-set.js";
import { checkLetterCase } from "../tool-catalog.js";
import { approverFor } from "./approval.js";
import type { Context } from "./context.js";

/** A yes from the user. It holds only for the same question under the same policy. */
interface Approved {
  readonly policy: Policy;
  readonly question: string;
  readonly reason: string;
}

const MAX_TASKS = 10_000;

/** `tools/call`. An ordinary call is judged and forwarded without leaving the current tick. */
export function callTool(context: Context, job: Job): Promise<void> | undefined {
  const { name } = job.params;
  const input = job.params.arguments ?? undefined;
  if (typeof name !== "string" || !(input === undefined || isFields(input))) {
    job.fail(CODES.params, 'tools/call takes a string "name" and an object "arguments".');
    return undefined;
  }
  const server = context.servers.tool(name)?.server ?? context.servers.ownerOf(name);
  if (!server || server.isReady) return decide(context, job, name, input);
  return server
    .loadTools()
    .then((problem) =>
      problem ? job.fail(CODES.internal, problem) : decide(context, job, name, input),
    );
}

function decide(
  context: Context,
  job: Job,
  name: string,
  input: Fields | undefined,
  approved?: Approved,
): Promise<void> | undefined {
  if (job.isOver) return undefined;
  const entry = context.servers.tool(name);
  if (!entry) {
    const shown = name.slice(0, 160);
    const reason = `The gateway has no tool ${JSON.stringify(shown)}.`;
    const hint = "Call a tool from the tool list.";
    return refuse(context, job, shown, { verdict: "deny", rule: null, reason, hint }, input);
  }
  const { policy } = context.persona;
  const call = { tool: entry.ruleName, input };
  const decision = checkLetterCase(entry.tool, input ?? {}) ?? policy.check(call);
  if (decision.verdict === "allow") return forward(context, job, entry, decision, input);
  if (decision.verdict === "deny") return refuse(context, job, call.tool, decision, input);

  const question = decision.reason;
  if (approved?.policy === policy && approved.question === question) {
    const given: Decision = { ...decision, verdict: "allow", reason: approved.reason };
    return forward(context, job, entry, given, input);
  }
  // The persona, the tool list and the files can all change while the user thinks.
  return settleCall(policy, call, approverFor(context.client, job)).then((settled) =>
    settled.verdict === "allow"
      ? decide(context, job, name, input, { policy, question, reason: settled.reason })
      : refuse(context, job, call.tool, settled, input),
  );
}

function forward(
  context: Context,
  job: Job,
  { server, tool, ruleName }: ToolEntry,
  decision: Decision,
  input: Fields | undefined,
): Promise<void> | undefined {
  context.audit(ruleName, decision, input);
  const { _meta, task } = job.params;
  const params = { name: tool.name, arguments: decision.input ?? input, _meta, task };
  if (!task) return void job.forward(server.upstream, params);
  return job.consult(server.upstream, params).then((response) => {
    const { tasks } = context;
    const started = response.result?.task;
    if (isFields(started)) tasks.set(started.taskId, server);
    if (tasks.size > MAX_TASKS) tasks.delete(tasks.keys().next().value);
    job.answer(response);
  });
}

function refuse(
  context: Context,
  job: Job,
  tool: string,
  decision: Decision,
  input: Fields | undefined,
): undefined {
  context.audit(tool, decision, input);
  const text = formatRefusal(decision);
  // The caller of a task expects a task, and could not read a tool result.
  if (job.params.task) job.fail(CODES.params, text);
  else job.answer({ result: { content: [{ type: "text", text }], isError: true } });
}
