import { isFields } from "../../protocol/json.js";
import { CODES } from "../../protocol/messages.js";
import { toolsWithViews } from "../extensions/apps.js";
import { ownerOfUnknown } from "../extensions/declared.js";
import { listEvents, routeEvent } from "../extensions/events.js";
import { mayBeLimited } from "../extensions/skill-access.js";
import { listSkills, withoutRefusedValues } from "../extensions/skills.js";
import { routeTask } from "../extensions/tasks.js";
import type { Job } from "../job.js";
import { callTool } from "./call-tool.js";
import { type Context, forwardIfOpen } from "./context.js";
import { answerList } from "./merge-lists.js";
import { findPrompt, getPrompt, listPrompts, PERSONA_PROMPT } from "./prompts.js";
import {
  listResources,
  listTemplates,
  READ_DIRECTORY,
  routeResource,
  serversFor,
} from "./route-resource.js";

type Handler = (context: Context, job: Job) => Promise<void> | void;

const FEATURES = new Map<string, Handler>([
  ["prompts/list", listPrompts],
  ["prompts/get", getPrompt],
  ["resources/list", listResources],
  ["resources/templates/list", listTemplates],
  ["resources/read", routeResource],
  ["resources/subscribe", routeResource],
  ["resources/unsubscribe", routeResource],
  [READ_DIRECTORY, routeResource],
  ["completion/complete", complete],
  ["logging/setLevel", setLevel],
  ["tasks/list", (context, job) => answerList(context, job, "tasks")],
  ["tasks/get", routeTask],
  ["tasks/result", routeTask],
  ["tasks/update", routeTask],
  ["tasks/cancel", routeTask],
  ["skills/list", listSkills],
  ["skills/get", routeResource],
  ["events/list", listEvents],
  ["events/poll", routeEvent],
  ["events/stream", routeEvent],
  ["events/subscribe", routeEvent],
  ["events/unsubscribe", routeEvent],
]);

/** Applies the persona to one request of an initialised client. */
export function route(context: Context, job: Job): Promise<void> | undefined {
  if (job.method === "tools/call") return callTool(context, job);
  if (job.method === "tools/list") return listTools(context, job);
  return routeFeature(context, job);
}

async function listTools({ servers }: Context, job: Job): Promise<void> {
  const problem = await (servers.only?.loadTools() ?? servers.refresh({ fresh: true }));
  if (problem) job.fail(CODES.internal, problem);
  else job.answer({ result: { tools: toolsWithViews(servers) } });
}

/** The tool lists decide which servers are open, so they come first. */
async function routeFeature(context: Context, job: Job): Promise<void> {
  const { only } = context.servers;
  const problem = await (only ? !only.isReady && only.loadTools() : context.servers.refresh());
  if (problem) return job.fail(CODES.internal, problem);
  const handler = FEATURES.get(job.method);
  if (handler) return handler(context, job);
  const owner = ownerOfUnknown(context.servers.all);
  // A lax server might run `Tools/Call` as `tools/call`, unchecked.
  if (!owner || /^\W*(?:tools|resources|skills|completion|subscriptions)\b/i.test(job.method)) {
    return job.fail(CODES.method, "Method not found");
  }
  forwardIfOpen(context, job, owner, job.params);
}

async function complete(context: Context, job: Job): Promise<void> {
  const { ref, argument, context: known, _meta } = job.params;
  if (!isFields(ref)) return job.fail(CODES.params, 'completion/complete takes an object "ref".');
  const isOwn = ref.name === PERSONA_PROMPT && context.persona.prompt;
  const found =
    ref.type === "ref/prompt"
      ? await findPrompt(context, isOwn ? undefined : ref.name)
      : { server: (await serversFor(context, String(ref.uri)))[0], name: undefined };
  if (!found?.server?.capabilities.completions && (isOwn || !context.servers.only)) {
    return job.answer({ result: { completion: { values: [] } } });
  }
  if (!found?.server) return job.fail(CODES.params, "There is no such prompt.");
  const params = { ref: { ...ref, name: found.name }, argument, context: known, _meta };
  const { server } = found;
  const isLimited =
    ref.type !== "ref/prompt" && mayBeLimited(context.persona.policy, server, String(ref.uri));
  if (!isLimited || !context.servers.isOpen(server))
    return forwardIfOpen(context, job, server, params);
  const { result, error } = await job.consult(server.upstream, params);
  job.answer({
    result: result && (await withoutRefusedValues(context, server, params, result)),
    error,
  });
}

/** The servers' answers are empty and not awaited, so that a slow server cannot delay the client. */
function setLevel({ servers }: Context, job: Job): void {
  for (const { capabilities, upstream } of servers.open) {
    if (capabilities.logging) upstream.request(job.method, { level: job.params.level });
  }
  job.answer({ result: {} });
}
