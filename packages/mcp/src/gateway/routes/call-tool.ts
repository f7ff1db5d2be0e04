import { type Decision, formatRefusal, type ToolCall } from "@personakit/core";
import { type Fields, isFields } from "../../protocol/json.js";
import { CODES } from "../../protocol/messages.js";
import { toolForView } from "../extensions/apps.js";
import type { Job } from "../job.js";
import type { ToolEntry } from "../servers/server-set.js";
import { unknownTool } from "../tool-catalog.js";
import { answerTo, approvalRound, approverFor } from "./approval.js";
import type { Context } from "./context.js";

const MAX_TASKS = 10_000;
const CANCELLED = {
  verdict: "deny",
  reason: "The call ended while it waited for approval.",
  hint: "Make it again.",
} as const;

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
): Promise<void> | undefined {
  if (job.isOver) return undefined;
  const { guard, servers } = context;
  const entry = servers.tool(name) ?? toolForView(servers, name);
  const call = { tool: entry?.ruleName ?? name.slice(0, 160), input };
  const isAsked = entry && job.earlier.server === entry.server.name;
  const continued = isAsked && stillAllowed(context, job, call);
  if (continued) return forward(context, job, entry, continued.input ?? input);
  const open = guard.begin(call);
  if (!entry) open.overrule(unknownTool(open.call.tool), "host");
  const finish = (): Promise<void> | undefined => {
    const decision = open.end();
    return entry && decision.verdict === "allow"
      ? forward(context, job, entry, decision.input ?? input)
      : refuse(job, decision);
  };
  if (open.decision.verdict !== "ask") return finish();
  const result = approvalRound(job, { call, reason: open.decision.reason });
  if (result) {
    open.withdraw();
    return void job.answer({ result });
  }
  return open.settle(approverFor(context.client, job, entry?.server)).then(({ verdict }) => {
    // The persona can change, or the client give up, while the user thinks.
    if (job.isOver) open.overrule({ ...open.decision, ...CANCELLED }, "host");
    const isStale = verdict === "allow" && context.guard !== guard && !job.isOver;
    if (!isStale) return finish();
    open.withdraw();
    return decide(context, job, name, input);
  });
}

/** A further round of a call is judged again, but it is not counted, logged or asked about twice. */
function stillAllowed(context: Context, job: Job, call: ToolCall): Decision | undefined {
  if (job.earlier.allowedBy !== context.persona.policy) return undefined;
  const decision = context.tally.uncounted(() => {
    const open = context.guard.begin(call);
    open.withdraw();
    return open.decision;
  });
  const { verdict, reason } = decision;
  const isAllowed = verdict === "ask" ? answerTo(job, { call, reason }) : verdict === "allow";
  return isAllowed ? decision : undefined;
}

function forward(
  context: Context,
  job: Job,
  { server, tool }: ToolEntry,
  input: Fields | undefined,
): Promise<void> | undefined {
  const { _meta, task } = job.params;
  if (job.era === "modern") job.earlier = { ...job.earlier, allowedBy: context.persona.policy };
  const params = { name: tool.name, arguments: input, _meta, task };
  if (!task) return void job.forward(server.upstream, params);
  return job.consult(server.upstream, params).then((response) => {
    const { tasks } = context;
    const started = response.result?.task;
    if (isFields(started)) tasks.set(started.taskId, server);
    if (tasks.size > MAX_TASKS) tasks.delete(tasks.keys().next().value);
    job.answer(response);
  });
}

function refuse(job: Job, decision: Decision): undefined {
  const text = formatRefusal(decision);
  // The caller of a task expects a task, and could not read a tool result.
  if (job.params.task) job.fail(CODES.params, text);
  else job.answer({ result: { content: [{ type: "text", text }], isError: true } });
}
